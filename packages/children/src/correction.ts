import type { Agent } from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-tools'
import { ANSWER_TOOL } from '@rondo/dsh-host/answers'

const MAX_ATTEMPTS = 5

type Verify = () => Promise<string | undefined>

/** Counts one child's bad answers. The function takes each violation, and gives why the child fails once it does. */
export function countBadAnswers(): (violation: string) => string | undefined {
  let attempts = 0
  return violation =>
    ++attempts < MAX_ATTEMPTS ? undefined : `no valid structured answer in ${MAX_ATTEMPTS} attempts; last: ${violation}`
}

/**
 * Sends an invalid answer, or one in prose, back to the child that gave it. Left alone, dsh would fail the child for
 * prose, and let it try a bad value for ever. The listeners go with the child.
 * @param check says what is wrong with an answer.
 * @param giveUp hears the last violation when the attempts are used up.
 * @param verify is asked of a valid answer, and gives what to tell the child if its work does not count yet.
 */
export function correctAnswers(
  child: Agent,
  check: (answer: unknown) => string | undefined,
  giveUp: (reason: string) => void,
  verify?: Verify,
): void {
  const countBad = countBadAnswers()
  let accepted = false

  function mayRetry(violation: string): boolean {
    const reason = countBad(violation)
    if (reason) giveUp(reason)
    return !reason
  }

  child.ctx.on('tools/pre-execute', async (call, next) => {
    if (call.agent !== child || call.name !== ANSWER_TOOL || accepted) return next()
    const violation = check(call.arguments)
    if (!violation) {
      // Once dsh has recorded an answer it lets the child call no other tool, so this cannot wait for the turn's end.
      const reason = await verify?.()
      return reason ? { kind: 'deny', reason } : next()
    }
    mayRetry(violation)
    return { kind: 'deny', reason: `Answer not accepted: ${violation}. Call ${ANSWER_TOOL} again with it corrected.` }
  })

  child.ctx.on('tools/result', (call, result) => {
    if (call.agent === child && call.name === ANSWER_TOOL && !result.isError) accepted = true
    return undefined
  })

  child.ctx.on('agent/turn-stopping', ({ agent }) => {
    if (agent !== child || accepted || ranOutOfTokens(child) || !mayRetry('the answer was given in prose')) return
    steer(child, `A program reads your answer and cannot use prose. Give it by calling ${ANSWER_TOOL}.`)
  })
}

/** Keeps a child that answers in text at work for as long as `verify` has something to tell it. */
export function verifyTurns(child: Agent, verify: Verify): void {
  child.ctx.on('agent/turn-stopping', async ({ agent, signal }) => {
    if (agent !== child || ranOutOfTokens(child)) return
    const text = await verify()
    if (text && !signal.aborted) steer(child, text)
  })
}

function steer(child: Agent, text: string): void {
  child.steer(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: 'rondo' } }))
}

/** dsh ends such a turn as `max-tokens` whatever follows, so another attempt would be paid for and thrown away. */
function ranOutOfTokens(child: Agent): boolean {
  const last = child.session.events.findLast(event => event.type === 'assistant/chunk')?.data.chunk
  return last?.type === 'finish' && last.reason.kind === 'max-tokens'
}
