import type { InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import type { RunResult } from '@rondo/runs/events'

const text = { type: 'string' } as const
const integer = { type: 'integer' } as const
const boolean = { type: 'boolean' } as const
const required = <const T extends ValueSchemaSpec>(spec: T) => ({ ...spec, required: true }) as const
const object = <const T extends ParameterSchemaSpec>(properties: T) =>
  ({ type: 'object', additionalProperties: false, properties }) as const

/** What a model passes. */
export const PARAMETERS = {
  meta: object({
    name: required({ ...text, description: 'A short name, such as "audit-routes".' }),
    description: required({ ...text, description: 'What the workflow does, in one sentence.' }),
    whenToUse: text,
    phases: {
      type: 'array',
      description: 'The phases that the script will name. They are labels and schedule nothing.',
      items: object({ title: required(text), detail: text, provider: text, model: text }),
    },
  }),
  script: {
    ...text,
    description: 'The program, without Markdown fences. If it has `export const meta`, leave out meta.',
  },
  name: { ...text, description: 'A saved workflow to run, in place of meta and script.' },
  scriptPath: { ...text, description: 'A script file to run, in place of meta and script.' },
  args: { type: 'json', description: 'Any JSON value or plain text. The script reads it as `args`.' },
  resume: {
    ...text,
    description:
      'The id of a run of this session to go on with, or "latest" if you never got its id. Finished calls are not ' +
      'made again. Leave out meta, script and args to keep them.',
  },
  retryFailed: { ...boolean, description: 'With resume: make the failed calls again, and those that depend on them.' },
  recheck: {
    ...boolean,
    description: 'With resume, if files have changed: run again the commands, and the agents that used those files.',
  },
  keep: {
    ...boolean,
    description:
      'With resume, if files have changed and the user wants it: reuse everything. The result is marked stale.',
  },
  run_in_background: {
    ...boolean,
    description: 'Return a job id at once. job_output then gives the progress or the result, and job_kill stops it.',
  },
} as const satisfies ParameterSchemaSpec

/** The seam has the one schema of these, so here their fields are only named. */
const record = (fields: string) => ({ type: 'object', additionalProperties: true, description: fields }) as const
const listOf = (fields: string) => ({ type: 'array', items: record(fields) }) as const

const completed = object({
  runId: required(text),
  name: required(text),
  agentsStarted: required(integer),
  agentsReused: { ...integer, description: 'Present if the journal answered any agent() calls.' },
  resume: { ...text, description: 'Present if something was lost and the run can be resumed: how.' },
  notices: { type: 'array', items: text, description: 'Present if the run did anything otherwise than it was asked.' },
  result: required({ type: 'json' }),
  failures: required(listOf('What was lost: { kind, label, reason, code?, seq?, phase?, line? }')),
  branches: listOf('What an isolated agent changed: { name, label, base, files, finished, check? }'),
  kept: listOf('Ignored files, or commits on no branch, that one left: { label, folder, files, total }'),
  changes: record('The files that it changed in place: { total, files, discarded? }'),
  sandbox: listOf('What the sandbox denied or saw: { kind, subject, message }'),
  fallbacks: listOf('The calls that used a fallback model: { label, phase?, models }'),
  unread: listOf('Messages to the run that no agent read: { id, at, from, text }'),
  stale: record('Present if outcomes from before files changed were kept: { files, totalFiles, calls, totalCalls }'),
  usage: required(record('{ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd? }')),
  saved: {
    description: 'Present if the result is too long to show: the file that holds it, or why there is none.',
    oneOf: [object({ path: required(text) }), object({ error: required(text) })],
  },
})

/** The canonical value: of a completed run, or of one that has begun in the background. */
export const OUTPUT = {
  oneOf: [completed, object({ runId: required(text), name: required(text), jobId: required(text) })],
} as const

export type Completed = InferValue<typeof completed> &
  Pick<RunResult, 'failures' | 'branches' | 'kept' | 'changes' | 'sandbox' | 'fallbacks' | 'stale' | 'unread'>
export type Output = Completed | Record<'runId' | 'name' | 'jobId', string>
