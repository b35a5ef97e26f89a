import { availableParallelism } from 'node:os'
import Schema from '@deepseek-ai/schemastery'
import { type ChildLimits, DEFAULT_CHILD_LIMITS } from '@rondo/children'
import { type LimitsConfig, MAX_TIMER_MS } from '@rondo/workflow'

export interface EngineConfig extends ChildLimits, LimitsConfig {
  provider: string
  maxConcurrentAgents: number
  maxConcurrentRuns: number
  maxTotalAgents: number
  maxTotalCommands: number
  maxItemsPerCall: number
  syncTimeoutMs: number
  busyTimeoutMs: number
  disposeGraceMs: number
  keepSpare: boolean
  allowRecursion: boolean
  confirmAboveTokens: number
  confirmWaitMs: number
}

const positive = (fallback: number) => Schema.natural().min(1).default(fallback)
const duration = (fallback: number, min = 1) => Schema.natural().min(min).max(MAX_TIMER_MS).default(fallback)

/** The configuration that every engine takes. */
export const EngineConfigSchema: Schema<Partial<EngineConfig>, EngineConfig> = Schema.object({
  provider: Schema.string().default('spawn').description('The subagent provider that `agent()` uses.'),
  maxConcurrentAgents: Schema.natural()
    .default(0)
    .description('Children at once in a run. 0 means 8 for each core, from 8 to 32.'),
  maxConcurrentRuns: positive(64).description(
    'Runs at once. Further ones wait their turn, unless a subagent began them.',
  ),
  maxTotalAgents: positive(1000).description('`agent()` calls in a run, queued ones included.'),
  maxTotalCommands: positive(1000).description('`exec()` calls in a run.'),
  maxItemsPerCall: positive(4096).description('Items in one `parallel()` or `pipeline()`.'),
  syncTimeoutMs: duration(5000).description('How long a script may compute before its first await.'),
  busyTimeoutMs: duration(30_000).description('How long a script may compute without waiting for a call.'),
  childIdleMs: duration(DEFAULT_CHILD_LIMITS.childIdleMs).description(
    'How long a child may be silent. Tool runs, approvals and waits for a provider do not count.',
  ),
  outageWaitMs: duration(DEFAULT_CHILD_LIMITS.outageWaitMs, 0).description(
    'How long a model request may keep failing before its provider counts as unavailable.',
  ),
  disposeGraceMs: duration(5000, 0).description('How long `dispose()` waits for children to be cleaned up.'),
  keepSpare: Schema.boolean()
    .default(true)
    .description('Keeps a thread or process ready for the next run. If false, only the first run finds one ready.'),
  allowRecursion: Schema.boolean().default(false).description('Gives children the workflow, Ralph and goal tools.'),
  budgetTokens: Schema.natural().default(0).description('The budget of a run that names none. 0 means no budget.'),
  budgetUsd: Schema.number().min(0).default(0).description('The same in dollars, in place of `budgetTokens`.'),
  deadline: Schema.natural()
    .default(0)
    .description('When a run that names none stops, in ms since 1970. 0 means never.'),
  confirmAboveTokens: Schema.natural()
    .default(5_000_000)
    .description('A run without a budget that is projected to pass this asks first, where it can. 0 means never.'),
  confirmWaitMs: duration(300_000).description('How long that question waits before the run goes on unanswered.'),
})

/** Children wait on the network, not on a core, so there can be many more of them than cores. */
export function concurrencyOf(config: EngineConfig): number {
  return config.maxConcurrentAgents || Math.min(32, 8 * availableParallelism())
}
