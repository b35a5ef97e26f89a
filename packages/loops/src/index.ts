export { freshLauncher } from './judge.ts'
export { ObjectiveSchema, parseInput, parsePlan, type Plan, PlanSchema } from './plan.ts'
export { apply, Config, name, planOf } from './plugin.ts'
export type { Progress } from './progress.ts'
export { type Baseline, Referee } from './referee.ts'
export { announce, describeRound, type Round } from './round.ts'
export {
  describeCompletion,
  explainBaseline,
  explainPlan,
  explainRejection,
  rejection,
  type Verdict,
  verifiers,
} from './verdict.ts'
