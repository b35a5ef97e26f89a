// The main export of the package `rondo`.
import { createRondo as create } from './rondo.ts'
import type { Rondo, RondoOptions } from './types.ts'

export type { ModelRequest, ToolResult } from '@rondo/dsh-host/standalone/function-adapter'
export type { DiffOptions, RunDiff } from '@rondo/runs/diff'
export type { UndoResult } from '@rondo/runs/undo'
export type { RunEvent, RunResult } from '@rondo/runs/events'
export type { Caller, RunKind, RunRequests, Work } from '@rondo/runs/kind'
export type { Runs } from '@rondo/runs/service'
export type { NextStep, StaleRefusal } from '@rondo/runs/next-steps'
export type { Receipt, RunDetails, RunSummary } from '@rondo/runs/stored'
export type { Question, RunCommand, RunMessage } from '@rondo/workflow'
export { WorkflowError } from '@rondo/workflow/portable'
export { callTool, type ModelAction, type ModelAnswer, type ModelFunction, outage } from './model.ts'
export type * from './types.ts'

/**
 * Gives a Rondo, which starts, resumes and reads runs. It writes nothing to the terminal and changes nothing in the
 * process, so several can work at once. Nothing is booted until a run starts. A bad option is a `WorkflowError`.
 */
export const createRondo: (options?: RondoOptions) => Promise<Rondo> = create
