import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch, startLeanHost, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

const start = options =>
  startLeanHost({ model: () => 'ok', ...options, config: { keepSpare: false, ...options?.config } })

test('exec gives the exit code and both streams, in the parent’s folder or one below, and uses no agent', async () => {
  const host = await start({ cwd: scratch({ 'sub/a.txt': 'hello' }) })
  const script = `return [await exec('cat sub/a.txt; echo bad >&2; exit 3'), (await exec('ls', { cwd: 'sub' })).stdout]`
  expect(await host.run(script, { maxTotalAgents: 1 })).toMatchObject({
    value: [{ exitCode: 3, stdout: 'hello', stderr: 'bad\n', timedOut: false }, 'a.txt\n'],
    agentsStarted: 0,
    failures: [],
  })
  expect(host.parent.session.events).toEqual([])
})

test('exec gives the whole of a long output, or an error', async () => {
  const host = await start({ rows: { 'bash-sandbox': { maxSpillBytes: 1_000_000 } } })
  const lines = (await host.run(`return (await exec('seq 100000')).stdout`)).value.split('\n')
  expect([lines.length, lines[0], lines.at(-2)]).toEqual([100_001, '1', '100000'])
  expect(await host.run(`await exec('seq 1000000')`)).toMatchObject({
    errorCode: 'EXEC_FAILED',
    error: expect.stringContaining('printed more than the host keeps'),
  })
})

test('a command that timed out says so, and is a listed failure, on a resume too', async () => {
  const host = await start({ journal: scratch() })
  const script = `return exec('sleep 60', { timeoutMs: 100 })`
  const first = host.start(script)
  await first.result.then(first.dispose)
  for (const result of [await first.result, await host.run(script, { resume: { runId: first.id } })]) {
    expect(result).toMatchObject({
      value: { exitCode: null, timedOut: true },
      failures: [{ kind: 'command', code: 'TIMEOUT', label: 'sleep 60', line: 1 }],
    })
  }
})

test('exec is not under the shell’s default limit, and a host’s ceiling is a timeout like any other', async () => {
  const host = await start({ rows: { 'bash-sandbox': { timeoutMs: 50 } } })
  expect(await host.run(`return exec('sleep 0.2')`)).toMatchObject({ value: { exitCode: 0 }, failures: [] })
  const capped = await start({ rows: { 'bash-sandbox': { timeoutMs: 50, maxTimeoutMs: 50 } } })
  expect((await capped.run(`return exec('sleep 60')`)).failures).toMatchObject([
    { code: 'TIMEOUT', reason: expect.stringContaining("the host's limit") },
  ])
})

test('exec is under the parent’s sandbox and guards', async () => {
  const outside = join(scratch({}, OUTSIDE_TEMP), 'file')
  const host = await start()
  expect((await host.run(`return exec('touch ' + args)`, { args: outside })).value.exitCode).toBe(1)
  expect(existsSync(outside)).toBe(false)

  host.ctx.on('tools/pre-execute', async () => ({ kind: 'ask' }))
  expect(await host.run(`await exec('true')`)).toMatchObject({
    errorCode: 'EXEC_FAILED',
    error: expect.stringMatching(/approval/),
  })
})

test('exec has its own cap', async () => {
  const host = await start({ config: { maxTotalCommands: 2 } })
  expect((await host.run(`for (;;) await exec('true')`)).errorCode).toBe('EXEC_CAP')
})

test('cancelling a run ends its command', async () => {
  const host = await start({ config: { disposeGraceMs: 600_000 } })
  const run = host.start(`await exec('touch started; sleep 600')`)
  await until(() => existsSync(join(host.cwd, 'started')))
  await run.dispose()
  expect((await run.result).stopReason).toBe('cancelled')
})

test('what a holder’s hook writes is not taken for a change on a resume', async () => {
  const host = await start({ journal: scratch(), cwd: scratch({ 'a.txt': 'a' }) })
  const hooks = { look: async () => (writeFileSync(join(host.cwd, 'a.txt'), 'b'), null) }
  const first = host.start(`await host.look()`, { hooks, beforeEnd: async () => {} })
  await first.result.then(first.dispose)
  await host.run(`await exec('true')`, { hooks, resume: { runId: first.id, replay: false } })
  expect(host.seen('log')).toEqual([])
})
