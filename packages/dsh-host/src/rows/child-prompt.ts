// What a child is told. It is paid for again with every child, so it leaves out what cannot apply to one, and what
// siblings share comes before what they do not, since providers cache a request by its prefix.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolSchema } from '@deepseek-ai/dsh-llm'
import type { SandboxMode } from '@deepseek-ai/dsh-sandbox'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import { type AssembledSection, PERSONA_SECTION, type PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import { ANSWER_TOOL } from '../answers.ts'
import { WORKING_DIRECTORY } from '../start-request.ts'
import { needNames } from './needs.ts'

export const name = 'child-prompt'
export const inject = ['systemPrompt']

/** A child cannot ask for a wider sandbox. */
const ESCALATION = ['sandbox_permissions', 'justification']
const BACKGROUND = 'run_in_background'
/** Builds and servers go in the background. A child that can write nothing is not offered that. */
const JOB_TOOLS = ['job_kill', 'job_list', 'job_output']

/** In place of dsh's descriptions of these tools. */
const DESCRIPTIONS = new Map([
  [
    'bash',
    'Run a command with `bash -c` and get its output. Every call has a fresh shell, so pass `workdir` rather than ' +
      'relying on an earlier `cd`. A failure ends with `[exit code: N]`: look into it before you go on. ' +
      '`[The sandbox denied …]` is a final refusal, not a fault in the command. Of long output you get the end, ' +
      'and the path of a file with all of it.',
  ],
  [
    'glob',
    'List up to 100 paths that match a pattern, hidden and ignored ones too. It shows no contents and no folders.',
  ],
  [
    'read',
    'Open a file by its name and get what it says, with line numbers. Use it for any question about a named file.',
  ],
])

/**
 * In place of dsh's sections on these tools. Each says when to use its tool, since a small model otherwise takes the
 * one that it is told to use. `npm run live -- --wording` measures a change.
 */
const GUIDANCE = new Map([
  ['tool:read', 'To see what a text file says, call read with its path. For a long file, go on with offset and limit.'],
  [
    'tool:write',
    'To create a file, call write. It replaces a whole file, and is refused for one that you have not read.',
  ],
  ['tool:edit', 'To change part of a file, call edit. Read the file first, unless you wrote it yourself.'],
  ['tool:glob', ''],
  ['tool:grep', ''],
  ['tool:bash', 'To run a command, call bash. Prefer the other tools to cat, find and grep.'],
])

/** In place of dsh's sections on tools whose schemas stay as they are. */
const REWORDED = new Map([
  [
    'tool:jobs',
    'You are told when a background job ends, so do not poll. Before you answer, collect or kill those that you started.',
  ],
  [
    `tool:${ANSWER_TOOL}`,
    `Do the task first. When a tool's output has the answer, do not call that tool again: call ${ANSWER_TOOL} with the ` +
      'answer. Only that call counts, not text.',
  ],
])

/** The tool that a section is about, where the section has another name. */
const SUBJECTS = new Map([
  ['tool:jobs', 'job_output'],
  ['tool:goal', 'get_goal'],
])

const LIMITS: Record<SandboxMode, string> = {
  'read-only': 'The sandbox lets you change no file.',
  'workspace-write': 'The sandbox lets you change files only there, and in some temporary folders.',
  'danger-full-access': 'No sandbox limits which files you change.',
}
const DELEGATED =
  'You work for another agent, and nobody can approve anything for you. If something is refused, do not try it ' +
  'again: say in your answer what you could not do.'
const PERMISSION_CONTEXTS = ['sandbox:policy', 'approval:policy', 'subagent:delegation']

export function apply(ctx: Context): void {
  needNames({
    'sandbox-policy': 'sandbox:policy',
    'user-approval': 'approval:policy',
    subagent: 'subagent:delegation',
    'tool-fs': 'tool:read tool:write tool:edit',
    'tool-fs-search': 'tool:glob tool:grep',
    'tool-bash': 'tool:bash .sandbox_permissions .run_in_background',
    'tool-jobs': 'tool:jobs job_output job_kill job_list',
    'tool-goal': 'tool:goal',
  })
  // Not in the system prompt, because children in worktrees each have their own.
  ctx.systemPrompt.context({
    name: 'rondo:cwd',
    order: 0,
    text: ({ agent }) => (agent?.session.header.cwd ? WORKING_DIRECTORY : ''),
  })

  ctx.on('system-prompt/assemble', async (_assembly, { agent }, next) => {
    const assembly = await next()
    if (!agent || !isChild(agent)) return assembly
    return forChild(assembly, ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode)
  })

  ctx.on(
    'agent/pre-step',
    async ({ agent, messages: task, turn, step }, next) => {
      const decision = await next()
      if (decision.kind !== 'enter' || turn > 1 || step > 1 || !isChild(agent)) return decision
      return { ...decision, messages: last(decision.messages, message => task.includes(message)) }
    },
    { prepend: true },
  )
}

const isChild = (agent: Agent) => agent.session.header.origin === 'subagent'

function forChild({ sections, contexts, tools, variables }: PromptAssembly, mode?: SandboxMode): PromptAssembly {
  const offered = tools.filter(({ name }) => mode !== 'read-only' || !JOB_TOOLS.includes(name))
  const names = new Set(offered.map(({ name }) => name))
  const unusable = names.has('job_output') ? ESCALATION : [...ESCALATION, BACKGROUND]
  return {
    sections: last(sections, ({ name }) => name === PERSONA_SECTION).map(section => ({
      name: section.name,
      text: sectionText(section, names),
    })),
    contexts: [
      ...contexts.filter(({ name }) => !PERMISSION_CONTEXTS.includes(name)),
      { name: 'rondo:permissions', text: mode ? `${LIMITS[mode]} ${DELEGATED}` : DELEGATED },
    ],
    tools: last(offered, ({ name }) => name === ANSWER_TOOL).map(tool => trimTool(tool, unusable)),
    variables,
  }
}

function sectionText({ name, text }: AssembledSection, tools: ReadonlySet<string>): string {
  if (name === PERSONA_SECTION) return text.replace(`\n\n${WORKING_DIRECTORY}`, '')
  const subject = SUBJECTS.get(name) ?? (GUIDANCE.has(name) ? name.slice('tool:'.length) : undefined)
  return subject && !tools.has(subject) ? '' : (GUIDANCE.get(name) ?? REWORDED.get(name) ?? text)
}

/** Only dsh's own tools are changed: a script's schema, or another plugin's tool, may mean anything by these names. */
function trimTool(tool: ToolSchema, unusable: string[]): ToolSchema {
  if (!GUIDANCE.has(`tool:${tool.name}`)) return tool
  const usable = Object.entries(tool.parameters.properties ?? {}).filter(([name]) => !unusable.includes(name))
  return {
    name: tool.name,
    description: DESCRIPTIONS.get(tool.name) ?? tool.description,
    parameters: { ...tool.parameters, properties: Object.fromEntries(usable) },
  }
}

/** `items`, with those that vary among siblings moved to the end. */
function last<T>(items: readonly T[], varies: (item: T) => boolean): T[] {
  return [...items.filter(item => !varies(item)), ...items.filter(varies)]
}
