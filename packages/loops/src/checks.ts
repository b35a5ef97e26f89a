import type { Agent } from '@deepseek-ai/dsh-agent'
import { type CheckResult, runChecksAs } from '@rondo/children'
import type { Plan } from './plan.ts'

/** Runs every check of a plan in `agent`'s folder and sandbox. Rejects if `signal` aborts. */
export function runChecks(agent: Agent, plan: Plan, signal: AbortSignal): Promise<CheckResult[]> {
  return runChecksAs(agent, plan.checks, { signal, timeoutMs: plan.checkTimeoutMs })
}
