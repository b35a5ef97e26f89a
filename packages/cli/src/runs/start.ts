import type { WorkflowStartRequest } from '@rondo/workflow'
import type Journal from '@rondo/runs/journal/plugin'
import type { RunDetails, RunStore } from '@rondo/runs/journal/store'
import { badInput } from '../exit.ts'
import type { Host } from '@rondo/host/host'
import { briefId } from '../progress/display.ts'
import { note } from '../terminal.ts'
import { askOnTerminal } from './ask.ts'
import { reportDetached } from './detach.ts'

const CHECKS_WAIT_MS = 10_000

/** The flags of every command that holds a run. */
export interface HoldFlags {
  json?: boolean
  /** Infinity removes a resumed run's. */
  budget?: number
  yes?: boolean
  detach?: boolean
}

/** Where the host keeps its runs. Undefined if its preset has no journal. */
function storeOf({ ctx }: Pick<Host, 'ctx'>): RunStore | undefined {
  return (ctx.get('workflowJournal') as Journal | undefined)?.store
}

/** Undefined if the run has no journal, or has lost it. Its ending says so then. */
export function readRun(host: Host, runId: string): RunDetails | undefined {
  try {
    return storeOf(host)?.read(runId)
  } catch {
    return undefined
  }
}

/**
 * What the flags come to in a start request.
 * @throws WorkflowError if the run is to be detached, and could then never be found again.
 */
export function spendingTerms(host: Host, flags: HoldFlags): Pick<WorkflowStartRequest, 'budget' | 'confirm'> {
  if (flags.detach && !storeOf(host)) throw badInput('--detach needs the journal, and the preset does not mount it.')
  return { budget: flags.budget === Infinity ? null : flags.budget, confirm: flags.yes ? undefined : askOnTerminal() }
}

/** Says that a run exists, before it has done anything, so that its id outlasts a crash. */
export function announceRun(host: Host, runId: string, doing: string): void {
  announceLoop(host, runId, doing)()
}

/**
 * Announces a run whose checks may still prove unusable, which is bad input.
 * @returns what to call once they have not. `--detach` returns only then, or after a while.
 */
export function announceLoop(host: Host, runId: string, doing: string): () => void {
  const store = storeOf(host)
  note(`${doing} on ${host.model}${store && !host.throwaway ? ` (run ${briefId(runId)})` : ''}`)
  if (!store) note('  ! The preset mounts no journal, so this run cannot be resumed.')
  const log = store?.folder(runId).output
  const begun = () => {
    if (log) reportDetached(runId, log)
  }
  setTimeout(begun, CHECKS_WAIT_MS).unref()
  return begun
}
