export { type Entry, readEntry } from './entry.ts'
export { planReversal, planSteps, type Step } from './plan.ts'
export { ReplacementRecord } from './record.ts'
export { replaceFiles, ReplacementFailed, settle } from './replace.ts'
