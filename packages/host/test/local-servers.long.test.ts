import { runRondo, scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { startLocalServer } from '@rondo/testkit/local-server'
import { setTimeout as sleep } from 'node:timers/promises'
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici'
import { expect, onTestFinished, test } from 'vitest'

const TASK = 'Read every chapter, and then say which has the dragon.'
const line = at => `This is line ${at} of a long chapter, in which rather little happens to anybody.`
const BOOK = { 'book.txt': Array.from({ length: 3000 }, (_, at) => line(at + 1)).join('\n') }
const isSummary = ({ last }) => last.text.includes('compaction engine')
const knowsTask = ({ userMessages }) => userMessages.some(text => text.includes(TASK))

const open = (server, options = {}) =>
  openRondo({ model: null, preset: 'worker-thread', baseUrl: server.url, cwd: scratch(BOOK), ...options })
const ask = rondo => rondo.run(`return agent(${JSON.stringify(TASK)})`)

/** Reads the book so many times, with no limit, and then answers from what it can still see. */
function reader(times, summary = 'Some chapters were read.', atOnce = 1) {
  let reads = 0
  return request => {
    if (isSummary(request)) return summary
    if (reads++ >= times) return knowsTask(request) ? 'The last.' : 'What was the question?'
    const call = at => ({ name: 'read', args: { file_path: 'book.txt', offset: reads * 100 + at } })
    return { calls: Array.from({ length: atOnce }, (_, at) => call(at)) }
  }
}

test.each(['llama.cpp', 'Ollama', 'LM Studio', 'vLLM'])(
  'the address of %s is enough, and a long task is done in its window of 8,192 tokens',
  async kind => {
    const server = await startLocalServer({ kind }, reader(12))
    const rondo = await open(server)
    expect(await ask(rondo)).toMatchObject({ status: 'completed', value: 'The last.' })
    expect(server.requests.some(isSummary)).toBe(true)
    for (const request of server.requests) {
      expect(request).toMatchObject({ model: 'small:latest', dropped: 0 })
      expect(request.body.max_tokens).toBeGreaterThanOrEqual(1024)
      expect(knowsTask(request)).toBe(true)
    }
    expect(server.requests[1].last.text).toMatch(/Use offset=1\d\d to continue/)
    expect(rondo.notices.filter(text => !text.includes('is loading'))).toEqual([])
  },
)

test('--context-window 8192 leaves room for an answer on a server that tells nothing', async () => {
  const server = await startLocalServer({ kind: 'mute' }, reader(8))
  const rondo = await open({ url: `${server.url}/v1` }, { model: 'small', contextWindow: 8192 })
  expect(await ask(rondo)).toMatchObject({ status: 'completed', value: 'The last.' })
  expect(server.requests[0].body.max_tokens).toBe(2048)
  expect(server.requests.filter(({ dropped, body }) => dropped > 0 || body.max_tokens < 1024)).toEqual([])
})

test("Ollama's default of 4,096 tokens is kept to, and the user hears how to raise it", async () => {
  const server = await startLocalServer({ kind: 'Ollama', window: 4096 }, reader(8))
  const rondo = await open(server, { contextWindow: 65_536 })
  expect(await ask(rondo)).toMatchObject({ status: 'completed', value: 'The last.' })
  expect(server.requests.filter(({ dropped }) => dropped > 0)).toEqual([])
  expect(rondo.notices.filter(text => text.includes('OLLAMA_CONTEXT_LENGTH'))).toHaveLength(1)
})

test('a server that drops old messages without a word is found out, and the task is not lost', async () => {
  const server = await startLocalServer({ kind: 'mute', window: 4096 }, reader(8))
  const rondo = await open({ url: `${server.url}/v1` }, { model: 'small' })
  expect(await ask(rondo)).toMatchObject({ status: 'completed', value: 'The last.' })
  expect(server.requests.filter(({ dropped }) => dropped > 0)).toHaveLength(1)
  expect(rondo.notices).toEqual([expect.stringMatching(/read only .* now kept to 4,096 tokens.*--context-window/)])
})

test.each([
  ['runs on', { text: 'and so on', ending: 'length' }],
  ['is empty', ''],
  ['is longer than the conversation', 'More words. '.repeat(4000)],
])('an agent goes on when its summary %s', async (_, summary) => {
  const server = await startLocalServer({ kind: 'llama.cpp' }, reader(8, summary))
  expect(await ask(await open(server))).toMatchObject({ status: 'completed', value: 'The last.' })
})

test('eight large results at once are shortened to fit', async () => {
  const server = await startLocalServer({ kind: 'Ollama' }, reader(2, undefined, 8))
  expect(await ask(await open(server))).toMatchObject({ status: 'completed', value: 'The last.' })
  expect(server.requests.filter(({ dropped }) => dropped > 0)).toEqual([])
})

test('a task that is too large fails its own agent with the remedy, and is never sent', async () => {
  const server = await startLocalServer({ kind: 'Ollama' }, () => 'ok')
  const result = await (await open(server)).run(`return [await agent('word '.repeat(9000)), await agent('short')]`)
  expect(result).toMatchObject({ value: [null, 'ok'] })
  expect(JSON.stringify(result)).toMatch(/has 8,192.*OLLAMA_CONTEXT_LENGTH/)
  expect(server.requests.filter(({ sent }) => sent.includes('word word'))).toEqual([])
})

test('a window that holds no agent stops the run with the remedy', async () => {
  const server = await startLocalServer({ kind: 'llama.cpp', window: 1024 }, () => 'ok')
  const result = await ask(await open(server))
  expect(result.status).toBe('stopped')
  expect(JSON.stringify(result)).toMatch(/tools alone.*--ctx-size/)
})

/** A gateway that tells nothing, before a server that wants room for the prompt and the longest answer. */
const refusing = (window, message) =>
  startModel(({ sent, body }) => (sent.length / 4 + body.max_tokens > window ? { status: 400, message } : 'ok'))
const SIX = `return parallel([1, 2, 3, 4, 5, 6].map(n => () => agent('Item ' + n)))`

test.each([
  ["This model's maximum context length is 8192 tokens.", undefined],
  ['Cannot truncate prompt with n_keep (9270) >= n_ctx (8192)', 65_536],
])('a window that is told only in a refusal is kept to from then on: %s', async (message, contextWindow) => {
  const rondo = await open(await refusing(8192, message), { model: 'small', contextWindow })
  expect(await rondo.run(SIX)).toMatchObject({ status: 'completed', value: Array(6).fill('ok') })
  expect(rondo.notices).toEqual([expect.stringContaining('has a context window of 8,192 tokens')])
})

test('a refusal that tells of a window which holds no agent stops the run', async () => {
  const rondo = await open(await refusing(1024, "This model's maximum context length is 1024 tokens."), {
    model: 'small',
  })
  expect(await rondo.run(SIX)).toMatchObject({
    status: 'stopped',
    failures: [],
    error: expect.stringMatching(/tools alone/),
  })
})

test('a goal works in 8,192 tokens, without the tools that would fill them', async () => {
  const server = await startLocalServer({ kind: 'Ollama' }, reader(6))
  const rondo = await open(server)
  await (
    await rondo.start({ kind: 'goal', objective: TASK, maxRounds: 1, judge: false })
  ).result
  expect(server.requests.length).toBeGreaterThan(6)
  expect(server.requests.filter(request => request.dropped > 0 || !knowsTask(request))).toEqual([])
  expect(server.requests[0].tools).toContain('update_goal')
  expect(server.requests[0].tools).not.toContain('workflow')
})

test.each(['Ollama', 'llama.cpp'])(
  '20 agents on the one slot of %s all finish, however long they queue',
  async kind => {
    // Scaled down: the last waits four times as long as an agent may be silent, or may take.
    const server = await startLocalServer({ kind }, () => sleep(300, 'ok'))
    const rondo = await open(server, { concurrency: 20 })
    const result = await rondo.run(
      `return parallel(Array.from({ length: 20 }, (_, at) => () => agent('n' + at, { stallMs: 1500, timeoutMs: 3000 })))`,
    )
    expect(result).toMatchObject({ status: 'completed', value: Array(20).fill('ok') })
    expect(server.requests).toHaveLength(20)
  },
)

test("a server may take longer over its first byte than Node's own limit allows", async () => {
  // Scaled down from 300 s.
  const [usual, impatient] = [getGlobalDispatcher(), new Agent({ headersTimeout: 1000 })]
  setGlobalDispatcher(impatient)
  onTestFinished(() => (setGlobalDispatcher(usual), impatient.destroy()))
  const server = await startLocalServer({ kind: 'Ollama', slots: 2 }, () => sleep(3000, 'ok'))
  const body = JSON.stringify({ model: 'small', messages: [{ role: 'system' }, { role: 'user', content: 'Go' }] })
  await expect(fetch(`${server.url}/v1/chat/completions`, { method: 'POST', body })).rejects.toMatchObject({
    cause: { code: 'UND_ERR_HEADERS_TIMEOUT' },
  })
  expect(await ask(await open(server))).toMatchObject({ status: 'completed', value: 'ok' })
  expect(server.requests).toHaveLength(2)
})

test('a long AGENTS.md is fitted to the window', async () => {
  const server = await startLocalServer({ kind: 'llama.cpp' }, () => 'ok')
  const cwd = scratch({ 'AGENTS.md': BOOK['book.txt'] })
  expect(await ask(await open(server, { cwd }))).toMatchObject({ status: 'completed', value: 'ok' })
  const kept = server.requests[0].sent.match(/of a long chapter/g).length * line(1).length
  expect([kept > 2000, kept <= 4096]).toEqual([true, true])
})

test('two agents are started for each slot, and a server that hangs still meets a timeout', async () => {
  let startedBefore
  const server = await startLocalServer({ kind: 'llama.cpp' }, async ({ prompt }) => {
    if (prompt === 'hang') return new Promise(() => undefined)
    await expect.poll(() => server.requests.length).toBeGreaterThan(1)
    startedBefore ??= await sleep(300).then(() => server.requests.length)
    return 'ok'
  })
  const rondo = await open(server)
  await rondo.run(`return parallel(Array.from({ length: 6 }, (_, at) => () => agent('n' + at)))`)
  expect(startedBefore).toBe(2)
  expect(await rondo.run(`return agent('hang', { timeoutMs: 300 })`)).toMatchObject({ value: null })
})

test("a script can name another of the server's models, which Ollama loads only then", async () => {
  const server = await startLocalServer({ kind: 'Ollama', models: ['a:1', 'b:1'], loaded: ['a:1'] }, () => 'ok')
  const rondo = await open(server)
  await rondo.run(`await agent('one')`)
  expect(rondo.notices).toEqual([])
  await rondo.run(`await agent('two', { model: 'b:1' })`)
  expect(rondo.notices).toEqual(['Ollama is loading b:1.'])
  expect(server.requests.map(({ model, body }) => [model, body.max_tokens])).toEqual([
    ['a:1', 2048],
    ['b:1', 2048],
  ])
})

test('a model that is not named or not there is refused, with those that are', async () => {
  const server = await startLocalServer({ kind: 'Ollama', models: ['a:1', 'b:1', 'nomic-embed-text'] }, () => 'ok')
  await expect(ask(await open(server))).rejects.toThrow(/needs --model.* It has a:1, b:1\.$/)
  await expect(ask(await open(server, { model: 'c' }))).rejects.toThrow(/has no model "c"\. It has a:1, b:1/)
})

test('LM Studio is asked again for the window of a model that the first request has loaded', async () => {
  const server = await startLocalServer({ kind: 'LM Studio', loaded: [] }, reader(4))
  expect(await ask(await open(server))).toMatchObject({ status: 'completed', value: 'The last.' })
  expect(server.requests.slice(0, 2).map(({ body }) => body.max_tokens)).toEqual([8192, 2048])
})

test('doctor shows what the server tells, and loads nothing', async () => {
  const [llama, ollama] = await Promise.all([
    startLocalServer({ kind: 'llama.cpp', window: 4096, slots: 2 }, () => 'ok'),
    startLocalServer({ kind: 'Ollama' }, () => 'ok'),
  ])
  const doctor = async ({ url }) => (await runRondo(['doctor', '--base-url', url], { cwd: scratch() })).stdout
  expect(await doctor(llama)).toMatch(/small:latest.*llama.cpp.*4,096 tokens, 2 slots, 4 agents at once[^]*--ctx-size/)
  expect(await doctor(ollama)).toMatch(/Ollama, 1 model, its window is known once the model is loaded/)
  expect(ollama.asked.filter(each => each.startsWith('POST'))).toEqual([])
})
