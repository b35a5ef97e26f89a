import { Context } from '@deepseek-ai/cordis'
import { afterEach, expect, test, vi } from 'vitest'
import { promptOf, sizeOf, wasCut, windowAfterCut } from '../src/server/prompt.ts'
import { isQueued } from '../src/server/queue.ts'
import { ServerRoute } from '../src/server/route.ts'
import { likelyTokens, shorten } from '../src/server/tokens.ts'

afterEach(() => vi.useRealTimers())

const prose = words => 'the quick brown fox jumps '.repeat(words / 5)
const said = (text, type = 'text') => ({ role: 'user', content: [{ type, text }] })
const prompt = (...messages) => promptOf({ system: prose(2000), messages })

test('a count that has stopped growing is a cut, and one that grows is not', () => {
  const before = { ...prompt(said(prose(2000))), tokens: 4010 }
  const next = prompt(said(prose(2000)), said(prose(300)))
  const size = sizeOf(next, before)
  expect([4316, 4090, 2350].map(counted => wasCut(counted, next, size))).toEqual([false, true, true])
  expect([4090, 2350].map(read => windowAfterCut(read, size))).toEqual([4096, 4096])
})

test('no cut is seen where a template drops old reasoning, or a server only pretends to count', () => {
  const thought = said(prose(1500), 'reasoning')
  const next = prompt(thought, said('Go on.'))
  const size = sizeOf(next, { ...prompt(thought), tokens: 3510 })
  expect([2020, 10].map(counted => wasCut(counted, next, size))).toEqual([false, false])
})

test.each(['word ', '1234567890', '😀', '漢字'])(
  'a shortened text of %s fits, is well formed and keeps its ends',
  unit => {
    const short = shorten(`start ${unit.repeat(9000)} end`, 301)
    expect(likelyTokens(short)).toBeLessThanOrEqual(305)
    expect(short.isWellFormed()).toBe(true)
    expect(short).toMatch(/^start [^]*characters are left out[^]* end$/)
    expect(shorten(unit.repeat(9), 301)).toBe(unit.repeat(9))
  },
)

/** A server with one slot, on a fake clock. Each request takes its number of seconds, once its turn has come. */
function oneSlot(seconds) {
  vi.useFakeTimers()
  const ctx = new Context()
  const server = { route: 'custom', silenceMs: 20 * 60_000, answered() {}, windowOf: () => ({ tokens: 8192 }) }
  const route = new ServerRoute(ctx, server)
  let free = Promise.resolve()
  const ends = seconds.map(async (takes, at) => {
    async function* send({ signal }) {
      await (free = free.then(
        () =>
          new Promise(resolve => {
            setTimeout(resolve, takes * 1000)
            signal.addEventListener('abort', resolve)
          }),
      ))
      yield { type: 'finish', reason: { kind: 'stop' } }
    }
    const [{ reason }] = await Array.fromAsync(route.stream({ sessionId: `s${at}`, messages: [] }, send))
    return reason.failure?.code ?? reason.kind
  })
  return { ctx, ends: Promise.all(ends) }
}

test.each([45, 320])(
  '20 requests of %i s each on one slot all finish, and only the first is not queued',
  async each => {
    const { ctx, ends } = oneSlot(Array(20).fill(each))
    await vi.advanceTimersByTimeAsync(1000)
    expect(['s0', 's1', 's19'].map(id => isQueued(ctx, id))).toEqual([false, true, true])
    await vi.advanceTimersByTimeAsync(20 * each * 1000)
    expect(await ends).toEqual(Array(20).fill('stop'))
  },
)

test('a request that the server never answers is ended, and the one behind it gets its turn', async () => {
  const { ends } = oneSlot([1e6, 320])
  await vi.advanceTimersByTimeAsync(30 * 60_000)
  expect(await ends).toEqual(['TIMEOUT', 'stop'])
})

test.each([
  ['counts what it writes to its cache apart', 'a', { inputTokens: 3, cacheReadTokens: 2000, cacheWriteTokens: 3000 }],
  ['has another model count it, in fewer tokens', 'b', { inputTokens: 4000 }],
])('no cut is seen where a server %s', async (_, model, usage) => {
  const server = { mayCut: true, silenceMs: 60_000, answered() {}, warn() {}, windowOf: () => ({ tokens: 32_768 }) }
  const route = new ServerRoute(new Context(), server)
  const finish = { type: 'finish', reason: { kind: 'stop' } }
  const ask = (model, usage, ...more) =>
    Array.fromAsync(
      route.stream({ model, messages: [said(prose(4000)), ...more] }, () => [{ type: 'usage', usage }, finish]),
    )
  await ask('a', { inputTokens: 4900 })
  expect((await ask(model, usage, said('Go on.'))).at(-1)).toEqual(finish)
})
