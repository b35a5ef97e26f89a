// Each provider's wire format, served on loopback to dsh's own adapters and the providers' client libraries.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { startLeanHost } from '@rondo/testkit'
import { onTestFinished } from 'vitest'
import { ChildLauncher, compileAnswerSchema } from '../src/index.ts'

export const sse = (...events) =>
  events.map(e => `${e.type ? `event: ${e.type}\n` : ''}data: ${e.length ? e : JSON.stringify(e)}\n\n`).join('')

export const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] })

// A format gives the events of an answer: `text`, or a `call` of [name, arguments as text], and how it ends, which is
// `whole`, `limit` or `none`.
const chat = ({ text: content, reasoning, call, ends = 'whole' }) => [
  ...(reasoning ? [chunk({ reasoning_content: reasoning })] : []),
  chunk({ content, tool_calls: call && [{ index: 0, id: 'c1', function: { name: call[0], arguments: call[1] } }] }),
  ...(ends === 'none' ? [] : [chunk({}, ends === 'limit' ? 'length' : call ? 'tool_calls' : 'stop')]),
  '[DONE]',
]

const claude = ({ text, reasoning, call, ends = 'whole' }) => {
  const [content_block, delta] = call
    ? [
        { type: 'tool_use', id: 'c1', name: call[0], input: {} },
        { type: 'input_json_delta', partial_json: call[1] },
      ]
    : reasoning
      ? [
          { type: 'thinking', thinking: '' },
          { type: 'thinking_delta', thinking: reasoning },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text },
        ]
  const stop_reason = ends === 'limit' ? 'max_tokens' : call ? 'tool_use' : 'end_turn'
  return [
    { type: 'message_start', message: { id: 'm', usage: { input_tokens: 100, output_tokens: 0 } } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    ...(ends === 'none'
      ? []
      : [{ type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 1 } }, { type: 'message_stop' }]),
  ]
}

const responses = ({ text, reasoning, call, ends = 'whole' }) => {
  const item = call
    ? { type: 'function_call', id: 'fc_1', call_id: 'c1', name: call[0], arguments: call[1] }
    : reasoning
      ? { type: 'reasoning', id: 'rs_1', summary: [{ type: 'summary_text', text: reasoning }] }
      : { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text }] }
  const status = ends === 'limit' ? 'incomplete' : 'completed'
  const incomplete_details = ends === 'limit' ? { reason: 'max_output_tokens' } : null
  return [
    { type: 'response.output_item.added', output_index: 0, item: { ...item, ...(call && { arguments: '' }) } },
    { type: 'response.output_item.done', output_index: 0, item },
    ...(ends === 'none'
      ? []
      : [{ type: `response.${status}`, response: { status, error: null, incomplete_details, output: [] } }]),
  ]
}

/** Gemini's arguments are an object in the event, so they cannot break off. */
const gemini = ({ text, reasoning, call, ends = 'whole' }) => {
  const part = call
    ? { functionCall: { name: call[0], args: JSON.parse(call[1]) } }
    : reasoning
      ? { text: reasoning, thought: true }
      : { text }
  const finishReason = { whole: 'STOP', limit: 'MAX_TOKENS' }[ends] ?? (ends === 'none' ? undefined : ends)
  return [{ candidates: [{ content: { parts: [part] }, finishReason }] }]
}

/** `local` is any other server of chat completions: Azure, OpenRouter, Ollama, llama.cpp and LM Studio. */
export const ROUTES = {
  deepseek: { provider: 'deepseek-official', model: 'deepseek-v4-flash', events: chat },
  anthropic: { provider: 'anthropic', model: 'claude-sonnet-5', events: claude },
  openai: { provider: 'openai', model: 'gpt-5.4', events: responses },
  google: { provider: 'google', model: 'gemini-3.5-flash', events: gemini },
  local: { provider: 'local', events: chat },
}

/**
 * Runs a child for each case, all at once. Its requests get its `replies` in turn, and after those the answer `whole`. A
 * reply is an answer as a format takes it, a whole event stream, `[status, error, headers]`, or a function of the body
 * that gives one of those. An error of `{ whole }` is the whole body.
 */
export async function ask(cases, { prepare, rows: more } = {}) {
  const [bodies, times] = [cases.map(() => []), cases.map(() => [])]
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const index = /Case (\d+)/.exec(body)?.[1]
    const { route, replies = [] } = cases[index] ?? { route: cases[0].route, replies: [] }
    times[index]?.push(Date.now())
    const planned = replies[bodies[index]?.push(JSON.parse(body)) - 1]
    const reply = (typeof planned === 'function' ? planned(JSON.parse(body)) : planned) ?? { text: 'whole' }
    const [status, error, headers] = Array.isArray(reply) ? reply : [200]
    response.writeHead(status, { 'content-type': error ? 'application/json' : 'text/event-stream', ...headers })
    response.end(
      error
        ? JSON.stringify(error.whole ?? { error })
        : typeof reply === 'string'
          ? reply
          : sse(...ROUTES[route].events(reply)),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const address = { apiKeyEnv: 'SCRIPTED_API_KEY', baseURL: `http://127.0.0.1:${server.address().port}` }
  // What one case finds out about its model must not reach the next.
  const models = cases.map((_, index) => ({ id: `any-${index}`, maxTokens: 4096 }))
  const local = { ...address, api: 'openai-completions', compat: { maxTokensField: 'max_tokens' }, models }
  const providers = { anthropic: address, openai: address, google: address, local }
  const rows = { 'llm-deepseek': address, 'llm-pi-ai': { providers }, ...more }
  const { ctx, parent, cwd } = await startLeanHost({ model: () => 'unused', rows })
  prepare?.(ctx)
  const launcher = new ChildLauncher(ctx, { route: 'spawn', parent })
  return Promise.all(
    cases.map(async ({ route, model, effort, schema }, index) => {
      const child = launcher.start({
        ...{ prompt: `Case ${index}`, label: 'case', effort, schema: schema && compileAnswerSchema(schema) },
        ...{ provider: ROUTES[route].provider, model: model ?? ROUTES[route].model ?? models[index].id },
      })
      await child.released
      return { ...(await child.outcome), usage: child.usage, bodies: bodies[index], times: times[index], cwd }
    }),
  )
}
