import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import { mountRows, never, OUTSIDE_TEMP, scratch, until } from '@rondo/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import NodePtcRuntime from '../src/index.ts'

const FS = `process.getBuiltinModule('fs')`
const isRunning = pid => existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'))

async function mount(config = {}, sandbox = {}) {
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  const workspaceRoot = scratch()
  await mountRows(ctx, { 'sandbox-local': sandbox, 'sandbox-policy': { mode: 'workspace-write', workspaceRoot } })
  const fiber = await ctx.plugin(NodePtcRuntime, config)
  const run = (program, request) =>
    ctx.ptcRuntime.run(ctx.ptcRuntime.resolve({ program, bindings: [], plainJavaScript: true, ...request }))
  return { fiber, run, workspaceRoot }
}

test('a TypeScript program calls the host, prints, imports and returns', async () => {
  const { run, workspaceRoot } = await mount()
  const functions = { add: async ({ a, b }) => a + b, fail: async () => Promise.reject(new Error('no')) }
  const result = await run(
    `const sum: number = await tools.add({ a: 1, b: 2 })
    console.log('sum', sum)
    const failure = await tools.fail().catch((e: Error) => [e instanceof ToolError, e.message, e.tool])
    return [sum, failure, process.cwd(), (await import('node:path')).sep, Object.keys(process.env)]`,
    {
      plainJavaScript: false,
      bindings: [{ global: 'tools', functions, errorClass: { name: 'ToolError', memberNameProperty: 'tool' } }],
    },
  )
  expect(result).toMatchObject({ value: [3, [true, 'no', 'fail'], workspaceRoot, '/', []], logs: ['sum 3'] })
})

test('the sandbox’s launcher is not taken from the workspace', async () => {
  const { run, workspaceRoot } = await mount()
  await run('return 0')
  mkdirSync(join(workspaceRoot, 'bin'))
  writeFileSync(join(workspaceRoot, 'bin/bwrap'), '#!/bin/sh\nexit 9\n', { mode: 0o755 })
  vi.stubEnv('PATH', `${workspaceRoot}/bin:${process.env.PATH}`)
  onTestFinished(() => vi.unstubAllEnvs())
  expect(await run('return 1')).toMatchObject({ value: 1 })
})

test.each([
  ['exception', `throw new RangeError('mine')`, /RangeError: mine/],
  ['exception', `return (`, /SyntaxError/],
  ['invalid-output', `return { f() {} }`, /result\.f is a function/],
  ['worker-exit', `process.exit(7)`, /exit code 7/],
  ['timeout', `for (;;);`, /200 ms/, { maxTimeoutMs: 200 }],
  ['output-limit', `for (;;) console.log('x'.repeat(1000))`, /10000 bytes/, { maxOutputBytes: 10_000 }],
  ['output-limit', `return 'x'.repeat(20000)`, /10000 bytes/, { maxOutputBytes: 10_000 }],
  ['output-limit', `await host.wait('x'.repeat(20000))`, /10000 bytes/, { maxMessageBytes: 10_000 }],
  ['protocol', `await Promise.all([1, 2, 3].map(host.wait))`, /more than 2 calls/, { maxPendingCalls: 2 }],
  ['protocol', `${FS}.writeSync(4, Buffer.alloc(64)); await host.wait()`, /malformed/],
  [
    'worker-exit',
    `for (const all = []; ; ) all.push({ n: all.length })`,
    /heap is limited to 32 MB/,
    { maxHeapMb: 32 },
  ],
])('%s: %s', async (kind, program, message, config) => {
  const { run } = await mount(config)
  const { error } = await run(program, {
    bindings: [{ global: 'host', functions: { wait: never } }],
  })
  expect(error).toEqual({ kind, message: expect.stringMatching(message) })
})

test('a write that the policy forbids is marked as denied', async () => {
  const { run } = await mount()
  const file = join(scratch({}, OUTSIDE_TEMP), 'file')
  const result = await run(`${FS}.writeFileSync(${JSON.stringify(file)}, '')`)
  expect([result.error.kind, result.sandbox.denied, existsSync(file)]).toEqual(['exception', true, false])
})

test('a program does not run unconfined when the sandbox cannot start', async () => {
  const { run, workspaceRoot } = await mount(
    {},
    { runnerCommand: ['/no/such/runner'], runnerFailureSignatures: ['runner:'] },
  )
  const { error } = await run(`${FS}.writeFileSync('ran', '')`)
  expect([error.kind, existsSync(join(workspaceRoot, 'ran'))]).toEqual(['sandbox-unavailable', false])
})

test('a folder that does not exist is named', async () => {
  const { run } = await mount()
  expect((await run('', { cwd: '/no/such/folder' })).error.message).toContain('/no/such/folder does not exist')
})

test.each(['abort', 'unload'])('%s ends a busy program and what it started', async how => {
  const { run, fiber } = await mount()
  const abort = new AbortController()
  const pids = Promise.withResolvers()
  const result = run(
    `host.tell([process.pid, process.getBuiltinModule('child_process').spawn('/bin/sleep', ['60']).pid]); for (;;);`,
    {
      signal: abort.signal,
      bindings: [{ global: 'host', functions: { tell: async list => (pids.resolve(list), null) } }],
    },
  )
  const started = await pids.promise
  expect(started.every(isRunning)).toBe(true)
  await (how === 'abort' ? abort.abort() : fiber.dispose())
  expect((await result).error.kind).toBe('abort')
  await until(() => !started.some(isRunning))
})

test('a busy program dies with a host that is killed', async () => {
  const host = spawn(process.execPath, [join(import.meta.dirname, 'busy-host.ts')], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const pid = Number(await once(host.stdout, 'data'))
  expect(isRunning(pid)).toBe(true)
  host.kill('SIGKILL')
  await until(() => !isRunning(pid))
})

test('calls that piled up while the host was held up are not pending, if each is answered at once', async () => {
  const { run, workspaceRoot } = await mount({ maxPendingCalls: 2 })
  const heard = []
  const functions = {
    async note(n) {
      while (!existsSync(join(workspaceRoot, 'sent')));
      return heard.push(n)
    },
  }
  const program = `const calls = [1, 2, 3, 4, 5, 6, 7, 8].map(n => host.note(n))
    process.getBuiltinModule('fs').writeFileSync('sent', '')
    await Promise.all(calls)`
  const { error } = await run(program, { bindings: [{ global: 'host', functions }] })
  expect([error, heard]).toEqual([undefined, [1, 2, 3, 4, 5, 6, 7, 8]])
})
