import { callTool, scratch, startModel, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'

export const HOUR = 3_600_000
export const CLAUDE = 'anthropic/claude-sonnet-5'
export const quota = hours => ({
  status: 429,
  message: 'Daily limit',
  headers: { 'retry-after': String(hours * 3600) },
})
export const read = () => callTool('read', { file_path: 'a' })
export const waitOf = run => until(() => run.progress()?.running[0]?.waitsUntil)

export async function eventsOf(run, ...types) {
  return (await Array.fromAsync(run.events)).filter(({ type }) => types.includes(type))
}

/** One server stands in for DeepSeek and for Anthropic. */
export async function open(script, options) {
  const model = await startModel(script)
  const env = { ANTHROPIC_API_KEY: 'scripted-secret', ANTHROPIC_BASE_URL: new URL(model.url).origin, ...options?.env }
  const rondo = await openRondo({ model, preset: 'worker-thread', cwd: scratch({ a: 'apple' }), ...options, env })
  return { rondo, requests: model.requests, asked: () => model.requests.map(request => request.model.split('-')[0]) }
}
