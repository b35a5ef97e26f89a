import type { Agent } from '@deepseek-ai/dsh-agent'
import { ANSWER_TOOL, type Objection, reviewAnswers, reviewTurns } from '@rondo/dsh-host/answers'
import type { LastWords } from '@rondo/dsh-host/whole-answers'
import { type ChildOutcome, failed } from './child-spec.ts'

const MAX_ATTEMPTS = 5

export const NO_PROSE = `Now call ${ANSWER_TOOL} with the result of the task.`

export const askToCorrect = (violation: string): string =>
  `Answer not accepted: ${violation}. Call ${ANSWER_TOOL} again with it corrected.`

/** How a child ends that has given this many invalid answers, or undefined if it may try again. */
export function outOfAttempts(attempts: number, violation: string): ChildOutcome | undefined {
  if (attempts < MAX_ATTEMPTS) return undefined
  return failed('INVALID_ANSWER', `no valid structured answer in ${MAX_ATTEMPTS} attempts; last: ${violation}`)
}

/**
 * Sends an invalid answer, or one in prose, back to the child that gave it. Left alone, dsh would fail the child for
 * prose, and let it try a bad value for ever.
 * @param check says what is wrong with an answer.
 * @param reject hears each violation, and ends the child when its attempts are used up.
 * @param verify is asked of a valid answer, and gives what to tell the child if its work does not count yet.
 */
export function correctAnswers(
  child: Agent,
  check: (answer: unknown) => string | undefined,
  reject: (violation: string) => void,
  verify?: () => Objection,
): void {
  function object(violation: string, advice: string): string {
    reject(violation)
    return advice
  }
  const answered = reviewAnswers(child, answer => {
    const violation = check(answer)
    return violation ? object(violation, askToCorrect(violation)) : verify?.()
  })
  reviewTurns(child, () => (answered() ? undefined : object('the answer was given in prose', NO_PROSE)))
}

const MAX_BLANK_ANSWERS = 3
/** An answer this short, straight after a message this long, most likely only signs that off. */
const SIGN_OFF = { chars: 100, afterChars: 500 }

const NO_TEXT = 'Your last message had no text, and it is all that your caller gets. Write your answer now.'
const ONLY_THE_LAST =
  'Your caller gets only your last message, and not the longer one before it. If your result is in that one, write it ' +
  'again in full now. If your last message is just what was asked for, send it again unchanged.'

/** Sends back an answer in prose that is blank, or that leaves the result in an earlier message. */
export class ProseReview {
  readonly #end: (outcome: ChildOutcome) => void
  #blanks = 0
  #reminded = false

  constructor(end: (outcome: ChildOutcome) => void) {
    this.#end = end
  }

  /** @param mayGoOn is false if the child may make no further request, so that a short answer is better than none. */
  object({ text, before }: LastWords, mayGoOn: boolean): string | undefined {
    if (!text.trim()) {
      if (++this.#blanks >= MAX_BLANK_ANSWERS)
        this.#end(failed('EMPTY_ANSWER', `its answer had no text, ${MAX_BLANK_ANSWERS} times`))
      return NO_TEXT
    }
    if (this.#reminded || !mayGoOn || text.length > SIGN_OFF.chars || before.length < SIGN_OFF.afterChars)
      return undefined
    this.#reminded = true
    return ONLY_THE_LAST
  }
}
