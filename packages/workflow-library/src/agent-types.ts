import { describeIssues, isPlainObject, oneLine, WorkflowError } from '@rondo/workflow'
import { parse } from 'yaml'
import { z } from 'zod'
import { Catalog, type Entry, type Kind, valueOf } from './catalog.ts'
import { placesOf, projectFolders, type Reader } from './places.ts'
import { type AgentType, splitRules } from './profile.ts'
import { readTextFileSync } from './text-file.ts'

const MAX_BYTES = 2 ** 20
const EVERY_TOOL = /^(\*|all|all tools|inherit)$/i
/** They change what an agent does in Claude Code, so their author should hear that they do not here. */
const UNSUPPORTED = ['hooks', 'mcpServers', 'memory', 'skills']
const FENCED = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/
const FIELD = /^(?<key>[\w-]+)[ \t]*:(?<value>[^]*)$/

const LOOK_ONLY =
  'You cannot change anything: you have no tool that edits, and the sandbox refuses writes by your commands. Do not ' +
  'try to get round that, and run nothing that changes state elsewhere, such as a push or a deploy.'

const BUILT_IN: Record<string, AgentType> = {
  'general-purpose': {},
  Explore: {
    readOnly: true,
    instructions:
      `You find things out about a codebase for someone who cannot see it. ${LOOK_ONLY} Search widely first, under ` +
      'several likely names, then read the few places that matter. Give paths and line numbers for what you report, ' +
      'keep what you saw apart from what you infer, and say where you looked if you found nothing.',
  },
  Plan: {
    readOnly: true,
    instructions:
      `You work out how a change should be made, and someone else makes it. ${LOOK_ONLY} Read the code that it ` +
      'touches and the nearest thing like it before you decide. Give the steps in order, each with its files, then ' +
      'how to tell that it works, the risks, and whatever you had to assume.',
  },
}

const AGENTS: Kind<AgentType> = {
  folder: 'agents',
  extension: /\.md$/,
  glob: '**/*.md',
  read: readAgentFile,
  nameOf: ({ name }) => name,
}

/** The agent types that a run can name, as they are when this is made. */
export class AgentTypes extends Catalog<AgentType> {
  constructor(reader: Reader) {
    super(placesOf(reader), AGENTS, BUILT_IN, reader)
  }

  /** @throws WorkflowError `UNSUPPORTED_OPTION` naming the known ones if there is none; or for an unusable file. */
  get(name: string): AgentType {
    const entry = this.entryOf(name)
    if (entry) {
      // Scripts rely on these names to change nothing, whichever file answers to them.
      const onlyLooks = Object.entries(BUILT_IN).some(([known, { readOnly }]) => readOnly && this.find(known) === entry)
      return onlyLooks ? { ...valueOf(entry), readOnly: true } : valueOf(entry)
    }
    const message = `There is no agent type "${oneLine(name, 80)}". The known ones are ${this.describe()}.`
    throw new WorkflowError(message, 'UNSUPPORTED_OPTION')
  }

  entryOf(name: string): Entry<AgentType> | undefined {
    // Claude Code puts a plugin's subfolders between the two parts.
    const short = name.replace(/:.*:/, ':')
    return this.find(short) ?? this.#inUndeclaredPlugin(short)
  }

  /** A plugin needs no manifest, so a project with `agents/` at its root may be the plugin that a name speaks of. */
  #inUndeclaredPlugin(name: string): Entry<AgentType> | undefined {
    const plugin = /^([^:]+):/.exec(name)?.[1]
    if (!plugin) return undefined
    const places = projectFolders(this.reader.cwd).map(folder => ({ folder, plugin }))
    return new Catalog(places, AGENTS, {}, this.reader).find(name)
  }
}

const text = z.string().trim().nullish()
// A list that is there but empty allows nothing.
const rules = z
  .union([z.string(), z.array(z.string()), z.null()], 'must be a list of tools, or their names with commas between')
  .transform(written => splitRules(written ?? []))
  .optional()

const WHOLE = 'must be a whole number above 0'
const limit = z
  .union([z.literal(['', null]).transform(() => undefined), z.coerce.number(WHOLE).int(WHOLE).min(1, WHOLE)], WHOLE)
  .optional()

const Fields = z.object({
  name: text,
  model: text,
  effort: text,
  isolation: text,
  permissionMode: text,
  maxTurns: limit,
  maxTokens: limit,
  tools: rules,
  allowedTools: rules,
  disallowedTools: rules,
})

/** @throws WorkflowError `UNSUPPORTED_OPTION`, or `INVALID_ARGUMENT` if it cannot be read, naming the file. */
export function readAgentFile(path: string, source = path): AgentType {
  const unusable = (why: string) => new WorkflowError(`${path} is no agent type: ${why}.`, 'UNSUPPORTED_OPTION')
  const content = readTextFileSync(source, MAX_BYTES).replace(/\r\n?/g, '\n')
  const [fenced, head = ''] = FENCED.exec(content) ?? []
  if (!fenced) throw unusable('it must begin with front matter between two lines of ---')
  const fields = parseMapping(head) ?? readEachField(head)
  const written = Object.fromEntries(Object.entries(fields).map(([key, value]) => [camelCase(key), value]))
  const parsed = Fields.safeParse(written)
  if (!parsed.success) throw unusable(describeIssues(parsed.error, 'front matter'))

  const { name, model, effort, isolation, permissionMode, disallowedTools, maxTurns, maxTokens } = parsed.data
  const tools = parsed.data.tools ?? parsed.data.allowedTools
  return {
    name: name || undefined,
    instructions: content.slice(fenced.length).trim() || undefined,
    model: model || undefined,
    effort: effort || undefined,
    isolation: isolation === 'worktree' ? isolation : undefined,
    tools: tools?.some(rule => EVERY_TOOL.test(rule)) ? undefined : tools,
    disallowedTools,
    maxTurns,
    maxTokens,
    readOnly: permissionMode === 'plan',
    ignored: UNSUPPORTED.filter(key => written[key]),
  }
}

const camelCase = (key: string) =>
  key.replace(/^./, first => first.toLowerCase()).replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase())

/** People write these as prose, with colons and asterisks where YAML allows none. Such a field is taken as its text. */
function readEachField(head: string): Record<string, unknown> {
  // No pattern has the `m` flag, which would also begin a line after U+2028 in the middle of some prose.
  const margin = /(?<=^|\n)[ \t]*(?=[\w-]+[ \t]*:)/.exec(head)?.[0] ?? ''
  const blocks = `\n${head}`.replaceAll(`\n${margin}`, '\n').split(/\n(?=[\w-]+[ \t]*:)/)
  return Object.fromEntries(
    blocks.flatMap(block => {
      const { key, value = '' } = FIELD.exec(block)?.groups ?? {}
      return key ? [[key, parseMapping(block)?.[key] ?? value.replace(/(^|\s)#.*/g, '').trim()]] : []
    }),
  )
}

function parseMapping(yaml: string): Record<string, unknown> | undefined {
  try {
    // Looking for repeated keys, and quoting the line of each error, take time that grows with the square of the size.
    const value: unknown = parse(yaml, {
      schema: 'failsafe',
      logLevel: 'error',
      uniqueKeys: false,
      prettyErrors: false,
    })
    return isPlainObject(value) ? value : undefined
  } catch {
    return undefined
  }
}
