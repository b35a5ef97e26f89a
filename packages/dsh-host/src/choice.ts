import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-questions'

/** Asks the person who is talking to `agent`. Gives the index of their option, or undefined if there is no answer. */
export async function askToChoose(
  agent: Agent,
  question: string,
  options: { label: string; description: string }[],
  signal: AbortSignal | undefined,
): Promise<number | undefined> {
  const asking = agent.ctx
    .get('userQuestions')
    ?.ask({ agent, signal, questions: [{ id: 'choice', question, options }] })
  const selected = (await asking?.catch(() => undefined))?.answers[0]?.selected[0]
  const index = options.findIndex(({ label }) => label === selected)
  return index < 0 ? undefined : index
}
