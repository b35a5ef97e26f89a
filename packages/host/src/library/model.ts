// A function as the model, so that a script can be tested with real tools and no key.
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ModelReply, ModelRequest } from '@rondo/dsh-host/standalone/function-adapter'
import { describeThrown, isPlainObject } from '@rondo/workflow/portable'

/** What `callTool()` and `outage()` give. No JSON has this key, so an answer cannot be taken for one. */
export interface ModelAction {
  readonly [ACTION]: ModelReply
}

const ACTION: unique symbol = Symbol.for('rondo.model-action')

/** Text ends the agent's turn. An object is its answer to `request.schema`. An `Error` is as good as a throw. */
export type ModelAnswer = string | object | ModelAction

/** Is called for each request of each agent. A throw fails that agent at once, and is listed in the run's `failures`. */
export type ModelFunction = (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>

/** Has the agent run a real tool, such as `bash` or `write`. The next request has the result in `toolResults`. */
export const callTool = (tool: string, input: object = {}): ModelAction => ({ [ACTION]: { tool, input } })

/** Stands for a provider that is down. The run stops as `PROVIDER_UNAVAILABLE`, blames no agent, and can be resumed. */
export const outage = (message = 'The model function asked for an outage.'): ModelAction => ({
  [ACTION]: { failure: { code: 'MODEL_FUNCTION_OUTAGE', message } },
})

/** Calls `model`, and never rejects. @param answerTool the tool through which an agent hands in an object. */
export async function askFunction(
  model: ModelFunction,
  request: ModelRequest,
  answerTool: string,
): Promise<ModelReply> {
  const { signal } = request
  const aborted = Promise.withResolvers<unknown>()
  signal.addEventListener('abort', aborted.resolve)
  try {
    // Without this, a function that never finishes its task could keep timers from running, a test's own included.
    await nextTurn(undefined, { signal })
    const answer: unknown = await Promise.race([model(request), aborted.promise])
    signal.throwIfAborted()
    if (answer instanceof Error) throw answer
    if (typeof answer === 'string') return { text: answer }
    if (!isPlainObject(answer)) {
      const what = Array.isArray(answer) ? 'an array' : describeThrown(answer)
      throw new Error(`It gave ${what}. Give text, an object for a schema, callTool() or outage().`)
    }
    const action = (answer as Partial<ModelAction>)[ACTION]
    if (!action && !request.schema) throw new Error('It gave an object, but this agent has no schema. Give text.')
    // The copy is what a real model could have sent, and making it fails here for what is not JSON.
    return JSON.parse(JSON.stringify(action ?? { tool: answerTool, input: answer })) as ModelReply
  } catch (error) {
    const action = (error as Partial<ModelAction> | undefined)?.[ACTION]
    return action ?? { failure: { code: 'MODEL_FUNCTION', message: describeThrown(error) || 'It threw.' } }
  } finally {
    signal.removeEventListener('abort', aborted.resolve)
  }
}
