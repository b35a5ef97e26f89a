// A script's questions. Each is answered by the journal, the holder's `ask`, the run's inbox or its default.
import { hash, randomUUID } from 'node:crypto'
import { answerCheck, readAnswer } from '@rondo/children/answers'
import {
  type Answer,
  type Asker,
  describeThrown,
  duration,
  type Fault,
  type Json,
  MAX_TIMER_MS,
  oneLine,
  type Question,
  type Talk,
  type TalkRecord,
} from '@rondo/workflow'
import type { AskArguments } from './call-arguments.ts'

/** A program that gives the same wrong answer each time would be asked for ever. */
const MAX_WRONG_ANSWERS = 20

interface Setup {
  ask: Asker | undefined
  /** Absent if the run is not journaled. */
  talk: Talk | undefined
  record: (record: TalkRecord) => void
  /** Is called when nobody is left to answer a question that has no default. */
  unattended: () => void
}

interface Open {
  question: Question
  resolve: (value: Json) => void
  /** Why nobody is expected to answer it, once that is so. The inbox still can, until the run stops. */
  unattended?: string
}

export class Questions {
  /** How often the script has asked each question, by its hash. */
  readonly #asked = new Map<string, number>()
  readonly #open = new Map<string, Open>()
  readonly #setup: Setup

  constructor(setup: Setup) {
    this.#setup = setup
  }

  /** Must see every call of `ask()`, in the order that the script made them. */
  identify({ text, choices, schema }: AskArguments): string {
    const digest = hash('sha256', JSON.stringify([text, choices, schema])).slice(0, 12)
    const nth = (this.#asked.get(digest) ?? 0) + 1
    this.#asked.set(digest, nth)
    return `${digest}-${nth}`
  }

  /** Gives the answer. It never settles if there is none, and `signal` must abort when the call is over. */
  ask(id: string, asked: AskArguments, signal: AbortSignal): Promise<Json> {
    const known = this.#setup.talk?.answers.get(id)
    if (known && (known.from === 'default' || !answerCheck(asked)(known.value))) return Promise.resolve(known.value)
    const { text, choices, schema, default: fallback, timeoutMs } = asked
    const at = Date.now()
    const question = { id, at, text, choices, schema, default: fallback, until: timeoutMs && at + timeoutMs }
    const { promise, resolve, reject } = Promise.withResolvers<Json>()
    const open: Open = { question, resolve }
    this.#open.set(id, open)
    // The timer also keeps the process alive, which nothing else does while a run only waits.
    const waited = timeoutMs ?? MAX_TIMER_MS
    const timer = setTimeout(() => this.#giveUp(open, `No answer came in ${duration(waited)}`), waited)
    signal.addEventListener('abort', () => {
      clearTimeout(timer)
      this.#open.delete(id)
      reject(signal.reason)
    })
    this.#setup.record({ type: 'question', ...question })
    void this.#put(open, signal)
    return promise
  }

  /** Takes an answer that the journal has from the inbox. One that does not fit opens its question again. */
  hear({ question: id, value }: Answer): void {
    const open = this.#open.get(id)
    if (!open) return
    if (answerCheck(open.question)(value)) this.#setup.record({ type: 'question', ...open.question })
    else this.#close(open, value)
  }

  /** Why the run has to stop, if the `pending` calls of its script are all questions that nobody will answer. */
  stop(pending: number): Fault | undefined {
    const [first] = this.#open.values()
    if (!first || pending !== this.#open.size || [...this.#open.values()].some(open => !open.unattended)) return
    const others = pending > 1 ? `, and ${pending - 1} more` : ''
    const message = `The script asks "${oneLine(first.question.text, 1000)}"${others}. ${first.unattended}.`
    return { code: 'ANSWER_NEEDED', message }
  }

  async #put(open: Open, signal: AbortSignal): Promise<void> {
    try {
      const answer = await this.#askPerson(open, signal)
      if ('value' in answer) this.#answer(open, answer.value, 'person')
      else this.#giveUp(open, answer.problem)
    } catch (error) {
      this.#giveUp(open, `It could not be asked: ${describeThrown(error)}`)
    }
  }

  async #askPerson({ question }: Open, signal: AbortSignal): Promise<ReturnType<typeof readAnswer>> {
    let problem: string | undefined
    for (let wrong = 0; wrong < MAX_WRONG_ANSWERS; wrong++) {
      const given = await this.#setup.ask?.(structuredClone(question), { signal, problem })
      if (given === undefined) return { problem: 'Nobody is there to answer' }
      const answer = readAnswer(question, given)
      if ('value' in answer) return answer
      problem = answer.problem
    }
    return { problem: `No answer that was given fits: ${problem}` }
  }

  #giveUp(open: Open, why: string): void {
    const { id, default: fallback } = open.question
    if (fallback !== undefined) this.#answer(open, fallback, 'default')
    else if (this.#open.has(id)) {
      open.unattended ??= why
      this.#setup.unattended()
    }
  }

  #answer(open: Open, value: Json, from: Answer['from']): void {
    const { id: question } = open.question
    if (!this.#open.has(question)) return
    this.#setup.record({ type: 'answer', id: randomUUID(), at: Date.now(), question, from, value })
    this.#close(open, value)
  }

  #close({ question, resolve }: Open, value: Json): void {
    this.#open.delete(question.id)
    resolve(value)
  }
}
