import { expect, test, vi } from 'vitest'
import { BY_SCHEMA, call, checksOf, expectFailureListed, expectFailureMended, IN_TEXT, start } from './checked.ts'
import { repository } from './repository.ts'

test('an agent that answers with text mends a failure too', () => expectFailureMended(IN_TEXT))

test('an agent that answers by a schema is not believed either', () => expectFailureListed(BY_SCHEMA))

test.each([IN_TEXT, BY_SCHEMA])(
  'an agent pays nothing more for a check that passes, however long that is silent (%#)',
  async ({ options, answer }) => {
    const host = await start()
    const script = `return ${call([], { ...options, check: 'sleep 3', stallMs: 1500 })}`
    expect(await host.run(script)).toMatchObject({ value: answer(1), failures: [] })
    expect(host.model.requests).toHaveLength(1)
  },
)

test('a missing program costs no further tries, unless it is one that the agent can provide', async () => {
  const host = await start()
  const { failures } = await host.run(`return ${call([], { check: 'true && no-such-runner' })}`)
  expect(failures).toMatchObject([{ code: 'CHECK_FAILED', reason: expect.stringContaining('no-such-runner') }])
  expect(host.model.requests).toHaveLength(1)
  const provide = 'printf "exit 0" > t.sh; chmod +x t.sh'
  expect((await host.run(`return ${call(['true', provide], { check: './t.sh' })}`)).value).toBe('Passed at try 2')
  expect((await host.run(`return ${call([], { check: 'no-such-runner || true' })}`)).failures).toEqual([])
})

test('a recorded answer serves only the same check', async () => {
  const host = await start()
  const script = check => `return ${call(['echo x > a.txt'], { check })}`
  const { runId } = await host.record(script('true'))
  expect(await host.record(script('true'), { resume: { runId } })).toMatchObject({ agentsStarted: 0, agentsReused: 1 })
  const other = await host.record(script('false'), { resume: { runId } })
  expect([other.value, checksOf(other.recorded)]).toEqual([null, ['failed']])
})

test('the set-up command and the checks use the worktree’s programs, although the user’s PATH names the checkout’s', async () => {
  const cwd = repository(`mkdir build; printf '#!/bin/sh\\ntest -e "\${0%%/*}/../$1"' > build/has; chmod +x build/has`)
  vi.stubEnv('PATH', `${cwd}/build:${process.env.PATH}`)
  const host = await start({ cwd, setup: 'touch build/ready; has build/ready' })
  const script = `await ${call(['touch x'], { check: 'has x' })}; await ${call(['rm a.txt'], { check: 'has a.txt' })}
      return checkMerged('has x')`
  const { value, branches } = await host.run(script)
  expect([value?.passed, checksOf(branches)]).toEqual([true, ['passed', 'failed']])
})
