import { execFileSync } from 'node:child_process'
import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import Worktrees from '../../workspace/src/index.ts'
import { call, startAcpHost } from './harness.ts'

/** Cancels a run once `isAtWork`, and resumes it. */
async function interrupt(host, script, isAtWork) {
  const run = host.start(script)
  await until(isAtWork)
  await run.dispose()
  const notices = []
  host.ctx.on('workflow/log', (_, text) => void notices.push(text))
  return { ...(await host.run(script, { resume: { runId: run.id } })), notices }
}

const HANGS_ONCE = `return ${call([[{ sh: 'test -f a && echo b > b; touch a' }, { hang: true }], [{ say: 'second' }]], { label: 'x' })}`

test('an agent that can load its session goes on in it, and what it replays is not its answer', async () => {
  const host = await startAcpHost({ env: 'FAKE_LOADS=1', journal: scratch() })
  const { value, notices } = await interrupt(host, HANGS_ONCE, () => existsSync(join(host.cwd, 'a')))
  expect([value, existsSync(join(host.cwd, 'b'))]).toEqual(['second', false])
  expect(host.heard()[1]).toMatch(/has now been resumed[^]*tool call that was under way/)
  expect(notices).toContain('"x" was interrupted earlier, and goes on from there.')
})

test.each([
  ['cannot load a session', ''],
  ['could not load its session', 'FAKE_LOADS=login'],
])('an agent that %s starts afresh, and both it and the user are told', async (why, env) => {
  const host = await startAcpHost({ env, journal: scratch() })
  const script = `return ${call([[{ sh: 'test -f a || { touch a; sleep 60; }' }]])}`
  const { value, notices } = await interrupt(host, script, () => existsSync(join(host.cwd, 'a')))
  expect([value, host.heard()[1]]).toEqual(['0 ', expect.stringContaining('An earlier attempt')])
  expect(notices).toContainEqual(expect.stringMatching(`starts afresh, because .* ${why}`))
})

test('an answer that was waiting for its check costs no prompt, and limits that cannot be kept are refused', async () => {
  const host = await startAcpHost({ journal: scratch() })
  const init = 'git init -q && git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m Start'
  execFileSync('sh', ['-c', init], { cwd: host.cwd })
  await host.ctx.plugin(Worktrees)
  const check = 'test -f once || { touch once; sleep 60; }'
  const script = `return ${call([[{ say: 'mine' }]], { isolation: 'worktree', check })}`
  const isChecking = () => globSync(join(process.env.RONDO_HOME, 'worktrees/*/tree/once')).length > 0
  expect(await interrupt(host, script, isChecking)).toMatchObject({ value: 'mine', branches: [{ check: 'passed' }] })
  for (const limit of [{ maxTurns: 3 }, { maxTokens: 9000 }])
    expect(await host.run(`await ${call([], limit)}`)).toMatchObject({ errorCode: 'UNSUPPORTED_OPTION' })
  expect(host.heard()).toHaveLength(1)
})
