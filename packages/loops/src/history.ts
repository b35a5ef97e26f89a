// What a loop remembers of its earlier rounds, in a bounded text.
import { count, oneLine, type Round } from '@rondo/workflow'
import { describeMoment } from './describe-round.ts'

const DEAD_END_CHARS = { most: 300, least: 120 }
const SUMMARY_CHARS = { most: 240, least: 80 }
/** Workers are asked for the first of these, and do not always oblige. */
const GAVE_UP =
  /\bdead.?end\b|\b(does|did|will|would|can)( not|n['’]t|not) (work|help)|\bwon['’]t work|\bgave up\b|\babandoned\b|\bapproach\b.*\bfail/i

export const ASK_FOR_DEAD_ENDS = 'For each approach that you tried and gave up, write "Dead end: <what, and why>"'

function deadEndsOf({ summary, handoff, wentBack }: Round, rounds: readonly Round[], at: number): string[] {
  const texts = [summary, ...(handoff?.evidence ?? []), ...(handoff?.nextSteps ?? [])]
  const said = texts
    .flatMap(text => text.split('\n'))
    .flatMap(line => {
      const marked = /\bdead.?end:\s*(\S.*)/i.exec(line)?.[1]
      return marked ?? line.split(/(?<=[.!?])\s+/).filter(sentence => GAVE_UP.test(sentence))
    })
  const cause = wentBack && rounds.slice(0, at).findLast(({ broke }) => broke)
  return cause ? [`Taken back, since it broke a check: round ${cause.round}'s "${cause.summary}"`, ...said] : said
}

function resultOf({ outcome, note = '', broke, wentBack }: Round): string {
  if (wentBack) return `then taken back to ${describeMoment(wentBack.round)}`
  if (broke) return 'broke a check'
  return outcome === 'continued' ? '' : `${outcome}: ${oneLine(note, 120)}`
}

/** The lines get shorter as they get more. When that is not enough, the oldest are left out. */
function fitLines(heading: string, lines: [number, string][], room: number, chars: typeof SUMMARY_CHARS): string {
  if (lines.length === 0) return ''
  const each = Math.max(chars.least, Math.min(chars.most, Math.floor(room / lines.length) - 10))
  const kept: string[] = []
  let left = room
  for (const [round, text] of lines.toReversed()) {
    const line = `- ${round}: ${oneLine(text, each)}`
    if ((left -= line.length + 1) < 0) break
    kept.unshift(line)
  }
  const omitted = lines.length - kept.length
  return [heading, ...(omitted > 0 ? [`- (${count(omitted, 'older line')} left out)`] : []), ...kept].join('\n')
}

/**
 * The dead ends of all rounds, which have the first call on the room, and a line for each round. Empty if there are none.
 * @param shown a round whose report the reader has already.
 */
export function tellHistory(rounds: readonly Round[], room: number, shown?: Round): string {
  const ends = rounds.flatMap((round, at) => deadEndsOf(round, rounds, at).map(text => [text, round.round] as const))
  const unique = [...new Map(ends)].map(([text, round]): [number, string] => [round, text])
  const deadEnds = fitLines(
    'Dead ends, by round. Do not try them again as they were:',
    unique,
    room * 0.7,
    DEAD_END_CHARS,
  )
  const lines = rounds
    .filter(round => round !== shown && round.outcome !== 'interrupted')
    .map((round): [number, string] => {
      const result = resultOf(round)
      return [round.round, result ? `(${result}) ${round.summary}` : round.summary]
    })
  const earlier = fitLines("Earlier rounds, in their workers' words:", lines, room - deadEnds.length, SUMMARY_CHARS)
  return [deadEnds, earlier].filter(Boolean).join('\n\n')
}
