// What only a program that is itself the host needs. Plugins never import it, so it stays out of the dsh bundle.
export { callersBox } from '../sandbox/caller.ts'
export { type Activity, observeAgents } from './activity.ts'
export { answerApprovals, type Approval } from './approvals.ts'
export { createRootAgent, reopenRootAgent, sendMessage } from './conversation.ts'
export { lendEnvironment } from './environment.ts'
export { pingModel } from './ping.ts'
export { answerQuestions } from './questions.ts'
export { removeTranscripts } from './transcripts.ts'
