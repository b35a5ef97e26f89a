import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { Checkpoints } from '../src/index.ts'
import { EDITS, repository, sh, stateOf } from './repository.ts'

const open = (folder, options) =>
  new Checkpoints({
    folder,
    runId: randomUUID(),
    environment: createEnvironment(folder, { PATH: process.env.PATH, HOME: scratch() }),
    ...options,
  })
const listed = (checkpoints, a, b) => checkpoints.changes(a.id, b.id).map(({ status, path }) => `${status} ${path}`)
const FILES = `find . -name .git -prune -o ! -type d -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort`

test('a checkpoint brings back uncommitted and ignored work, though the repository is deleted', async () => {
  const cwd = repository(`${EDITS}; echo .env >> .gitignore; echo key > .env; chmod 600 .env`)
  const [state, files, checkpoints] = [stateOf(cwd), sh(cwd, FILES), open(cwd)]
  const first = await checkpoints.take()
  expect(stateOf(cwd)).toBe(state)
  sh(cwd, 'git reset -q --hard; git clean -qfdx; rm -rf .git')
  const { before, after } = await checkpoints.restore(first.id)
  expect([sh(cwd, FILES), after.id]).toEqual([files, first.id])
  expect(listed(checkpoints, first, before)).toEqual([
    'deleted .env',
    'modified .gitignore',
    'modified a.txt',
    'deleted build/out',
    'added src/b.txt',
    'deleted src/new.txt',
  ])
})

test('links, modes, odd names and files that become folders are restored, and git can apply their diff', async () => {
  const odd = `"$(printf '\\377\\n"x')"`
  const cwd = scratch({ 'a b': '1\r\n2\r\n', file: 'f', 'folder/inner': 'i\n', tool: 't\n', ü: '' })
  sh(cwd, `ln -s file link; echo odd > ${odd}`)
  const [files, checkpoints, copy] = [sh(cwd, FILES), open(cwd), scratch()]
  sh(cwd, `cp -a . ${copy}`)
  const first = await checkpoints.take()
  sh(cwd, `rm -r file folder link ü; mkdir file; echo x > file/x; ln -s tool folder; echo l > link; chmod +x tool`)
  sh(cwd, `printf 3 >> 'a b'; echo more >> ${odd}`)
  const patch = join(scratch(), 'patch')
  writeFileSync(patch, (await checkpoints.diff(first.id, (await checkpoints.take()).id)).text)
  expect(sh(copy, `git apply ${patch}; ${FILES}`)).toBe(sh(cwd, FILES))
  await checkpoints.restore(first.id)
  expect(sh(cwd, FILES)).toBe(files)
})

test('an edit of .gitignore neither hides a file nor makes a data set look new', async () => {
  const cwd = repository('mkdir build lib; (cd build; seq 1001 | xargs touch); echo 1 > lib/x')
  const checkpoints = open(cwd)
  const first = await checkpoints.take()
  sh(cwd, 'echo lib > .gitignore; echo 2 > lib/x; (cd lib; seq 1001 | xargs touch)')
  expect(listed(checkpoints, first, await checkpoints.take())).toEqual(['modified .gitignore', 'modified lib/x'])
  expect(await checkpoints.writtenUnseen(0)).toBe('lib')
  expect(await checkpoints.writtenUnseen(Date.now() + 1000)).toBeUndefined()
  await checkpoints.restore(first.id)
  expect([existsSync(join(cwd, 'build/7')), readFileSync(join(cwd, 'lib/x'), 'utf8')]).toEqual([true, '1\n'])
})

test('nothing is read through a link that has taken the place of a folder', async () => {
  const [cwd, outside] = [repository(), scratch({ 'b.txt': 'secret' })]
  const checkpoints = open(cwd)
  const first = await checkpoints.take()
  sh(cwd, `rm -r src; ln -s ${outside} src`)
  expect(listed(checkpoints, first, await checkpoints.take())).toEqual(['added src', 'deleted src/b.txt'])
  await checkpoints.restore(first.id)
  expect(sh(cwd, `cat src/b.txt ${outside}/b.txt`)).toBe('b\nsecret')
})

test('a file that is too large to copy is named, and is never replaced', async () => {
  const cwd = scratch({ grows: 'g', small: 's', big: 'b'.repeat(200) })
  const checkpoints = open(cwd, { limits: { file: 100, ignoredFile: 100, large: 1e6, total: 1e6 } })
  const first = await checkpoints.take()
  sh(cwd, 'echo x >> big; seq 100 > grows; rm small')
  expect(await checkpoints.restore(first.id)).toMatchObject({ files: ['small'], left: ['big', 'grows'] })
})

test('a bounded diff shows small changes whole, and only names ignored files', async () => {
  const cwd = repository()
  const checkpoints = open(cwd)
  const first = await checkpoints.take()
  sh(cwd, 'seq 5000 > a.txt; echo more >> src/b.txt; mkdir build; echo secret > build/key')
  const { id } = await checkpoints.take()
  const { text, cut } = await checkpoints.diff(first.id, id, { maxChars: 1500 })
  expect([text.length <= 1500, cut]).toEqual([true, ['a.txt']])
  expect(text).toContain('# Added build/key (git ignores it)\ndiff --git a/src/b.txt b/src/b.txt\n')
  expect(text).toContain('+more\n')
  expect((await checkpoints.diff(first.id, id, { paths: ['build'], ignored: true })).text).toMatch(
    /^diff.*\+secret\n$/s,
  )
})
