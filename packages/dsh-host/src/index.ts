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
export { type CommandOptions, type CommandResult, runCommand } from './command.ts'
export { countBadAnswers } from './correction.ts'
export { describeAgent, isSubagent } from './describe-agent.ts'
export { chooseEffort, type Effort, EFFORTS } from './effort.ts'
export { type ChildLink, type ExternalProvider, linkOf } from './external.ts'
export { reclassify } from './failure-codes.ts'
export { describeTimeout } from './time-limits.ts'
export { onAgentDisposed } from './lifetime.ts'
export { ChildLauncher, DEFAULT_CHILD_LIMITS, type LauncherOptions } from './launcher.ts'
export { inFolder, isReadOnly } from './own-folder.ts'
export { describeFailure, FailureStreak } from './retry-policy.ts'
export { recordRun } from './run-records.ts'
export { orchestrator, READ_ONLY_TOOLS } from './tool-access.ts'
export { type AgentObserver, type AgentWatch, watchAgent } from './watch.ts'
export { liveJobs, watchBackgroundWork } from './background.ts'
export { cancelAgent, holdAgent, hostNotice, wakeAgent } from './between-turns.ts'
export { type ToolResult, watchToolResults } from './tool-results.ts'
export { askToSpend } from './questions.ts'
export { type RunJob, startRunJob, waitForRunJobs } from './run-jobs.ts'
export { type Offerings, offeringsOf, typicalCost } from './offerings.ts'
export { offerShortcuts, type Shortcuts } from './slash-commands.ts'
