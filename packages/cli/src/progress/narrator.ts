import { describeRound } from '@rondo/loops/describe-round'
import type { RunEvent } from '@rondo/runs/events'
import {
  count,
  describeAnswer,
  describeQuestion,
  describeUsage,
  oneLine,
  type Usage,
  type WorkflowAgentEnd,
} from '@rondo/workflow'
import { fold, noteSoon, type Span, type Text } from '../terminal.ts'
import { widthOf } from '../width.ts'

const MAX_LABEL = 80
/** Shorter labels are padded to this on a terminal, so that what follows them lines up. */
const LABEL_COLUMN = 24
const MAX_REASON = 300
/** Of the agents in a phase that end alike and in quick succession. More would only scroll the log away. */
const AGENTS_NAMED = 10
const SUCCESSION_MS = 10_000
/** A terminal that is sent much more falls behind, and each write then holds up the run. */
const LOG_LINES_PER_SECOND = 1000
const MARKS: Record<WorkflowAgentEnd['outcome'], Span> = {
  completed: ['✓', 'green'],
  failed: ['✗', 'red'],
  cancelled: ['-', 'yellow'],
}

const ANSWERED = { person: 'Answer', model: "A model's answer", default: 'No answer, so the default' }

/** `1.5 s, 2,300 tokens`. */
export function describeSpend(ms: number, usage: Usage): string {
  return `${(ms / 1000).toFixed(1)} s, ${describeUsage(usage)}`
}

/** Turns the events of runs into the lines that stay on the screen. */
export class Narrator {
  readonly #brief: boolean
  readonly #asks: boolean
  readonly #streaks = new Map<string, { nth: number; at: number }>()
  /** The children at work, by their ids. */
  readonly #running = new Map<string, { since: number; tools: Set<string> }>()
  #second = { endsAt: 0, lines: 0 }
  #skipped = 0

  /**
   * @param brief leaves out what a panel shows, and what comes too fast to read.
   * @param options.asks leaves out questions, which the person is asked anyway.
   */
  constructor(brief: boolean, { asks = false } = {}) {
    this.#asks = asks
    this.#brief = brief
  }

  tell(event: RunEvent): void {
    switch (event.type) {
      case 'notice':
        this.write([[`  ! ${fold(event.text, process.stderr, 4)}`, 'yellow']])
        break
      case 'phase':
      case 'log':
        if (this.#flooded()) this.#skipped++
        else if (event.type === 'log') this.write(event.text.replace(/^/gm, '  '))
        else this.write([[oneLine(event.text, MAX_LABEL), 'bold']])
        break
      case 'agent-start':
        this.#running.set(event.childId, { since: event.at, tools: new Set() })
        if (!this.#brief) this.write(`  → ${oneLine(event.label, MAX_LABEL)}`)
        break
      case 'tool':
        // A child's tools are named when it ends. An agent that is no child, as a goal's is, works in plain view.
        if (!this.#running.get(event.childId)?.tools.add(event.name)) this.write(`  · ${event.name} ${event.input}`)
        break
      case 'agent-end':
        this.#agentEnded(event, event.at)
        break
      case 'round':
        this.write(describeRound(event).join('\n'))
        break
      case 'message':
        this.write([
          [
            `  > ${event.from === 'person' ? 'Message' : "A model's message"}: ${oneLine(event.text, MAX_REASON)}`,
            'cyan',
          ],
        ])
        break
      case 'read':
        this.write([[`  > Read by ${oneLine(event.by, MAX_LABEL)}`, 'dim']])
        break
      case 'question':
        if (this.#asks) break
        this.write([[`  ? ${describeQuestion(event).join('\n').replaceAll('\n', '\n    ')}`, 'bold']])
        this.write([[`    rondo say ${event.runId} --question ${event.id} 'YOUR ANSWER'`, 'dim']])
        break
      case 'answer':
        this.write([[`  > ${ANSWERED[event.from]}: ${describeAnswer(event.value)}`, 'cyan']])
        break
      case 'end':
        this.#reportSkipped()
        break
      default:
    }
  }

  #agentEnded({ childId, label, outcome, reason, usage, phase }: WorkflowAgentEnd, at: number): void {
    const { since, tools = [] } = this.#running.get(childId) ?? {}
    this.#running.delete(childId)
    // The closing summary lists those that were stopped with their run.
    if (this.#brief && outcome === 'cancelled' && reason === undefined) return
    const nth = this.#brief ? this.#placeInStreak(`${outcome} ${phase ?? ''}`) : 1
    if (nth === AGENTS_NAMED + 1) this.write(['  ', MARKS[outcome], [' and more, which are only counted', 'dim']])
    if (nth > AGENTS_NAMED) return
    const facts = [[...tools].join(', '), since ? describeSpend(at - since, usage) : describeUsage(usage)]
      .filter(Boolean)
      .join('; ')
    const name = oneLine(label, MAX_LABEL)
    const gap = this.#brief ? ' '.repeat(Math.max(0, LABEL_COLUMN - widthOf(name))) : ''
    const cause = oneLine(reason ?? outcome, MAX_REASON)
    const why = this.#brief ? `\n    ${fold(cause, process.stderr, 4)}` : `: ${cause}`
    this.write(['  ', MARKS[outcome], ` ${name}${gap}  `, [`[${facts}]`, 'dim'], outcome === 'completed' ? '' : why])
  }

  write(text: Text): void {
    this.#reportSkipped()
    noteSoon(text)
  }

  #reportSkipped(): void {
    if (this.#skipped > 0) noteSoon([[`  … ${count(this.#skipped, 'log line')} came too fast to show`, 'dim']])
    this.#skipped = 0
  }

  #placeInStreak(key: string): number {
    const [last, at] = [this.#streaks.get(key), performance.now()]
    const nth = last && at - last.at < SUCCESSION_MS ? last.nth + 1 : 1
    this.#streaks.set(key, { nth, at })
    return nth
  }

  #flooded(): boolean {
    if (!this.#brief) return false
    const now = performance.now()
    if (now >= this.#second.endsAt) this.#second = { endsAt: now + 1000, lines: 0 }
    return ++this.#second.lines > LOG_LINES_PER_SECOND
  }
}
