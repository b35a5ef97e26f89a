import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import Worktrees from '../../workspace/src/index.ts'
import { call, startAcpHost } from './harness.ts'

async function start(options) {
  const host = await startAcpHost(options)
  const init = 'git init -q && git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m Start'
  execFileSync('sh', ['-c', init], { cwd: host.cwd })
  await host.ctx.plugin(Worktrees)
  return host
}

const checked = (check, more) => ({ isolation: 'worktree', check, ...more })
const write = (text, answer) => [{ sh: `echo ${text} > a` }, { tool: 'written' }, { say: answer }]

test('a failed check goes back to the same session, for text and for a schema', async () => {
  const host = await start()
  const check = 'cat a; grep -q good a'
  const schema = { type: 'object', required: ['n'], properties: { n: { type: 'integer' } } }
  const { value, branches, failures } = await host.run(`return [
    await ${call([write('bad', 'one'), write('good', 'two')], checked(check))},
    await ${call([write('bad', '{"n":1}'), write('good', '{"n":2}')], checked(check, { schema }))},
    await ${call([write('bad', 'It passes.')], checked(check))}]`)
  expect(value).toEqual(['two', { n: 2 }, null])
  expect(branches.map(branch => branch.check)).toEqual(['passed', 'passed', 'failed'])
  expect(failures).toMatchObject([{ code: 'CHECK_FAILED' }])
  const heard = host.heard()
  expect([heard[0], heard[1], heard.length]).toEqual([
    expect.stringContaining(check),
    expect.stringMatching(/exit code 1[^]* bad\n/),
    8,
  ])
})

test('an agent is neither probed nor ended for silence while its check runs', async () => {
  const host = await start({ config: { childIdleMs: 2000 } })
  const { value } = await host.run(`return ${call([[{ say: 'done' }]], checked('sleep 3'))}`)
  expect([value, host.heard().length]).toEqual(['done', 1])
})
