import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { until } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import {
  BY_SCHEMA,
  call,
  checksOf,
  expectFailureListed,
  expectFailureMended,
  IN_TEXT,
  SCHEMA,
  start,
} from './checked.ts'
import { leftovers, sh, stateOf } from './repository.ts'

test('an agent is told its check, hears a failure, and mends it in the same conversation', () =>
  expectFailureMended(BY_SCHEMA))

test('an agent is not believed: work that still fails gives null, a listed failure and a branch that says so', () =>
  expectFailureListed(IN_TEXT))

test('an edit made in the same step as the answer is not left unchecked', async () => {
  const bash = command => ({ name: 'bash', args: { command, description: 'Work' } })
  const answer = { name: 'structured_output', args: { tries: 1 } }
  const calls = [bash('sleep 0.3; echo good > a.txt'), answer, bash('echo bad > a.txt')]
  const host = await start({ model: () => ({ calls }) })
  const { branches } = await host.run(`return ${call([], { schema: SCHEMA, check: 'grep good a.txt' })}`)
  expect([branches[0].check, sh(host.cwd, `git show ${branches[0].name}:a.txt`)]).toEqual(['passed', 'good\n'])
  expect(host.model.requests).toHaveLength(1)
})

test('a check is confined to the worktree, and is under the guards of the calling agent', async () => {
  const host = await start()
  const before = stateOf(host.cwd)
  await host.run(`return ${call([], { check: `touch ${host.cwd}/x; true` })}`)
  expect(stateOf(host.cwd)).toBe(before)
  host.parent.ctx.tools.guard(({ agent, name }) =>
    name === 'bash' && agent.id === host.parent.id ? 'No shell.' : undefined,
  )
  expect(await host.run(`return ${call([], { check: 'true' })}`)).toMatchObject({
    error: expect.stringContaining('No shell.'),
    agentsStarted: 0,
  })
})

test('a check that is misused, or could never run, is refused before any request', async () => {
  const host = await start()
  for (const [options, words] of [
    [{ check: 'true', isolation: undefined }, "only with isolation: 'worktree'"],
    [{ check: '' }, 'empty check'],
    [{ check: ' ' }, 'empty check'],
    [{ checkTimeoutMs: 5 }, 'no check'],
    [{ check: 'cd src && CI=1 no-such-runner test | tail' }, 'no-such-runner: command not found'],
    [{ check: 'echo "open' }, 'unexpected EOF'],
  ]) {
    expect(
      await host.run(`return parallel([1, 2].map(() => () => ${call([], options)}))`, { lenient: true }),
    ).toMatchObject({
      errorCode: 'INVALID_ARGUMENT',
      error: expect.stringContaining(words),
    })
  }
  expect([host.model.requests, leftovers(host.cwd)]).toEqual([[], []])
})

test('a check that hangs fails at its limit, and a cancelled one is no verdict', async () => {
  const host = await start()
  const { failures } = await host.run(`return ${call([], { check: 'sleep 600', checkTimeoutMs: 50 })}`)
  expect(failures[0].reason).toContain('timed out after 0.05 s (checkTimeoutMs')

  const running = []
  host.ctx.on('tools/pre-execute', (call, next) => (running.push(call.arguments.command), next()))
  const run = host.start(`return ${call(['echo x > a.txt'], { check: 'sleep 600' })}`)
  await until(() => running.some(command => command.endsWith('; sleep 600')))
  run.cancel()
  const { branches, failures: none } = await run.result
  expect([branches.map(({ finished, check }) => [finished, check]), none]).toEqual([[[false, undefined]], []])
})

describe('the set-up command', () => {
  test('prepares the worktree of an agent and of a merge', async () => {
    const host = await start({ setup: 'mkdir -p build; touch build/ready' })
    const check = 'test -e build/ready'
    const script = `await ${call([`${check} && touch x`], { check })}; return checkMerged('${check} -a -e x')`
    expect(await host.run(script)).toMatchObject({ value: { passed: true }, failures: [] })
    expect(existsSync(join(host.cwd, 'build'))).toBe(false)
  })

  test('that fails is an error with its output, before any request', async () => {
    const host = await start({ setup: 'echo no such package >&2; exit 7' })
    expect((await host.run(`return ${call([])}`)).error).toMatch(/exit code 7[^]*no such package/)
    expect([host.model.requests, leftovers(host.cwd)]).toEqual([[], []])
  })

  test('is ended with its run', async () => {
    const host = await start({ setup: 'sleep 600' })
    const started = new Promise(resolve => host.ctx.on('tools/pre-execute', (_, next) => (resolve(), next())))
    const run = host.start(`return ${call([])}`)
    await started
    run.cancel()
    expect([(await run.result).stopReason, leftovers(host.cwd)]).toEqual(['cancelled', []])
  })
})

describe('checkMerged()', () => {
  const both = `await ${call(['echo x > x'], { label: 'x', check: 'true' })}; await ${call(['touch y'], { label: 'y', check: 'true' })}`

  test('sees the finished branches together, leaves out one in conflict, and changes nothing', async () => {
    const host = await start()
    const before = stateOf(host.cwd)
    const { value, failures, branches } = await host.run(`${both}
      await ${call(['echo other > x'], { label: 'clash' })}
      await ${call(['touch z'], { label: 'broken', check: 'false' })}
      return [branches(), await checkMerged('touch made; grep -x x x && test -e y -a ! -e z')]`)
    const [x, y, clash, broken] = branches.map(({ name }) => name)
    expect(value).toEqual([
      [
        { name: x, label: 'x', files: ['x'], finished: true, check: 'passed' },
        { name: y, label: 'y', files: ['y'], finished: true, check: 'passed' },
        { name: clash, label: 'clash', files: ['x'], finished: true },
        { name: broken, label: 'broken', files: ['z'], finished: false, check: 'failed' },
      ],
      { passed: true, outcome: 'passed', output: '', merged: [x, y], conflicts: [clash] },
    ])
    expect(failures.map(({ code }) => code)).toEqual(['CHECK_FAILED', 'MERGE_CONFLICT'])
    expect([stateOf(host.cwd), leftovers(host.cwd).length]).toEqual([before, 4])
    expect((await host.run(`await checkMerged('true', { branches: ['main'] })`)).errorCode).toBe('INVALID_ARGUMENT')
  })

  test('that fails holds its branches back, through a resume and a fork, until a retry passes', async () => {
    const host = await start()
    const script = `await ${call(['touch x'], { check: 'true' })}; return (await checkMerged('echo no; test -e mended')).output`
    const first = await host.record(script)
    const held = ['failed-merged']
    sh(host.cwd, 'touch mended')

    const resume = { runId: first.runId }
    const cancelled = await host.record(script, { resume, signal: AbortSignal.abort() })
    const again = await host.record(script, { resume })
    const edited = await host.record(`${script} // edited`, { resume })
    for (const { branches, recorded } of [first, cancelled, again, edited]) {
      expect([checksOf(branches), checksOf(recorded)]).toEqual([held, held])
    }
    for (const result of [first, again, edited]) {
      expect(result).toMatchObject({ value: 'no', failures: [{ kind: 'command', code: 'MERGED_CHECK_FAILED' }] })
    }

    const retried = await host.record(script, { resume: { ...resume, retryFailed: true } })
    expect(retried).toMatchObject({ agentsStarted: 0, failures: [] })
    expect(checksOf([...retried.branches, ...retried.recorded])).toEqual(['passed', 'passed'])
  })
})
