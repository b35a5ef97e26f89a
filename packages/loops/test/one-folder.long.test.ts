import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { never, scratch, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const DONE = { status: 'complete', summary: 'Done', evidence: ['seen'], nextSteps: [], blocker: '' }

test('a second loop in one folder is refused, of either kind and from any host, and loops elsewhere go on', async () => {
  const cwd = scratch({ 'src/a.txt': 'a' })
  const [link, inner] = [join(scratch(), 'link'), join(cwd, 'inner')]
  symlinkSync(cwd, link)
  mkdirSync(inner)
  for (const folder of [cwd, inner]) execFileSync('git', ['init', '-q'], { cwd: folder })
  const first = await openRondo({ cwd, model: never, preset: 'worker-thread' })
  const holder = await first.start({ kind: 'goal', objective: 'x', judge: false })
  await until(() => first.requests.length > 0)

  async function loopIn(cwd) {
    const rondo = await openRondo({ cwd, env: first.env, model: () => DONE, preset: 'worker-thread' })
    return async kind =>
      rondo.start({ kind, objective: 'y', judge: false }).then(
        async run => (await run.result).error ?? 'completed',
        error => `${error.message} ${rondo.requests.length}`,
      )
  }
  const [same, below, apart] = [await loopIn(link), await loopIn(join(cwd, 'src')), await loopIn(inner)]
  const refusal = new RegExp(`Another loop, run ${holder.id}, is at work in .*rondo stop`)
  for (const start of [() => same('ralph'), () => same('goal'), () => below('ralph')])
    expect(await start()).toMatch(refusal)
  expect(await apart('ralph')).toBe('completed')

  await holder.cancel()
  await holder.result
  expect(await same('ralph')).toBe('completed')
  expect(readdirSync(join(first.env.RONDO_HOME, 'loops'))).toEqual([])
})
