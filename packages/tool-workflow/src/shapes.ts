import type { InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'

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
  run_in_background: {
    ...boolean,
    description: 'Return a job id at once. job_output then gives the progress or the result, and job_kill stops it.',
  },
} as const satisfies ParameterSchemaSpec

const failure = object({
  kind: required({ ...text, enum: ['child', 'command', 'throw', 'caught', 'unhandled', 'abandoned'] }),
  label: required(text),
  reason: required(text),
  code: text,
  seq: integer,
  phase: text,
  line: integer,
})

const branch = object({
  name: required(text),
  label: required(text),
  base: required(text),
  files: required({ type: 'array', items: text }),
  finished: required({ type: 'boolean' }),
  check: { ...text, enum: ['passed', 'failed', 'failed-merged'] },
})

const keptFiles = object({
  label: required(text),
  folder: required(text),
  files: required({ type: 'array', items: text }),
  total: required(integer),
})

const sandboxNote = object({ kind: required(text), subject: required(text), message: required(text) })

const completed = object({
  runId: required(text),
  name: required(text),
  agentsStarted: required(integer),
  agentsReused: { ...integer, description: 'Present if the journal answered any agent() calls.' },
  resume: { ...text, description: 'Present if something was lost and the run can be resumed: how.' },
  notices: { type: 'array', items: text, description: 'Present if the run did anything otherwise than it was asked.' },
  result: required({ type: 'json' }),
  failures: required({ type: 'array', items: failure }),
  branches: { type: 'array', items: branch, description: 'Present if isolated agents changed any files.' },
  kept: {
    type: 'array',
    items: keptFiles,
    description: 'Present if isolated agents left ignored files, or commits on no branch.',
  },
  sandbox: { type: 'array', items: sandboxNote, description: 'Present if the sandbox denied or saw anything.' },
  usage: required(
    object({
      inputTokens: required(integer),
      outputTokens: required(integer),
      cacheReadTokens: required(integer),
      cacheWriteTokens: required(integer),
      costUsd: { type: 'number' },
    }),
  ),
  saved: {
    description: 'Present if the result is too long to show: the file that holds it, or why there is none.',
    oneOf: [object({ path: required(text) }), object({ error: required(text) })],
  },
})

/** The canonical value: of a completed run, or of one that has begun in the background. */
export const OUTPUT = {
  oneOf: [completed, object({ runId: required(text), name: required(text), jobId: required(text) })],
} as const

export type Output = InferValue<typeof OUTPUT>
export type Completed = InferValue<typeof completed>
