import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentResult } from '@deepseek-ai/dsh-subagent'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { findJsonViolation, type Json, WorkflowError } from '@rondo/workflow'

export type ChildOutcome =
  /** The child's final text, or its structured answer. */
  | { kind: 'completed'; value: Json }
  /** The child did not do its task. */
  | { kind: 'failed'; code: string; reason: string }
  /** Its model provider is unavailable, or else what `headline` says, so it could not go on. */
  | { kind: 'outage'; reason: string; headline?: string }
  /** It could not be started, or its result could not be had. */
  | { kind: 'fault'; error: WorkflowError }
  /** Its owner stopped it. */
  | { kind: 'stopped' }

const STOP_REASONS: Record<string, string> = {
  aborted: 'it was aborted',
  'max-tokens': 'it reached its limit on output tokens',
  refusal: 'it refused the task',
}

export const failed = (code: string, reason: string): ChildOutcome => ({ kind: 'failed', code, reason })

/** @param check what is wrong with a structured answer; absent if the child was asked for text. */
export function readResult(
  result: SubagentResult,
  agent: Agent | undefined,
  check?: (answer: unknown) => string | undefined,
): ChildOutcome {
  const { stopReason, structured } = result
  if (stopReason !== 'completed') {
    // dsh's own children leave `diagnostic` empty; the cause is in their last turn.
    const end = agent?.session.events.findLast(event => event.type === 'turn/end')?.data.reason
    if (end?.kind === 'error') return failed(end.error.code, describeFailure(end.error))
    const code = stopReason.toUpperCase().replaceAll('-', '_')
    return failed(code, result.diagnostic || (STOP_REASONS[stopReason] ?? `it stopped with '${stopReason}'`))
  }
  if (!check) {
    return { kind: 'completed', value: result.output.map(block => (block.type === 'text' ? block.text : '')).join('') }
  }
  if (structured === undefined) return failed('INVALID_ANSWER', 'it gave no structured answer')
  const lossy = findJsonViolation(structured, 'answer')
  if (lossy)
    return { kind: 'fault', error: new WorkflowError(`A child's answer is not JSON: ${lossy}`, 'AGENT_RESULT') }
  const violation = check(structured)
  return violation ? failed('INVALID_ANSWER', violation) : { kind: 'completed', value: structured as Json }
}
