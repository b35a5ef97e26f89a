import { type ChildSpec, compileAnswerSchema, DEFAULT_CHECK_TIMEOUT_MS, EFFORTS } from '@rondo/children'
import { answerCheck } from '@rondo/children/answers'
import {
  describeIssues,
  isPlainObject,
  type Json,
  type JsonObject,
  MAX_MESSAGE_CHARS,
  MAX_TIMER_MS,
  oneLine,
  type Question,
  type RunLibrary,
  type SavedScript,
  WorkflowError,
} from '@rondo/workflow'
import { parseScript } from '@rondo/workflow/syntax'
import { z } from 'zod'
import type { CallMessage } from '../protocol.ts'
import { checkArgs } from './start-request.ts'

const LABEL_CHARS = 60
/** A label or a phase is repeated in every event and record of its call. */
const MAX_NAME_CHARS = 1000

/** What a missing value or an object turns into in a string. */
const MISTAKE = /\[object (?:Object|Promise)\]|\bundefined\b/g
/** How much text beside a match must be in the script too, for the match to be the script's own words. */
const CONTEXT_CHARS = 6

const text = z.string().optional()
const duration = z.number().min(1).max(MAX_TIMER_MS).optional()
const limit = z.int().min(1).optional()
const shared = { label: text, phase: text, timeoutMs: duration }

const AgentOptions = z.compile(
  z.strictObject({
    ...shared,
    schema: (z.unknown() as z.ZodType<Json>).optional(),
    provider: text,
    model: text,
    effort: z.enum(EFFORTS).optional(),
    agentType: text,
    isolation: text,
    check: text,
    checkTimeoutMs: duration,
    stallMs: duration,
    maxTurns: limit,
    maxTokens: limit,
    disallowedTools: z.array(z.string()).optional(),
  }),
)
const ExecOptions = z.strictObject({ ...shared, cwd: text })
const MergeOptions = z.strictObject({ ...shared, branches: z.array(z.string()) })

const AskOptions = z.strictObject({
  ...shared,
  choices: z.array(z.string().regex(/\S/, 'it is empty').max(MAX_NAME_CHARS)).min(1).max(100).optional(),
  schema: z.custom<JsonObject>(isPlainObject, 'it must be a JSON Schema, as an object').optional(),
  default: (z.unknown() as z.ZodType<Json>).optional(),
})

export interface AskArguments extends Pick<Question, 'text' | 'choices' | 'schema' | 'default'> {
  label: string
  phase: string | undefined
  timeoutMs?: number
}

export interface AgentArguments extends ChildSpec {
  phase: string | undefined
  isolated: boolean
  agentType: string | undefined
}

interface CommandArguments {
  command: string
  label: string
  phase: string | undefined
}

/** What a script calls a hook. */
export const nameOfHook = (hook: CallMessage['hook']): string =>
  hook === 'merge' ? 'checkMerged()' : hook === 'timer' ? 'setTimeout()' : `${hook}()`

/** A name for any call, however wrong its arguments. */
export function labelOf({ hook, subject, options }: CallMessage): string {
  const label = (options as { label?: Json } | null)?.label
  if (hook !== 'host' && typeof label === 'string' && label) return label.slice(0, MAX_NAME_CHARS)
  return (typeof subject === 'string' && oneLine(subject, LABEL_CHARS)) || nameOfHook(hook)
}

/** @throws WorkflowError `INVALID_ARGUMENT`, `UNSUPPORTED_OPTION` or `UNSUPPORTED_SCHEMA`. */
export function agentArguments(call: CallMessage, library: RunLibrary | undefined, ownModels = false): AgentArguments {
  const prompt = subjectOf(call, 'a prompt')
  const options = optionsOf(call, AgentOptions)
  const { schema, agentType, isolation, phase, provider, model, effort, timeoutMs, disallowedTools } = options
  if (!library && (agentType || disallowedTools)) {
    throw unsupported(
      `agent() cannot take ${agentType ? 'agentType' : 'disallowedTools'} here: no agent types are mounted.`,
    )
  }
  if (isolation !== undefined && isolation !== 'worktree') {
    throw unsupported(`agent() has no isolation "${oneLine(isolation, LABEL_CHARS)}". The only kind is 'worktree'.`)
  }
  const profile = library?.child({ agentType, provider, model, disallowedTools, ownModels }) ?? { provider, model }
  const isolated = (isolation ?? profile.isolation) !== undefined
  return {
    ...profile,
    prompt,
    label: labelOf(call),
    phase: phaseOf(call, phase),
    effort: effort ?? EFFORTS.find(level => level === profile.effort),
    timeoutMs,
    idleMs: options.stallMs,
    maxTurns: options.maxTurns ?? profile.maxTurns,
    maxTokens: options.maxTokens ?? profile.maxTokens,
    agentType,
    isolated,
    check: checkOf(options, isolated),
    schema: schema === undefined ? undefined : compileAnswerSchema(schema),
  }
}

/** @throws WorkflowError `INVALID_ARGUMENT` or `UNSUPPORTED_OPTION`. */
export function execArguments(call: CallMessage): CommandArguments & z.infer<typeof ExecOptions> {
  const command = subjectOf(call, 'a command')
  const options = optionsOf(call, ExecOptions)
  return { ...options, command, label: labelOf(call), phase: phaseOf(call, options.phase) }
}

/** @throws WorkflowError `INVALID_ARGUMENT` or `UNSUPPORTED_OPTION`. */
export function mergeArguments(call: CallMessage): CommandArguments & { timeoutMs: number; branches: string[] } {
  const command = subjectOf(call, 'a command')
  const { phase, timeoutMs = DEFAULT_CHECK_TIMEOUT_MS, branches = [] } = optionsOf(call, MergeOptions)
  return { command, label: labelOf(call), phase: phaseOf(call, phase), timeoutMs, branches: [...new Set(branches)] }
}

/** @throws WorkflowError `INVALID_ARGUMENT`, `UNSUPPORTED_OPTION` or `UNSUPPORTED_SCHEMA`. */
export function askArguments(call: CallMessage): AskArguments {
  const text = subjectOf(call, 'a question')
  const options = optionsOf(call, AskOptions)
  const refusal = (problem: string) => new WorkflowError(`ask() ${problem}.`, 'INVALID_ARGUMENT')
  if (text.length > MAX_MESSAGE_CHARS)
    throw refusal(`takes ${MAX_MESSAGE_CHARS} characters at most. Put the rest in a file`)
  if (options.choices && options.schema) throw refusal('takes choices or a schema, not both')
  const check = answerCheck(options)
  // Null and empty text are how a script tells that nobody answered.
  const misfit =
    options.default !== undefined && options.default !== null && options.default !== '' && check(options.default)
  if (misfit) throw refusal(`has a default that is no answer: ${misfit}`)
  return { ...options, text, label: labelOf(call), phase: phaseOf(call, options.phase) }
}

/** @throws WorkflowError for a name that is not known, or for args that the workflow does not take. */
export function savedWorkflow(call: CallMessage, library: RunLibrary | undefined): SavedScript & { args?: Json } {
  const name = subjectOf(call, 'a name or { scriptPath }')
  if (!library) throw unsupported('workflow() cannot be used here: no library of saved workflows is mounted.')
  const { args, isPath } = (call.options ?? {}) as { args?: Json; isPath?: boolean }
  const saved = isPath ? library.file(name) : library.workflow(name)
  parseScript(saved.script)
  checkArgs(saved.meta, args)
  return { ...saved, args }
}

/** Finds prompts into which a script has put a missing value or an object by mistake. Each would be paid for. */
export class PromptCheck {
  /** The words that have not come to the script as data. Those that have may be quoted in a prompt. */
  #suspect = ['undefined', '[object Object]', '[object Promise]']
  readonly #script: string

  constructor(script: string, args: string) {
    this.#script = script
    this.noteData(args)
  }

  noteData(json: string): void {
    this.#suspect = this.#suspect.filter(words => !json.includes(words))
  }

  findMistake(prompt: string): string | undefined {
    if (!this.#suspect.some(words => prompt.includes(words))) return
    for (const { 0: words, index } of prompt.matchAll(MISTAKE)) {
      const before = prompt.slice(Math.max(0, index - CONTEXT_CHARS), index)
      const after = prompt.slice(index + words.length, index + words.length + CONTEXT_CHARS)
      const phrases = [before.trim() && before + words, after.trim() && words + after]
      if (this.#suspect.includes(words) && !phrases.some(phrase => phrase && this.#script.includes(phrase)))
        return words
    }
  }
}

function checkOf(options: Partial<z.infer<typeof AgentOptions>>, isolated: boolean): ChildSpec['check'] {
  const { check: command, checkTimeoutMs } = options
  const refusal = (problem: string) => new WorkflowError(`agent() ${problem}`, 'INVALID_ARGUMENT')
  if (command === undefined) {
    if (checkTimeoutMs === undefined) return undefined
    throw refusal('has checkTimeoutMs and no check. Give it a check, or leave that out.')
  }
  if (!/\S/.test(command)) throw refusal("has an empty check. Give a command, such as 'npm test', or leave it out.")
  if (!isolated) {
    throw refusal("takes a check only with isolation: 'worktree'. Add that, or run the command with exec() afterwards.")
  }
  return { command, timeoutMs: checkTimeoutMs ?? DEFAULT_CHECK_TIMEOUT_MS }
}

const phaseOf = (call: CallMessage, given: string | undefined) => given?.slice(0, MAX_NAME_CHARS) || call.phase

function subjectOf({ hook, subject }: CallMessage, what: string): string {
  if (typeof subject === 'string' && /\S/.test(subject)) return subject
  throw new WorkflowError(
    `${nameOfHook(hook)} takes ${what} as its first argument, a string that is not empty.`,
    'INVALID_ARGUMENT',
  )
}

function optionsOf<T extends z.ZodObject>({ hook, options }: CallMessage, schema: T): Partial<z.infer<T>> {
  if (options === null) return {}
  const parsed = schema.safeParse(options)
  if (parsed.success) return parsed.data
  const unknown = parsed.error.issues.find(issue => issue.code === 'unrecognized_keys')
  if (!unknown)
    throw new WorkflowError(`${nameOfHook(hook)} ${describeIssues(parsed.error, 'options')}.`, 'INVALID_ARGUMENT')
  throw unsupported(
    `${nameOfHook(hook)} has no option ${unknown.keys.join(', ')}. It takes ${Object.keys(schema.shape).join(', ')}.`,
  )
}

const unsupported = (message: string) => new WorkflowError(message, 'UNSUPPORTED_OPTION')
