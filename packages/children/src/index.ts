export { type AnswerSchema, compileAnswerSchema, compileCheck } from './answer-schema.ts'
export {
  type CheckResult,
  DEFAULT_CHECK_TIMEOUT_MS,
  describeCheck,
  endOfOutput,
  nameCheck,
  runChecksAs,
  setupRunner,
  showCheck,
} from './check.ts'
export type { Child } from './child.ts'
export { CHECK_FAILED } from './child-check.ts'
export type { ChildLimits, ChildObserver, ChildSpec } from './child-spec.ts'
export { type ChildOutcome, failed } from './child-result.ts'
export { countBadAnswers } from './correction.ts'
export { chooseEffort, type Effort, EFFORTS, reasonByDefault } from './effort.ts'
export { type ChildLink, type ExternalProvider, linkOf } from './external.ts'
export { reclassify } from './failure-codes.ts'
export { describeTimeout } from './time-limits.ts'
export { ChildLauncher, DEFAULT_CHILD_LIMITS, type LauncherOptions } from './launcher.ts'
export { FailureStreak } from './retry-policy.ts'
export { type AgentObserver, type AgentWatch, watchAgent } from './watch.ts'
export { typicalCost } from './prices.ts'
