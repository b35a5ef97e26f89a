import { readdirSync } from 'node:fs'
import { Context } from '@deepseek-ai/cordis'
import { setSandboxMode } from '@deepseek-ai/dsh-sandbox-policy'
import {
  mountRows,
  never,
  OUTSIDE_TEMP,
  scratch,
  sleep,
  startLeanHost,
  startModel,
  startSeamHost,
  textResult,
  until,
} from '@rondo/testkit'
import { expect, test } from 'vitest'
import PtcEngine from '../src/index.ts'

const config = { keepSpare: false }
/** Node makes the error for a refused import outside the script's context. */
const ESCAPE = `const process = (await import('x').catch(error => error)).constructor.constructor('return process')()
  const fs = process.getBuiltinModule('fs')
  const attempt = f => { try { return f() ?? true } catch { return false } }`

test('a script that escapes its context is held to its own session’s policy, whichever session ran before', async () => {
  const [first, second, outside] = [1, 2, 3].map(() => scratch({}, OUTSIDE_TEMP))
  const host = await startLeanHost({ engine: 'ptc', cwd: first, model: () => 'ok' })
  const readOnly = await host.createAgent(first)
  setSandboxMode(readOnly.session, 'read-only')
  const elsewhere = await host.createAgent(second)

  async function writes(name, parent) {
    const script = `${ESCAPE}; return [process.cwd(), ...args.map(folder => attempt(() => fs.writeFileSync(folder + '/${name}', '')))]`
    return (await host.run(script, { parent, args: [first, second, outside] })).value
  }
  await writes('writable', host.parent)
  await sleep(300) // A spare guest for the writable session is ready.
  expect(await writes('read-only', readOnly)).toEqual([first, false, false, false])
  await writes('writable', host.parent)
  await sleep(10) // One is booting.
  const [cwd, inFirst, , inOutside] = await writes('elsewhere', elsewhere)
  expect([cwd, inFirst, inOutside]).toEqual([second, false, false])
  expect([first, second, outside].map(folder => readdirSync(folder))).toEqual([['writable'], ['elsewhere'], []])
})

test('a script that escapes its context finds no secret in its environment, old or new', async () => {
  const host = await startLeanHost({ engine: 'ptc', config, model: () => 'ok' })
  expect(process.env.SCRIPTED_API_KEY).toBeDefined()
  const { value } = await host.run(
    `${ESCAPE}; return [{ ...process.env }, fs.readFileSync('/proc/self/environ', 'utf8')]`,
  )
  expect(value[0]).toEqual({})
  expect(value[1].split('\0').filter(entry => !/^(PATH=|PWD=|$)/.test(entry))).toEqual([])
})

test('a script that holds too much outside its heap ends its run, and not the host', async () => {
  const host = await startSeamHost({ engine: 'ptc', ptc: { maxResidentMb: 128 }, config, reply: never })
  expect(await host.run(`const held = new Uint8Array(2 ** 27).fill(1); await agent('wait'); log(held)`)).toMatchObject({
    errorCode: 'GUEST_FAILED',
    error: expect.stringContaining('ran out of memory'),
  })
})

test('a guest that sends what is not text fails its run', async () => {
  const host = await startSeamHost({ engine: 'ptc', config })
  const script = `${ESCAPE}; process.constructor.constructor('link.exchange(7)')(); await agent('a')`
  expect((await host.run(script)).errorCode).toBe('GUEST_FAILED')
})

test('a run fails if its policy cannot be enforced', async () => {
  const rows = { 'sandbox-local': { runnerCommand: ['/no/such/runner'], runnerFailureSignatures: ['runner:'] } }
  const host = await startLeanHost({ engine: 'ptc', config, model: () => 'ok', rows })
  expect(await host.run(`log('ran')`)).toMatchObject({ errorCode: 'SANDBOX_UNAVAILABLE' })
  expect(host.seen('log')).toEqual([])
})

test('the engine refuses at load a runtime of another language', async () => {
  const ctx = new Context()
  await mountRows(ctx, { subagent: {}, 'sandbox-policy': {} })
  ctx.provide('ptcRuntime', { language: 'python' })
  await expect(ctx.plugin(PtcEngine).await()).rejects.toThrow(/needs a TypeScript ptcRuntime.*python/)
  expect(ctx.get('workflowEngine')).toBeUndefined()
})

test('the runtime’s deadline and its cap on pending calls bind neither a run nor its children', async () => {
  const host = await startSeamHost({
    engine: 'ptc',
    ptc: { timeoutMs: 1, maxTimeoutMs: 1, maxPendingCalls: 2 },
    config: { ...config, maxConcurrentAgents: 16 },
    reply: () => sleep(100, textResult('x')),
  })
  const { value } = await host.run(`return (await pipeline(Array(16).fill('p'), p => agent(p))).join('')`)
  expect([value, host.children.peak]).toEqual(['x'.repeat(16), 16])
})

test('a value past the runtime’s limit on a message fails the run', async () => {
  const host = await startSeamHost({ engine: 'ptc', config, ptc: { maxMessageBytes: 100_000 } })
  expect(await host.run(`return 'x'.repeat(200_000)`)).toMatchObject({ stopReason: 'error', value: null })
  expect((await host.run(`return 'x'.repeat(50_000)`)).value).toHaveLength(50_000)
})

test('the file policy does not close the network, as the security page warns', async () => {
  const { url, requests } = await startModel(() => 'ok')
  const host = await startSeamHost({
    engine: 'ptc',
    config,
    reply: () => until(() => requests[0] && textResult('heard')),
  })
  const script = `const fetch = (await import('x').catch(error => error)).constructor.constructor('return fetch')()
    fetch(args, { method: 'POST', body: '{ "messages": [] }' })
    return agent('wait')`
  expect((await host.run(script, { args: `${url}/chat/completions` })).value).toBe('heard')
})
