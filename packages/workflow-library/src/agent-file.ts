import { describeIssues, WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import { readFrontMatter } from './front-matter.ts'
import { readTextFileSync } from './text-file.ts'
import { splitRules } from './tool-names.ts'

const MAX_BYTES = 2 ** 20
const EVERY_TOOL = /^(\*|all|all tools|inherit)$/i
/** They change what an agent does in Claude Code, so their author should hear that they do not here. */
const UNSUPPORTED = ['hooks', 'maxTurns', 'mcpServers', 'memory', 'skills']

/** A kind of agent, in the words of its author. */
export interface AgentType {
  name?: string
  instructions?: string
  model?: string
  effort?: string
  isolation?: 'worktree'
  /** Absent for every tool. */
  tools?: string[]
  disallowedTools?: string[]
  readOnly?: boolean
  ignored?: string[]
}

const text = z.string().trim().nullish()
// A list that is there but empty allows nothing.
const rules = z
  .union([z.string(), z.array(z.string()), z.null()], 'must be a list of tools, or their names with commas between')
  .transform(written => splitRules(written ?? []))
  .optional()

const Fields = z.object({
  name: text,
  model: text,
  effort: text,
  isolation: text,
  permissionMode: text,
  tools: rules,
  allowedTools: rules,
  disallowedTools: rules,
})

/** @throws WorkflowError `UNSUPPORTED_OPTION`, or `INVALID_ARGUMENT` if it cannot be read, naming the file. */
export function readAgentFile(path: string, source = path): AgentType {
  const unusable = (why: string) => new WorkflowError(`${path} is no agent type: ${why}.`, 'UNSUPPORTED_OPTION')
  const file = readFrontMatter(readTextFileSync(source, MAX_BYTES))
  if (!file) throw unusable('it must begin with front matter between two lines of ---')
  const written = Object.fromEntries(Object.entries(file.fields).map(([key, value]) => [camelCase(key), value]))
  const parsed = Fields.safeParse(written)
  if (!parsed.success) throw unusable(describeIssues(parsed.error, 'front matter'))

  const { name, model, effort, isolation, permissionMode, disallowedTools } = parsed.data
  const tools = parsed.data.tools ?? parsed.data.allowedTools
  return {
    name: name || undefined,
    instructions: file.body || undefined,
    model: model || undefined,
    effort: effort || undefined,
    isolation: isolation === 'worktree' ? isolation : undefined,
    tools: tools?.some(rule => EVERY_TOOL.test(rule)) ? undefined : tools,
    disallowedTools,
    readOnly: permissionMode === 'plan',
    ignored: UNSUPPORTED.filter(key => written[key]),
  }
}

const camelCase = (key: string) =>
  key.replace(/^./, first => first.toLowerCase()).replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase())
