import { setTimeout as sleep } from 'node:timers/promises'
import { count, type Narration, oneLine, type RunProgress } from '@rondo/workflow'
import type { CallDetails, NarrationCursor, RunDetails, RunStore } from '@rondo/runs/journal/store'
import { note } from '../terminal.ts'
import { type Board, boardOf } from './board.ts'
import { briefId, display, LIVE } from './display.ts'
import { type Ended, Narrator } from './narrator.ts'

const POLL_MS = 200
const EARLIER_LINES = 20
/** Reading a long journal again takes at most one part in this many of the time. */
const READ_SHARE = 20

/**
 * Shows a run that another process holds, as that process does, until it ends or `signal` aborts.
 * Gives the run as it was last seen. It only reads, so nothing that happens here can harm the run.
 */
export async function follow(store: RunStore, first: RunDetails, signal: AbortSignal): Promise<RunDetails> {
  if (first.summary.status !== 'running') return first
  const { header, openedAt } = first
  const { runId, meta } = header
  note(`Following ${oneLine(meta.name, 80)} (run ${briefId(runId)}). Ctrl-C leaves it running.`)
  const narrator = new Narrator(LIVE)
  let progress: RunProgress | undefined
  let run = first
  const hide = display(() => boardOf(meta, openedAt, progress, commandsOf(run)))
  let cursor: NarrationCursor | undefined
  const read = store.follow(runId)
  let readAt = 0
  // The verifier brings dsh with it, which a workflow can be followed without.
  const loop = header.kind === 'ralph' ? await import('./rounds.ts') : undefined

  try {
    for (let earlier = EARLIER_LINES; run.summary.status === 'running' && !signal.aborted; earlier = Infinity) {
      if (earlier === Infinity) await sleep(POLL_MS)
      const latest = store.progress(runId)
      const [before, start] = [run, performance.now()]
      if (start >= readAt) {
        run = read()
        readAt = start + (performance.now() - start) * READ_SHARE
      }
      const narration = await store.narration(runId, cursor)
      cursor = narration.cursor
      const left = narration.lines.length - earlier
      if (left > 0) narrator.write([[`  … ${count(left, 'earlier line')}`, 'dim']])
      const news: (Narration | (Ended & { at: number }))[] = [
        ...(run === before ? [] : endsSince(before, run)),
        ...narration.lines.slice(-earlier),
      ]
      for (const item of news.sort((a, b) => a.at - b.at)) {
        if ('kind' in item) narrator.say(item)
        else narrator.ended(item)
      }
      if (run !== before) for (const report of loop?.reportsSince(before, run) ?? []) narrator.write(report)
      // The panel is never ahead of the log.
      progress = latest
    }
    narrator.write('')
    return run
  } finally {
    narrator.settle()
    hide()
  }
}

/** A holder's hook is where Ralph runs its checks. */
function commandsOf({ calls }: RunDetails): Board['commands'] {
  return calls.flatMap(({ hook, state, label, prompt = label, startedAt = 0 }) =>
    state === 'running' && (hook === 'exec' || hook === 'host') ? { label: prompt, startedAt } : [],
  )
}

/** A call keeps its place in a run's list. */
function endsSince(before: RunDetails, now: RunDetails): (Ended & { at: number })[] {
  return now.calls.flatMap((call, index) => {
    const { hook, reused, label, phase, usage, startedAt = 0, endedAt } = call
    if (hook !== 'agent' || reused || endedAt === undefined || endedAt === before.calls[index]?.endedAt) return []
    return { label, phase, usage, at: endedAt, ms: endedAt - startedAt, ...outcomeOf(call) }
  })
}

function outcomeOf({ result }: CallDetails): Pick<Ended, 'outcome' | 'reason'> {
  if (!result) return { outcome: 'cancelled' }
  if ('value' in result) return { outcome: 'completed' }
  return { outcome: 'failed', reason: 'failure' in result ? result.failure.reason : result.error.message }
}
