import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { Checkpoints } from '../src/index.ts'
import { COMMIT, repository, sh, withSubmodules } from './repository.ts'

const FILES = `find . -name .git -prune -o ! -type d -printf '%p %y %m\\n' -type f -exec cksum {} + | sort`
const SPOIL = `find . -name .git -prune -o -name '*.txt' -print | while read -r f; do echo run >> "$f"; touch "$f.new"; done`
const open = folder =>
  new Checkpoints({
    folder,
    runId: randomUUID(),
    environment: createEnvironment(folder, { PATH: process.env.PATH, HOME: scratch() }),
  })

const PLACES = {
  'a folder without git': () => scratch({ 'a.txt': 'a', 'deep/b.txt': 'b' }),
  'a subfolder': () => join(repository(), 'src'),
  'a linked worktree'() {
    const linked = join(scratch(), 'linked')
    repository(`git worktree add -q ${linked}`)
    return linked
  },
  submodules: withSubmodules,
  'a nested repository': () => repository(`mkdir inner; cd inner; git init -q; echo i > i.txt; ${COMMIT}`),
  'CRLF line endings': () => repository('git config core.autocrlf true; rm a.txt; git checkout -q a.txt'),
  'a file of 3 MB': () => repository('seq 500000 > large.txt'),
}

test.each(Object.entries(PLACES))('a run is undone to the byte, with %s', async (_, make) => {
  const folder = make()
  const [files, checkpoints] = [sh(folder, FILES), open(folder)]
  const { id } = await checkpoints.begin()
  sh(folder, SPOIL)
  const changes = await checkpoints.end()
  expect([changes.total > 1, changes.discarded]).toEqual([true, undefined])
  expect(await checkpoints.undo('run')).toMatchObject({ files: changes.files, conflicts: [], left: [] })
  expect([sh(folder, FILES), (await checkpoints.take()).id]).toEqual([files, id])
})

test("no filter, driver, hook or monitor of the repository's is run", async () => {
  const sign = join(scratch(), 'ran')
  const keys = 'filter.x.clean filter.x.smudge diff.x.textconv diff.external merge.x.driver core.fsmonitor'
  const folder = repository(`echo '* filter=x diff=x merge=x' > .gitattributes
    for key in ${keys}; do git config $key 'touch ${sign}; cat'; done`)
  const checkpoints = open(folder)
  await checkpoints.begin()
  sh(folder, 'sed -i 1s/1/run/ a.txt')
  await checkpoints.end()
  sh(folder, 'echo mine >> a.txt')
  expect((await checkpoints.review('run')).text).toContain('+run\n')
  expect((await checkpoints.undo('run')).files).toEqual(['a.txt'])
  expect([existsSync(sign), sh(folder, 'xargs < a.txt')]).toEqual([false, '1 2 3 4 5 6 7 8 9 mine\n'])
})
