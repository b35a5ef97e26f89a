import {
  addUsage,
  type JournalHeader,
  type JournalRecord,
  type JsonObject,
  keyText,
  type MergedCheck,
  NO_USAGE,
  type RecordedOutcome,
  type RunHistory,
  type TouchRecord,
  type Usage,
} from '@rondo/workflow'
import { unfinishedAgents, withoutReopened } from './saved-agents.ts'

/** What a record adds to the run's spending. An inherited outcome was paid for by the parent. */
export function spentBy(record: JournalRecord): Usage | undefined {
  if ('itemized' in record && record.itemized) return undefined
  return ['outcome', 'stopped', 'usage'].includes(record.type) && 'usage' in record ? record.usage : undefined
}

/** By result, so that a value on disk is read once for this. */
const failedCommands = new WeakMap<object, boolean>()

/** A command that exits with an error has not failed: that is its answer. */
export function hasFailed({ hook, result }: Pick<RecordedOutcome, 'hook' | 'result'>): boolean {
  if (!('value' in result)) return true
  if (hook !== 'exec' && hook !== 'merge') return false
  if (!failedCommands.has(result)) {
    const { timedOut, passed, conflicts } = (result.value ?? {}) as Partial<MergedCheck & { timedOut: boolean }>
    failedCommands.set(result, hook === 'exec' ? timedOut === true : !passed || Boolean(conflicts?.length))
  }
  return failedCommands.get(result) === true
}

/** A refusal is not retried: it would only be refused again, and in a fork it lapses once the call is valid. */
export function isRetriable(outcome: RecordedOutcome): boolean {
  return hasFailed(outcome) && !('refused' in outcome.result)
}

/** The commands that failed after the last agent was asked for, in a run whose script then threw. */
export function fatalCommands(own: RecordedOutcome[], end: { errorCode?: string } | undefined): RecordedOutcome[] {
  if (end?.errorCode !== 'SCRIPT_ERROR') return []
  const causes = new Set(own.filter(({ hook }) => hook === 'agent').map(({ key }) => key.cause))
  return own
    .slice(own.findLastIndex(({ id }) => causes.has(id)) + 1)
    .filter(({ hook, result }) => hook === 'exec' && 'value' in result && (result.value as JsonObject).exitCode !== 0)
}

export function historyOf({ parent }: JournalHeader, records: readonly JournalRecord[]): RunHistory {
  const own = new Map<number, RecordedOutcome>()
  const inherited = new Map<number, RunHistory['inherited'][number]>()
  const begun = new Map<string, string>()
  const paid = new Map<string, Usage>()
  const touches = new Map<string, TouchRecord[]>()
  const begunInParent = [...(parent?.interrupted ?? [])]
  let [usage, workspace, lastId] = [parent?.usage ?? NO_USAGE, parent?.workspace, parent?.lastId ?? 0]

  for (const record of records) {
    const spent = spentBy(record)
    if (spent) usage = addUsage(usage, spent)
    if (record.type === 'inherited') inherited.set(record.id, record)
    else if (record.type === 'start') {
      begun.set(keyText(record.key), record.key.digest)
      const at = begunInParent.indexOf(record.key.digest)
      if (at >= 0) begunInParent.splice(at, 1)
    } else if (record.type === 'outcome') {
      begun.delete(keyText(record.key))
      touches.delete(keyText(record.key))
      own.set(record.id, record)
      lastId = Math.max(lastId, record.id)
    } else if ((record.type === 'stopped' || record.type === 'usage') && record.key && spent) {
      paid.set(keyText(record.key), addUsage(spent, paid.get(keyText(record.key)) ?? NO_USAGE))
    } else if (record.type === 'touch') {
      touches.set(keyText(record.key), [...(touches.get(keyText(record.key)) ?? []), record])
    } else if (record.type === 'reuse') {
      const original = inherited.get(record.id)
      if (original) own.set(record.id, { ...original, ...record })
      inherited.delete(record.id)
    } else if (record.type === 'workspace') {
      workspace = record.digest
      const unchanging = own.get(record.unchangedBy ?? 0)
      if (unchanging) own.set(unchanging.id, { ...unchanging, changed: false })
    }
  }
  const interrupted = [...begunInParent, ...begun.values()]
  const standing = withoutReopened(records)
  const branches = standing.flatMap(record => (record.type === 'branch' ? record.branch : []))
  return {
    own: [...own.values()],
    inherited: [...inherited.values()],
    interrupted,
    agents: unfinishedAgents(records),
    touches: [...touches.values()].flat(),
    outside: records.findLast(record => record.type === 'outside'),
    paid,
    branches,
    kept: standing.flatMap(record => (record.type === 'kept' ? record.kept : [])),
    sandbox: records.flatMap(record => (record.type === 'sandbox' ? record.note : [])),
    usage,
    workspace,
    lastId,
  }
}

/** What a fork does not take from its parent. */
export interface Redo {
  /** The ids of outcomes whose calls are made again. */
  retry: ReadonlySet<number>
  /** The digests of the calls whose unfinished agents begin afresh. */
  restart: ReadonlySet<string>
}

/** The records that a fork of this run begins with. */
export function recordsForFork(
  { parent }: JournalHeader,
  { own, inherited, agents, touches, outside, branches, kept, sandbox }: RunHistory,
  retryFailed: boolean,
  redo: Redo | undefined,
): JournalRecord[] {
  // A fork that died early, on a typo say, must not cost the next one what it had not yet reached. But once it has
  // changed the workspace itself, what its own parent saw there is out of date.
  const diverged = own.some(({ id, changed }) => changed && id > (parent?.lastId ?? 0))
  const answered = new Set(own.map(({ key }) => keyText(key)))
  const unreached = diverged ? [] : inherited.filter(({ key }) => !answered.has(keyText(key)))
  const outcomes = [...own, ...unreached].map((outcome): JournalRecord => ({
    ...outcome,
    type: 'inherited',
    ...(((retryFailed && isRetriable(outcome)) || redo?.retry.has(outcome.id)) && { retry: true }),
  }))
  // A fork may merge other branches, so it holds a finished one back only if it comes to the same failed check.
  const strays = branches.filter(({ finished }) => !finished)
  return [
    ...outcomes,
    ...[...agents, ...touches].filter(({ key }) => !redo?.restart.has(key.digest)),
    ...(outside ? [outside] : []),
    ...strays.map((branch): JournalRecord => ({ type: 'branch', branch })),
    ...kept.map((files): JournalRecord => ({ type: 'kept', kept: files })),
    ...sandbox.map((note): JournalRecord => ({ type: 'sandbox', note })),
  ]
}
