// What other tests hold for a usual repository, again for each way in which one can be set up.
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { Workspace } from '../src/index.ts'
import {
  apply,
  COMMIT,
  EDITS,
  expectCrlfKept,
  expectOddWorkApplied,
  expectWorktreeLikeCaller,
  GIT,
  leftovers,
  make,
  repository,
  sh,
  useNewHome,
  withSubmodules,
  work,
  worktreesOf,
} from './repository.ts'

beforeEach(useNewHome)

const open = cwd => worktreesOf(cwd).reserve('child')()
const branchOf = async (cwd, command) => (await work(cwd, command)).branch

test.each([
  ['a link where a folder was', 'mv src lib; ln -s lib src', '.'],
  ['a detached HEAD', `git switch -q --detach; ${EDITS}`, '.'],
  ['no commit yet', `rm -rf .git; git init -q; ${EDITS}`, '.'],
  ['no index yet', 'rm -rf .git; git init -q', '.'],
  ['a linked worktree', `git worktree add -q -b other linked; cd linked; ${EDITS}`, 'linked'],
  ['a stash and a split index', `echo s > a.txt; ${GIT} stash -q; git update-index --split-index; ${EDITS}`, '.'],
  [
    'a shallow clone',
    `${COMMIT}; git clone -q --depth 1 "file://$PWD" 'a "clone" é'; cd a\\ *; ${EDITS}`,
    'a "clone" é',
  ],
  ['SHA-256', `rm -rf .git; git init -q --object-format=sha256; ${COMMIT}; ${EDITS}`, '.'],
  ['CRLF in the files', `git config core.autocrlf true; rm a.txt src/b.txt .gitignore; git checkout -q .`, '.'],
])('a worktree has what the caller has, and an unchanged one leaves nothing: %s', (_, setup, folder) =>
  expectWorktreeLikeCaller(setup, folder),
)

test.each([
  ['no commit yet', 'rm -rf .git; git init -q', '.'],
  ['a shallow clone', `${COMMIT}; git clone -q --depth 1 "file://$PWD" clone`, 'clone'],
  ['a linked worktree', 'git worktree add -q linked', 'linked'],
  ['a sparse checkout', 'git sparse-checkout set --sparse-index other', '.'],
])('odd names, links, modes and binary files are applied: %s', (_, setup, folder) =>
  expectOddWorkApplied(join(repository(setup), folder)),
)

test.each([
  ['core.autocrlf', `git config core.autocrlf true; rm a.txt; git checkout -q a.txt`],
  ['an attribute', `echo '*.txt eol=crlf' > .gitattributes; ${COMMIT}; rm a.txt; git checkout -q a.txt`],
])('CRLF that comes from %s stays', (_, setup) => expectCrlfKept(setup))

test('in the middle of a merge, a worktree has the files with their markers', async () => {
  const cwd = repository(`git switch -qc side; echo x > a.txt; ${COMMIT}; git switch -q main; echo y > a.txt; ${COMMIT}
    ${GIT} merge side || true`)
  expect(sh((await open(cwd)).cwd, 'cat a.txt')).toContain('<<<<<<<')
})

test('a partial clone that lacks a file fails without fetching it, and leaves nothing', async () => {
  const clone = 'git config uploadpack.allowFilter true; git clone -q --sparse --filter=blob:none "file://$PWD" clone'
  const cwd = join(repository(clone), 'clone')
  await expect(open(cwd)).rejects.toThrow(/^git [\w-]+ failed: .*src\/b\.txt/)
  expect(leftovers(cwd)).toEqual([])
})

test('an untracked repository is left out, and one that the child makes of a submodule is not kept', async () => {
  const cwd = repository(`git clone -q . sub; ${COMMIT}; git init -q loose; touch loose/x`)
  const worktree = await open(cwd)
  expect(sh(worktree.cwd, 'ls; ls -A sub')).toBe('a.txt\nsrc\nsub\n.gitignore\na.txt\nsrc\n')
  sh(worktree.cwd, 'git init -q sub')
  await expect(worktree.keep()).rejects.toThrow('sub/ is another repository')
})

test('submodules are given with their uncommitted work, and leave nothing if unchanged', async () => {
  const cwd = withSubmodules()
  sh(cwd, 'cd sübmodule; echo edited > inner/a.txt; ln -s a.txt link; mkdir build; touch build/x')
  const VIEW = 'find . -name .git -prune -o -name build -prune -o ! -type d -exec cksum {} + | sort'
  expect(
    await branchOf(cwd, `test "$(${VIEW})" = '${sh(cwd, VIEW).trim()}'; test -e sübmodule/build/x`),
  ).toBeUndefined()
  expect(leftovers(cwd)).toEqual([])
})

test('a link where a submodule had a folder is not written through', async () => {
  const [cwd, outside] = [withSubmodules(), scratch({ 'b.txt': 'kept' })]
  sh(cwd, `rm -r sübmodule/src; ln -s ${outside} sübmodule/src`)
  expect(await branchOf(cwd, 'test -L sübmodule/src')).toBeUndefined()
  expect(sh(outside, 'cat b.txt')).toBe('kept')
})

test.each([
  ['a sparse checkout', () => repository('git sparse-checkout set other')],
  ['a sparse index', () => repository('git sparse-checkout set --sparse-index other')],
  ['a submodule', () => join(withSubmodules(), 'sübmodule')],
  [
    'a bare repository’s worktree',
    () => join(repository('git clone -q --bare . b; git -C b worktree add -q ../w'), 'w'),
  ],
])('a child of a run in %s has every file, and its work is applied', async (_, make) => {
  const cwd = make()
  const branch = await branchOf(cwd, 'test -z "$(git status -s)"; echo more >> src/b.txt; echo new > src/c.txt')
  expect(await apply(cwd, [branch])).toEqual(['applied'])
  expect(sh(cwd, 'cat src/b.txt src/c.txt')).toBe('b\nmore\nnew\n')
})

test('work inside a submodule is applied to its files', async () => {
  const cwd = withSubmodules()
  const branches = [
    await branchOf(cwd, 'sed -i 1s/1/first/ sübmodule/a.txt; rm sübmodule/inner/src/b.txt; echo x >> a.txt'),
    await branchOf(cwd, 'echo new > sübmodule/new.txt; mkdir sübmodule/build; touch sübmodule/build/x'),
    await branchOf(cwd, 'echo outside > src/b.txt'),
    await branchOf(cwd, 'echo last >> sübmodule/a.txt'),
  ]
  expect(branches[0].files).toEqual(['a.txt', 'sübmodule/a.txt', 'sübmodule/inner/src/b.txt'])
  expect(await apply(cwd, [branches[1]])).toEqual(['applied'])
  expect(await apply(cwd, branches)).toEqual(['applied', 'applied-before', 'applied', 'applied'])
  expect(sh(cwd, 'cd sübmodule; git status -s; git -C inner status -s; sed -n "1p;\\$p" a.txt')).toMatch(
    /^ M a.txt\n [mM] inner\n\?\? new.txt\n D src\/b.txt\nfirst\nlast\n$/,
  )
})

test('an untracked RONDO_HOME inside the repository is in no snapshot', async () => {
  const cwd = repository(make('.rondo/config.yml'))
  vi.stubEnv('RONDO_HOME', join(cwd, '.rondo'))
  const look = async () => (await new Workspace(cwd, { environment: createEnvironment() }).fingerprint()).files
  const before = await look()
  await open(cwd)
  expect((await branchOf(cwd, 'test ! -e .rondo; touch mine')).files).toEqual(['mine'])
  expect(await look()).toEqual(before)
})
