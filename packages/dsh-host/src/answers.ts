// Lets an agent's owner refuse its answer. The listeners go with the agent.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-tools'
import type { JsonObject } from '@rondo/workflow'
import { askToGoOn } from './whole-answers.ts'

/** The tool by which dsh has a child hand in a structured answer. check-dsh.ts looks for the name. */
export const ANSWER_TOOL = 'structured_output'

/** What to tell the agent, or undefined to let it be. */
export type Objection = string | undefined | Promise<string | undefined>

const schemas = new WeakMap<Agent, JsonObject>()

/** Names the whole schema of a child's answer, by which its values are decoded. The tool has only what dsh can express. */
export const declareAnswerSchema = (child: Agent, schema: JsonObject): void => void schemas.set(child, schema)

export function answerSchemaOf(root: Context, id: SessionId | undefined): JsonObject | undefined {
  const child = id && root.get('agents')?.get(id)
  return child ? schemas.get(child) : undefined
}

/**
 * Shows `object` each structured answer before dsh records it, after which the child can call no other tool.
 * @returns whether an answer has been recorded.
 */
export function reviewAnswers(child: Agent, object: (answer: unknown) => Objection): () => boolean {
  let recorded = false
  child.ctx.on('tools/pre-execute', async (call, next) => {
    const reason = call.agent === child && call.name === ANSWER_TOOL && !recorded && (await object(call.arguments))
    return reason ? { kind: 'deny', reason } : next()
  })
  child.ctx.on('tools/result', (call, result) => {
    if (call.agent === child && call.name === ANSWER_TOOL && !result.isError) recorded = true
    return undefined
  })
  return () => recorded
}

/** Keeps a child's turn going for as long as `object` has something to tell it. Half an answer is not shown to it. */
export function reviewTurns(child: Agent, object: () => Objection): void {
  child.ctx.on('agent/turn-stopping', async ({ agent, signal }) => {
    const text = agent === child && !askToGoOn(child.session.events) && (await object())
    if (!text || signal.aborted) return
    child.steer(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: 'rondo' } }))
  })
}
