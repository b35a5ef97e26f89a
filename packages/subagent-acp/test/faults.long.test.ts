import { RequestError } from '@agentclientprotocol/sdk/unstable'
import { processesIn, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { readFailure } from '../src/failures.ts'
import { call, startAcpHost } from './harness.ts'

test.each([
  [-32000, 'Authentication required', undefined, 'AUTH'],
  [-32003, "You've hit your limit", { errorKind: 'rate_limit' }, 'QUOTA'],
  [-32603, 'Internal error: API Error: 429 Slow down', { errorKind: 'rate_limit' }, 'RATE_LIMIT'],
  [-32603, 'Internal error: API Error: 400 Your credit balance is too low', undefined, 'QUOTA'],
  [-32603, 'Internal error: API Error: 400 Bad image', { errorKind: 'unknown' }, 'INVALID_REQUEST'],
  [-32603, 'Internal error: Incorrect API key provided', { errorName: 'APIError' }, 'AUTH'],
  [503, 'Try later', undefined, 'SERVER'],
  [-32603, 'Internal error: Odd', { errorName: 'APIError' }, 'AGENT_ERROR'],
])('the error %i "%s" %j is acted on as %s', (code, message, data, expected) => {
  expect(readFailure(new RequestError(code, message, data)).code).toBe(expected)
})

test('a crash, a refusal or an error of its own fails that child alone, with the reason', async () => {
  const host = await startAcpHost()
  const steps = [{ crash: 'out of widgets' }, { stop: 'refusal' }, { fail: [-32603, 'Odd'] }, { say: 'fine' }]
  const { value, failures } = await host.run(`return Promise.all([${steps.map(step => call([[step]]))}])`)
  expect(value).toEqual([null, null, null, 'fine'])
  expect(failures.toSorted((a, b) => a.seq - b.seq)).toMatchObject([
    { code: 'AGENT_CRASHED', reason: expect.stringMatching(/exited with code 7.*out of widgets/) },
    { code: 'REFUSAL' },
    { code: 'AGENT_ERROR', reason: expect.stringContaining('Odd') },
  ])
})

test("an error that comes as a turn's last message, as Codex's does, is never the answer", async () => {
  const host = await startAcpHost()
  const update = { sessionUpdate: 'session_info_update', _meta: { codex: { threadStatus: { type: 'systemError' } } } }
  const down = [{ update }, { say: 'unexpected status 503 Service Unavailable: Scripted error 503' }]
  expect((await host.run(`return ${call([down, [{ say: 'done' }]])}`)).value).toBe('done')
  expect(host.seen('log')).toEqual([expect.stringMatching(/^waiting .* SERVER \(HTTP 503\)/)])
})

test('a remark or a message that broke off is never the answer, and silence is asked again before it fails', async () => {
  const host = await startAcpHost()
  const remark = [{ say: 'Let me look.' }, { tool: 'x' }]
  const calls = [call([remark, [{ say: 'It is' }, { sayAgain: 'It is 42.' }]]), call([[{ mute: true }]])]
  expect(await host.run(`return Promise.all([${calls}])`)).toMatchObject({
    value: ['It is 42.', null],
    failures: [{ code: 'EMPTY_ANSWER' }],
  })
  expect(host.heard()).toEqual(Array(2 + 3).fill(expect.stringContaining('RUN ')))
})

test('an agent that repeats a call is told, and is ended if it keeps on', async () => {
  const host = await startAcpHost()
  const loop = [{ repeat: 'the same' }]
  expect(await host.run(`return Promise.all([${[call([loop, [{ say: 'gave up' }]]), call([loop])]}])`)).toMatchObject({
    value: ['gave up', null],
    failures: [{ code: 'REPEATING' }],
  })
  expect(host.heard().filter(text => text.includes('times in a row'))).toHaveLength(1 + 2)
})

test('output that takes the place of a message fails the child, which is not left to hang', async () => {
  const host = await startAcpHost({ startTimeoutMs: 3000 })
  const { failures } = await host.run(`return ${call([[{ print: '<html>oops' }, { hang: true }]])}`)
  expect(failures).toMatchObject([{ code: 'PROTOCOL', reason: expect.stringContaining('<html>oops') }])
})

test.each([
  ['cannot start', 'FAKE_START=crash', /could not be started.*no such library/],
  ['wants a login', 'FAKE_START=login', /AUTH/],
  ['has used up its quota', 'FAKE_DOWN="Usage limit reached"', /QUOTA: Usage limit/],
  ['fails every task without saying why', 'FAKE_DOWN=Odd', /Odd/],
])('an agent that %s stops the run, and the script sees no null', async (_, env, reason) => {
  const host = await startAcpHost({ env })
  const result = await host.run(`log('saw ' + await agent('a'))`)
  expect(result).toMatchObject({
    errorCode: 'PROVIDER_UNAVAILABLE',
    error: expect.stringMatching(reason),
    failures: [],
  })
  expect(host.seen('log')).toEqual([])
})

test.each([
  ['is its own failure if the agent does other work', '', { failures: [{ code: 'IDLE' }] }],
  ['is an outage if it does none', `FAKE_TURNS='[[{"fail":[429,"No"]}]]'`, { errorCode: 'PROVIDER_UNAVAILABLE' }],
])("a child's silence %s", async (_, env, result) => {
  const host = await startAcpHost({ env, config: { childIdleMs: 1000 } })
  expect(await host.run(`return ${call([[{ hang: true }]])}`)).toMatchObject(result)
})

test('a rate limit is waited out in the same session', async () => {
  const host = await startAcpHost()
  expect((await host.run(`return ${call([[{ fail: [429, 'Slow down'] }], [{ say: 'done' }]])}`)).value).toBe('done')
  expect(host.seen('log')).toEqual([expect.stringMatching(/^waiting .* RATE_LIMIT/)])
  expect(host.heard()[1]).toContain('cut your last turn short')
})

test.each(['workspace-write', 'danger-full-access'])(
  'under %s, cancelling ends an agent that will not exit, and its daemons',
  async mode => {
    const host = await startAcpHost({ mode, env: 'FAKE_STUBBORN=1' })
    const run = host.start(`return ${call([[{ background: 'sleep 600 & sleep 600 &' }, { hang: true }]])}`)
    await until(() => processesIn(host.cwd).length >= 2)
    run.cancel()
    await run.dispose()
    await until(() => processesIn(host.cwd).length === 0)
    expect((await run.result).errorCode).toBe('CANCELLED')
  },
)
