import type { Agent } from '@deepseek-ai/dsh-agent'
import { ANSWER_TOOL, type Objection, reviewAnswers, reviewTurns } from '@rondo/dsh-host/answers'

const MAX_ATTEMPTS = 5

/** Counts one child's bad answers. The function takes each violation, and gives why the child fails once it does. */
export function countBadAnswers(): (violation: string) => string | undefined {
  let attempts = 0
  return violation =>
    ++attempts < MAX_ATTEMPTS ? undefined : `no valid structured answer in ${MAX_ATTEMPTS} attempts; last: ${violation}`
}

/**
 * Sends an invalid answer, or one in prose, back to the child that gave it. Left alone, dsh would fail the child for
 * prose, and let it try a bad value for ever.
 * @param check says what is wrong with an answer.
 * @param giveUp hears the last violation when the attempts are used up, and ends the child.
 * @param verify is asked of a valid answer, and gives what to tell the child if its work does not count yet.
 */
export function correctAnswers(
  child: Agent,
  check: (answer: unknown) => string | undefined,
  giveUp: (reason: string) => void,
  verify?: () => Objection,
): void {
  const countBad = countBadAnswers()
  function object(violation: string, advice: string): string {
    const reason = countBad(violation)
    if (reason) giveUp(reason)
    return advice
  }
  const answered = reviewAnswers(child, answer => {
    const violation = check(answer)
    if (!violation) return verify?.()
    return object(violation, `Answer not accepted: ${violation}. Call ${ANSWER_TOOL} again with it corrected.`)
  })
  const noProse = `A program reads your answer and cannot use prose. Give it by calling ${ANSWER_TOOL}.`
  reviewTurns(child, () => (answered() ? undefined : object('the answer was given in prose', noProse)))
}
