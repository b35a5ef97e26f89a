import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-questions'
import { type Asker, describeQuestion, type WorkflowStartRequest } from '@rondo/workflow'

export const SPEND = 'spend'
export const YES = 'Go on'
export const NO = 'Stop'

const TYPED_YES = /^(y|yes|ok|go on)[.!]?$/i

/** dsh's ways of saying that there is nobody to ask. Any other rejection is a person closing the question. */
const UNATTENDED = ['NO_PROVIDER', 'DELEGATED_CALLER', 'CALLER_NOT_LIVE']

/** A run's `confirm`, which asks the person who is talking to `agent`. */
export function askToSpend(agent: Agent): WorkflowStartRequest['confirm'] {
  const service = agent.ctx.get('userQuestions')
  if (!service) return undefined
  return async (question, signal) => {
    const options = [{ label: YES }, { label: NO, description: 'Finished work is kept.' }]
    try {
      const { answers } = await service.ask({ agent, signal, questions: [{ id: SPEND, question, options }] })
      // dsh's page also has a field to type in.
      return TYPED_YES.test(answers[0]?.custom?.trim() || (answers[0]?.selected[0] ?? ''))
    } catch (error) {
      return UNATTENDED.includes((error as { code: string }).code) ? undefined : false
    }
  }
}

/** A run's `ask`, which asks the person who is talking to `agent`. Skipping or closing the question leaves it open. */
export function askInSession(agent: Agent): Asker | undefined {
  const service = agent.ctx.get('userQuestions')
  if (!service) return undefined
  return async (asked, { signal, problem }) => {
    const { id, text: question, schema, choices = schema?.type === 'boolean' ? ['Yes', 'No'] : undefined } = asked
    const terms = describeQuestion({ ...asked, choices: undefined }).slice(1)
    const detail = [problem && `That is no answer: ${problem}.`, ...terms]
      .map(line => line?.trim())
      .filter(Boolean)
      .join(' ')
    const form = {
      id,
      question,
      ...(detail && { detail }),
      ...(choices && { options: choices.map(label => ({ label })) }),
    }
    const { answers = [] } = await service
      .ask({ agent, signal, questions: [form] })
      .catch(() => ({ answers: undefined }))
    return answers[0]?.custom?.trim() || answers[0]?.selected[0]
  }
}
