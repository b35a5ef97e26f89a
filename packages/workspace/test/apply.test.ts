import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { beforeEach, expect, test, vi } from 'vitest'
import { apply, COMMIT, leftovers, LINES, repository, sh, stateOf, useNewHome, worktreesOf } from './repository.ts'

beforeEach(useNewHome)

/** The finished branches of children that were called together, and each ran one command. */
function branchesOf(cwd, ...commands) {
  const worktrees = worktreesOf(cwd)
  return Promise.all(
    commands.map(async command => {
      const worktree = await worktrees.reserve('child')()
      sh(worktree.cwd, command)
      return { ...(await worktree.keep().finally(() => worktree.remove())), finished: true }
    }),
  )
}

const set = (line, text) => `sed -i '${line}s/.*/${text}/' a.txt`

test('edits to one file from two branches, the snapshot and since all land, and nothing is staged or committed', async () => {
  const cwd = repository(`${set(1, 'staged')}; git add a.txt; echo untracked > new.txt`)
  const branches = await branchesOf(cwd, `${set(3, 'A')}; echo A >> new.txt`, `${set(6, 'B')}; rm src/b.txt`)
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
  const branches = await branchesOf(cwd, set(1, 'A'), `${set(1, 'B')}; touch b-only`, 'echo C > src/b.txt', 'touch d')
  sh(cwd, 'echo mine > src/b.txt')
  const conflicts = [[{ file: 'a.txt', with: [branches[0].name] }], [{ file: 'src/b.txt', with: [] }]]
  expect(await apply(cwd, branches)).toEqual(['applied', ...conflicts, 'applied'])
  expect(sh(cwd, 'head -1 a.txt; cat src/b.txt; ls')).toBe('A\nmine\na.txt\nd\nsrc\n')
  expect(await apply(cwd, branches)).toEqual(['applied-before', ...conflicts, 'applied-before'])
})

test('a second apply does not undo later edits, unless it is asked to merge again', async () => {
  const cwd = repository()
  const branches = await branchesOf(cwd, 'touch unwanted')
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

test('an unfinished branch is applied only on request', async () => {
  const cwd = repository()
  const branches = [{ ...(await branchesOf(cwd, 'touch half'))[0], finished: false }]
  expect([await apply(cwd, branches), readdirSync(cwd).includes('half')]).toEqual([['skipped'], false])
  expect([await apply(cwd, branches, { unfinished: true }), readdirSync(cwd).includes('half')]).toEqual([
    ['applied'],
    true,
  ])
})

test.each([
  [
    'an ignored file',
    'mkdir build; echo mine > build/x',
    ': > .gitignore; mkdir build; echo child > build/x',
    'build/x',
  ],
  ['an ignored folder', 'mkdir build; echo mine > build/x', 'touch build', 'build'],
  ['an ignored link', 'echo out >> .git/info/exclude; ln -s src out', 'mkdir out; touch out/x', 'out'],
  [
    'an edit that git is told to overlook',
    `git update-index --assume-unchanged a.txt; ${set(1, 'mine')}`,
    set(1, 'A'),
    'a.txt',
  ],
])('%s is not overwritten', async (_, mine, childs, file) => {
  const cwd = repository()
  const branches = await branchesOf(cwd, childs)
  const before = (sh(cwd, mine), stateOf(cwd))
  expect(await apply(cwd, branches)).toEqual([[{ file, with: [] }]])
  expect(stateOf(cwd)).toBe(before)
})

test.each([
  ['no commit yet', 'rm -rf .git; git init -q', '.', 'true'],
  ['a shallow clone', `${COMMIT}; git clone -q --depth 1 "file://$PWD" clone`, 'clone', 'true'],
  ['a linked worktree', 'git worktree add -q linked', 'linked', 'true'],
  ['a sparse checkout', 'git sparse-checkout set --sparse-index other', '.', 'true'],
  ['work that was committed since, on another branch', 'echo more >> a.txt', '.', `git switch -qc side; ${COMMIT}`],
])('odd names, links, modes and binary files are applied: %s', async (_, setup, folder, since) => {
  const cwd = join(repository(setup), folder)
  const work = `printf '\\0\\1' > "$(printf '\\377\\n*')"; ln -s a.txt ./-link; chmod +x a.txt; echo child >> src/b.txt`
  const branches = await branchesOf(cwd, work)
  sh(cwd, since)
  expect(await apply(cwd, branches)).toEqual(['applied'])
  expect(sh(cwd, `test -x a.txt; readlink ./-link; cat src/b.txt "$(printf '\\377\\n*')"`)).toBe(
    'a.txt\nb\nchild\n\0\x01',
  )
})

test('an edit follows a file that was renamed since, and no merge driver or filter is run', async () => {
  const marks = scratch()
  const cwd = repository(`printf '* merge=p\\nb.txt filter=p\\n' > .gitattributes
    for key in merge.p.driver filter.p.clean filter.p.smudge; do git config $key 'touch ${marks}/ran'; done`)
  const branches = await branchesOf(cwd, 'echo child | tee -a a.txt src/b.txt')
  sh(cwd, `${set(1, 'mine')}; mv a.txt moved.txt`)
  expect(await apply(cwd, branches)).toEqual(['applied'])
  expect([sh(cwd, 'cat moved.txt'), readdirSync(marks)]).toEqual([`${LINES.replace('1', 'mine')}child\n`, []])
})

test.each([
  ['core.autocrlf', `git config core.autocrlf true; rm a.txt; git checkout -q a.txt`],
  ['an attribute', `echo '*.txt eol=crlf' > .gitattributes; ${COMMIT}; rm a.txt; git checkout -q a.txt`],
  ['a commit from before core.autocrlf', `sed -i 's/$/\\r/' a.txt; ${COMMIT}; git config core.autocrlf true`],
])('CRLF that comes from %s stays', async (_, setup) => {
  const cwd = repository(setup)
  const branches = await branchesOf(cwd, 'sed -i 1s/1/A/ a.txt')
  sh(cwd, 'sed -i 9s/9/mine/ a.txt')
  expect(await apply(cwd, branches)).toEqual(['applied'])
  expect(sh(cwd, 'cat a.txt')).toBe(LINES.replace('1', 'A').replace('9', 'mine').replaceAll('\n', '\r\n'))
})

test('where RONDO_HOME is in the repository, no branch writes there, and git does not see the undo records', async () => {
  const cwd = repository()
  const [harmful, harmless] = await branchesOf(cwd, 'mkdir .rondo; touch .rondo/config.yml', set(1, 'A'))
  vi.stubEnv('RONDO_HOME', join(cwd, '.rondo'))
  await expect(apply(cwd, [harmful])).rejects.toThrow(".rondo/config.yml, which is Rondo's own")
  expect([await apply(cwd, [harmless]), sh(cwd, 'git status -s')]).toEqual([['applied'], ' M a.txt\n'])
})
