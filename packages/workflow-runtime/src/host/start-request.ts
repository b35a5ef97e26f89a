import { compileCheck } from '@rondo/children'
import {
  checkLimits,
  findJsonViolation,
  parseMeta,
  WorkflowError,
  type WorkflowMeta,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import { parseScript } from '@rondo/workflow/syntax'
import type { StartMessage } from '../protocol.ts'
import type { EngineConfig } from './config.ts'

const MAX_ARGS_CHARS = 64 * 2 ** 20

/** A request that has been checked, and copied so that its caller cannot change it. */
export interface CheckedStart {
  meta: WorkflowMeta
  maxTotalAgents: number
  /** As JSON; empty if there are none. */
  args: string
  /** Gives the serialized {@link StartMessage}, once the rest of it is known. */
  message: (rest: Pick<StartMessage, 'moment' | 'seed'>) => string
}

/** @throws WorkflowError for whatever makes the request unfit to run. */
export function checkStart(request: WorkflowStartRequest, config: EngineConfig): CheckedStart {
  const { script, args, maxTotalAgents = config.maxTotalAgents } = request
  try {
    ;(request.parent as Partial<typeof request.parent>).ctx?.fiber.assertActive()
  } catch {
    throw new WorkflowError('The calling session has been closed, so it cannot start a run.', 'AGENT_START')
  }
  const meta = parseMeta(request.meta)
  parseScript(script)
  if (!Number.isSafeInteger(maxTotalAgents) || maxTotalAgents < 1 || maxTotalAgents > config.maxTotalAgents) {
    throw invalid(`maxTotalAgents must be a whole number from 1 to ${config.maxTotalAgents}, not ${maxTotalAgents}.`)
  }
  checkLimits(request)
  const lossy = args === undefined ? undefined : findJsonViolation(args, 'args', true)
  if (lossy) throw invalid(`A workflow's args must be plain JSON data, but ${lossy}.`)
  checkArgs(meta, args)
  const message = JSON.stringify({
    type: 'start',
    script,
    meta,
    hooks: Object.keys(request.hooks ?? {}),
    maxItemsPerCall: config.maxItemsPerCall,
    syncTimeoutMs: config.syncTimeoutMs,
    lenient: request.lenient ?? false,
  } satisfies Omit<StartMessage, 'moment'>)
  const argsJson = args === undefined ? '' : JSON.stringify(args)
  if (argsJson.length > MAX_ARGS_CHARS) {
    throw invalid(`A workflow's args may be ${MAX_ARGS_CHARS / 2 ** 20} MB at most. Pass the paths of files instead.`)
  }
  // The args may be large, so they are serialized once and spliced in.
  const fields = `${argsJson && `"args":${argsJson},`}${message.slice(1)}`
  return { meta, maxTotalAgents, args: argsJson, message: rest => `${JSON.stringify(rest).slice(0, -1)},${fields}` }
}

/** Args that are absent pass if an empty object would, so a schema of optional properties needs none. */
export function checkArgs({ name, args: schema }: WorkflowMeta, args: unknown): void {
  const violation = schema && compileCheck(schema, 'args')(args === undefined ? {} : args)
  if (violation) throw invalid(`The workflow "${name}" cannot take these args: ${violation}.`)
}

const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')
