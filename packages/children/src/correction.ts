import type { Agent } from '@deepseek-ai/dsh-agent'
import { ANSWER_TOOL, type Objection, reviewAnswers, reviewTurns } from '@rondo/dsh-host/answers'
import { type ChildOutcome, failed } from './child-spec.ts'

const MAX_ATTEMPTS = 5

export const NO_PROSE = `A program reads your answer and cannot use prose. Give it by calling ${ANSWER_TOOL}.`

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
