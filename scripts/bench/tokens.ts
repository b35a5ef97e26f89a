// What children send: the size of a first request, and how much of a fan-out's requests a provider finds in its cache.
import { join } from 'node:path'
import { callTool, type ModelRequest, type Reply, serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { printTable } from './measure.ts'
import { PrefixCache } from './whole/prefix-cache.ts'
import { contend, deepseekAt, installRondo, repository, scratch, scriptFile } from './whole/products.ts'

const SIBLINGS = 16
const LATENCY_MS = 500
const RULES = Array.from({ length: 100 }, (_, n) => `- Rule ${n}: keep module ${n} small and tested.\n`).join('')
const SCHEMA = `{ type: 'object', properties: { ok: { type: 'boolean' } } }`
const FAN_OUTS = {
  alike: '{}',
  'in worktrees': `{ isolation: 'worktree' }`,
  'of two types, some with a schema': `{ agentType: i % 2 ? 'Explore' : 'Plan', schema: i % 4 < 2 ? ${SCHEMA} : undefined }`,
}

const answer = ({ tools }: ModelRequest): Reply =>
  tools.includes('structured_output') ? callTool('structured_output', { ok: true }) : 'Done.'
const fanOut = (options: string) =>
  `return (await parallel(Array.from({ length: ${SIBLINGS} }, (_, i) => () => agent('Item ' + i, ${options})))).length`

async function firstRequest(product: 'dsh' | 'run', options: string): Promise<ModelRequest> {
  const { promise, resolve } = Promise.withResolvers<ModelRequest>()
  const contenders = await contend({
    cwd: repository({ 'README.md': 'A project\n' }),
    script: `return agent('Look around.', ${options})`,
    concurrency: 1,
    model: request => (resolve(request), 'Done.'),
    expected: 'Done.',
  })
  await contenders[product]()
  await contenders.close()
  return promise
}

const firsts = new Map([
  ['dsh', await firstRequest('dsh', '{}')],
  ['Rondo', await firstRequest('run', '{}')],
  ['Rondo, `Explore`', await firstRequest('run', `{ agentType: 'Explore' }`)],
])
const size = (request?: ModelRequest) => Buffer.byteLength(request?.sent ?? '')
printTable([
  ["A child's first request", 'Bytes', 'Tools'],
  ...[...firsts].map(([name, request]) => [
    name,
    `${size(request).toLocaleString('en-US')} (${(size(firsts.get('dsh')) / size(request)).toFixed(1)}x)`,
    String(request.tools.length),
  ]),
])

const cwd = repository({ 'AGENTS.md': RULES })
let cache = new PrefixCache(LATENCY_MS)
const model = (request: ModelRequest) => cache.admit(request).then(() => answer(request))

async function measure(start: () => Promise<{ ms: number }>): Promise<string> {
  cache = new PrefixCache(LATENCY_MS)
  const { ms } = await start()
  const { sent, cached } = cache.bytes
  return `${((100 * cached) / sent).toFixed(0)}% of ${(sent / 1000).toFixed(0)} KB, ${(ms / 1000).toFixed(1)} s`
}

const peer = await contend({ cwd, script: fanOut('{}'), concurrency: SIBLINGS, model, expected: String(SIBLINGS) })
const rows = [['dsh, DeepSeek, alike', await measure(peer.dsh), '']]
await peer.close()

const server = await serveModel(model)
const keys = { ANTHROPIC_API_KEY: 'scripted', ANTHROPIC_BASE_URL: new URL(server.url).origin }
const rondo = installRondo(cwd, { ...deepseekAt(server.url), ...keys })
const include = {
  name: 'cordis:include',
  config: { path: 'default', patches: [{ id: 'first-sibling', disabled: true }] },
}
const together = ['--preset', join(scratch({ 'preset.yml': JSON.stringify([include]) }), 'preset.yml')]
for (const provider of ['DeepSeek', 'Anthropic']) {
  const flags = ['--model', provider.toLowerCase(), '--concurrency', String(SIBLINGS), '--yes']
  // The first start fills Node's compile cache.
  await rondo(['run', scriptFile(`return agent('Item')`), ...flags])
  for (const [name, options] of Object.entries(FAN_OUTS)) {
    const args = ['run', scriptFile(fanOut(options)), ...flags]
    const cells = [await measure(() => rondo([...args, ...together])), await measure(() => rondo(args))]
    rows.push([`Rondo, ${provider}, ${name}`, ...cells])
  }
}
await server.close()
printTable([
  [`Cached, of ${SIBLINGS} siblings' prompts (${LATENCY_MS} ms to a first byte)`, 'All at once', 'One first (default)'],
  ...rows,
])
