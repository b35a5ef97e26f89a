import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { beforeEach, expect, test, vi } from 'vitest'
import {
  apply,
  branchesOf,
  COMMIT,
  expectCrlfKept,
  expectOddWorkApplied,
  leftovers,
  LINES,
  repository,
  sh,
  stateOf,
  useNewHome,
  work,
} from './repository.ts'

beforeEach(useNewHome)

const set = (line, text) => `sed -i '${line}s/.*/${text}/' a.txt`

test('edits to one file from two branches, the snapshot and since all land, and nothing is staged or committed', async () => {
  const cwd = repository(`${set(1, 'staged')}; git add a.txt; echo untracked > new.txt`)
  const branches = branchesOf(cwd, { A: `${set(3, 'A')}; echo A >> new.txt`, B: `${set(6, 'B')}; rm src/b.txt` })
  sh(cwd, set(9, 'since'))
  const own = 'git rev-parse HEAD; cksum .git/index; git stash list'
  const before = sh(cwd, own)
  expect(await apply(cwd, branches)).toEqual(['applied', 'applied'])
  expect(sh(cwd, 'cat a.txt new.txt; ls')).toBe('staged\n2\nA\n4\n5\nB\n7\n8\nsince\nuntracked\nA\na.txt\nnew.txt\n')
  expect(sh(cwd, own)).toBe(before)
  expect(leftovers(cwd)).toEqual(branches.map(({ name }) => name).sort())
})

test('a branch in conflict is not applied in part, names the other side, and does not hold up the rest', async () => {
  const cwd = repository()
  const branches = branchesOf(cwd, {
    A: set(1, 'A'),
    B: `${set(1, 'B')}; touch b-only`,
    C: 'echo C > src/b.txt',
    D: 'touch d',
  })
  sh(cwd, 'echo mine > src/b.txt')
  const conflicts = [[{ file: 'a.txt', with: [branches[0].name] }], [{ file: 'src/b.txt', with: [] }]]
  expect(await apply(cwd, branches)).toEqual(['applied', ...conflicts, 'applied'])
  expect(sh(cwd, 'head -1 a.txt; cat src/b.txt; ls')).toBe('A\nmine\na.txt\nd\nsrc\n')
  expect(await apply(cwd, branches.slice(0, 2))).toEqual(['applied-before', conflicts[0]])
})

test('a second apply does not undo later edits, unless it is asked to merge again', async () => {
  const cwd = repository()
  const branches = branchesOf(cwd, { A: 'touch unwanted' })
  await apply(cwd, branches)
  const before = (sh(cwd, 'rm unwanted'), stateOf(cwd))
  expect(await apply(cwd, branches)).toEqual(['applied-before'])
  expect(stateOf(cwd)).toBe(before)
  expect(await apply(cwd, branches, { again: true })).toEqual(['applied'])
  expect(sh(cwd, `ls unwanted; git branch -qD ${branches[0].name}; grep -c rondo .git/config || true`)).toBe(
    'unwanted\n0\n',
  )
  expect(await apply(cwd, branches)).toEqual(['deleted'])
})

test('an edit follows a file that was renamed since, and no merge driver or filter is run', async () => {
  const marks = scratch()
  const cwd = repository(`printf '* merge=p\\nb.txt filter=p\\n' > .gitattributes
    for key in merge.p.driver filter.p.clean filter.p.smudge; do git config $key 'touch ${marks}/ran'; done`)
  const branches = [(await work(cwd, 'echo child | tee -a a.txt src/b.txt')).branch]
  sh(cwd, `${set(1, 'mine')}; mv a.txt moved.txt`)
  expect(await apply(cwd, branches)).toEqual(['applied'])
  expect([sh(cwd, 'cat moved.txt'), readdirSync(marks)]).toEqual([`${LINES.replace('1', 'mine')}child\n`, []])
})

test('where RONDO_HOME is in the repository, no branch writes there, and git does not see the undo records', async () => {
  const cwd = repository()
  const [harmful, harmless] = branchesOf(cwd, { A: 'mkdir .rondo; touch .rondo/config.yml', B: set(1, 'A') })
  vi.stubEnv('RONDO_HOME', join(cwd, '.rondo'))
  await expect(apply(cwd, [harmful])).rejects.toThrow(".rondo/config.yml, which is Rondo's own")
  expect([await apply(cwd, [harmless]), sh(cwd, 'git status -s')]).toEqual([['applied'], ' M a.txt\n'])
})

test('no ignored file, folder or link is overwritten, nor an edit that git is told to overlook', async () => {
  const cwd = repository()
  const branches = branchesOf(cwd, {
    File: ': > .gitignore; mkdir build; echo child > build/x',
    Folder: 'touch build',
    Link: 'mkdir out; touch out/x',
    Edit: set(1, 'A'),
  })
  sh(cwd, `mkdir build; echo mine > build/x; echo out >> .git/info/exclude; ln -s src out`)
  sh(cwd, `git update-index --assume-unchanged a.txt; ${set(1, 'mine')}`)
  const before = stateOf(cwd)
  expect(await apply(cwd, branches)).toEqual(['build/x', 'build', 'out', 'a.txt'].map(file => [{ file, with: [] }]))
  expect(stateOf(cwd)).toBe(before)
})

test('odd names, links, modes and binary files are applied, over work that was committed since on another branch', () =>
  expectOddWorkApplied(repository('echo more >> a.txt'), `git switch -qc side; ${COMMIT}`))

test('CRLF stays, even in a file that was committed before core.autocrlf was set', () =>
  expectCrlfKept(`sed -i 's/$/\\r/' a.txt; ${COMMIT}; git config core.autocrlf true`))
