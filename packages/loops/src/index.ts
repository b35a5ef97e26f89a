export { describeCompletion, describeRound } from './describe-round.ts'
export { parsePlan, type Plan } from './plan.ts'
export { apply, Config, name, planOf } from './plugin.ts'
export type { Baseline, Round, Verdict } from '@rondo/workflow'
