// The rounds of a loop. Ralph's are its script's calls, and a goal's are the states in its journal.
import type { GoalTerms } from '@rondo/goal-round-driver'
import type { Opening, Report, Review } from '@rondo/tool-ralph'
import {
  describeCompletion,
  explainBaseline,
  explainRejection,
  rejection,
  type Round,
  verifiers,
} from '@rondo/loops'
import { isPlainObject, type Json, totalTokens } from '@rondo/workflow'
import type { CallDetails, RunDetails } from '@rondo/runs/journal/store'
import type { RoundView } from './api.ts'
import { reasonOf } from './views.ts'

/** Oldest first. Empty for a run that is no loop. */
export function roundsOf({ header: { kind }, calls, states }: RunDetails): RoundView[] {
  return kind === 'ralph' ? ralphRounds(calls) : kind === 'goal' ? states.flatMap(goalRound) : []
}

const valueOf = ({ result }: CallDetails): unknown => (result && 'value' in result ? result.value : undefined)

const baseline = (findings = ''): RoundView[] => (findings ? [{ round: 0, outcome: 'continued', findings }] : [])

/** The script asks the host once before any round, and then once after each worker. */
function ralphRounds(calls: CallDetails[]): RoundView[] {
  const opening = calls[0] && (valueOf(calls[0]) as Opening | undefined)
  const workers = calls.flatMap((worker, index) => (worker.hook === 'agent' ? { worker, index } : []))
  const rounds = workers.map(({ worker, index }, n): RoundView => {
    const after = calls[index + 1]
    const report = valueOf(worker) as Report | undefined
    const review = after && (valueOf(after) as Review | undefined)
    const tokens = totalTokens(worker.usage) + totalTokens(after?.usage ?? {})
    const standing = report && review ? reviewed(report, review) : unreviewed(after ?? worker)
    return { round: n + 1, call: index, tokens, summary: report?.summary, handoff: report, ...standing }
  })
  return [...baseline(opening?.findings), ...rounds]
}

type Standing = Pick<RoundView, 'outcome' | 'note' | 'findings'>

function reviewed({ status }: Report, { verifiedBy, rejected, stall }: Review): Standing {
  if (rejected) return { outcome: 'rejected', note: rejected.reason, findings: rejected.findings }
  if (status === 'complete') return { outcome: 'accepted', note: describeCompletion(verifiedBy) }
  return status === 'blocked' || stall ? { outcome: 'blocked', note: stall } : { outcome: 'continued' }
}

function unreviewed(call: CallDetails): Standing {
  if (call.state === 'failed') return { outcome: 'failed', note: reasonOf(call) }
  return { outcome: call.state === 'running' ? 'running' : 'interrupted' }
}

function goalRound(state: Json): RoundView[] {
  if (!isPlainObject(state)) return []
  if (state.terms) return baseline(explainBaseline((state.terms as unknown as Required<GoalTerms>).baseline.checks))
  const { round, summary, changed, verdict, usage } = state as unknown as Round
  const view = { round, summary, changed, tokens: totalTokens(usage) }
  if (!verdict) return [{ ...view, outcome: 'continued' }]
  const note = rejection(verdict)
  return note === undefined
    ? [{ ...view, outcome: 'accepted', note: describeCompletion(verifiers(verdict)) }]
    : [{ ...view, outcome: 'rejected', note, findings: explainRejection(verdict, round) }]
}
