import Schema from '@deepseek-ai/schemastery'
import { DEFAULT_CHILD_LIMITS } from '@rondo/children'
import type { LimitsConfig } from '@rondo/workflow'

export interface GoalConfig extends LimitsConfig {
  judgeProvider: string
  outageWaitMs: number
  jobWaitMs: number
}

export const Config: Schema<Partial<GoalConfig>, GoalConfig> = Schema.object({
  judgeProvider: Schema.string().default('spawn').description('The subagent provider that starts a judge.'),
  outageWaitMs: Schema.natural()
    .default(DEFAULT_CHILD_LIMITS.outageWaitMs)
    .description('How long a model request may keep failing before its provider counts as unavailable.'),
  jobWaitMs: Schema.natural()
    .max(86_400_000)
    .default(1_800_000)
    .description('How long a round waits for background commands. Agents and workflows are waited for to their end.'),
  budgetTokens: Schema.natural().default(0).description('The budget of a goal that names none. 0 means no budget.'),
  budgetUsd: Schema.number().min(0).default(0).description('The same in dollars, in place of `budgetTokens`.'),
  deadline: Schema.natural()
    .default(0)
    .description('When a goal that names none stops, in ms since 1970. 0 means never.'),
})
