import { execFileSync } from 'node:child_process'
import { runRondo } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { scriptedLoop } from './scripted-loop.ts'

const COMMIT = 'git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm first'
const FILES = 'find . -name .git -prune -o -type f -exec cksum {} + | sort'

describe.each(['ralph', 'goal'])('%s', kind => {
  test.each(['git checkout .; git clean -fd', 'git reset --hard; rm -- *draft*'])(
    'uncommitted work that `%s` has discarded is named, and `rondo undo` brings it back',
    async command => {
      const rondo = await scriptedLoop(kind, { a: '1\n' }, () => ({ does: `${command}; touch w`, done: true }))
      const sh = script => execFileSync('sh', ['-ec', script], { cwd: rondo.cwd, encoding: 'utf8' })
      const mine = sh(`${COMMIT}; echo mine >> a; echo d > './-ü "draft"'; ${FILES}`)
      const { runId, changes } = await rondo.loop({ check: ['test -f w'] })
      expect(changes.discarded).toEqual(['-ü "draft"', 'a'])
      expect((await runRondo(['undo', runId], { cwd: rondo.cwd, env: rondo.env })).code).toBe(0)
      expect(sh(FILES)).toBe(mine)
    },
  )
})
