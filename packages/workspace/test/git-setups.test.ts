import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { discardWorktrees, locateRemote } from '../src/remote.ts'
import { git } from '../src/programs.ts'
import { apply, COMMIT, leftovers, make, repository, repositoryOf, sh, useNewHome, worktreesOf } from './repository.ts'

beforeEach(useNewHome)

const open = cwd => worktreesOf(cwd).reserve('child')()
const FILTER = `git config filter.up.clean 'tr a-z A-Z'; echo '*.big filter=up' > .gitattributes
  echo one > x.big; echo two > y.big; ${COMMIT}`
const addSubmodule = (from, path) => `git -c protocol.file.allow=always submodule -q add ${from} ${path}; ${COMMIT}`
const withSubmodules = () =>
  repository(`${addSubmodule(repository(addSubmodule(repository(), 'inner')), 'sübmodule')}
    git -c protocol.file.allow=always submodule -q update --init --recursive`)

async function work(cwd, command) {
  const worktree = await open(cwd)
  sh(worktree.cwd, command)
  const branch = await worktree.keep()
  await worktree.remove()
  return branch && { ...branch, finished: true }
}

test('filtered files are given as they are on disk, and never stored so unless the child changes them', async () => {
  const cwd = repository(`${FILTER}; echo edited > y.big; echo secret > new.big`)
  const worktree = await open(cwd)
  expect(sh(worktree.cwd, 'cat x.big y.big new.big; git status -s')).toBe('one\nedited\nsecret\n?? new.big\n')
  expect(sh(cwd, 'git cat-file --batch --batch-all-objects')).not.toMatch(/^(one|edited|secret)$/m)
  sh(worktree.cwd, 'touch x.big')
  expect(await worktree.keep()).toBeUndefined()
})

test('changes to filtered files are applied, unless the caller has changed them too', async () => {
  const cwd = repository(`${FILTER}; echo secret > new.big`)
  const [first, second] = [await work(cwd, 'echo more >> x.big; rm new.big'), await work(cwd, 'echo theirs > y.big')]
  sh(cwd, 'echo mine > y.big')
  expect(await apply(cwd, [first, second])).toEqual(['applied', [{ file: 'y.big', with: [] }]])
  expect(sh(cwd, 'cat *.big')).toBe('one\nmore\nmine\n')
})

test('submodules are given with their uncommitted work, and leave nothing if unchanged', async () => {
  const cwd = withSubmodules()
  sh(cwd, 'cd sübmodule; echo edited > inner/a.txt; ln -s a.txt link; mkdir build; touch build/x')
  const VIEW = 'find . -name .git -prune -o -name build -prune -o ! -type d -exec cksum {} + | sort'
  expect(await work(cwd, `test "$(${VIEW})" = '${sh(cwd, VIEW).trim()}'; test -e sübmodule/build/x`)).toBeUndefined()
  expect(leftovers(cwd)).toEqual([])
})

test('`git submodule update --init` succeeds, and leaves a submodule’s files as they are', async () => {
  const update = 'git submodule update --init; git submodule update --init --recursive sübmodule'
  const branch = await work(withSubmodules(), `echo mine >> sübmodule/a.txt; ${update}`)
  expect(branch.files).toEqual(['sübmodule/a.txt'])
})

test('work inside a submodule is applied to its files', async () => {
  const cwd = withSubmodules()
  const branches = [
    await work(cwd, 'sed -i 1s/1/first/ sübmodule/a.txt; rm sübmodule/inner/src/b.txt; echo x >> a.txt'),
    await work(cwd, 'echo new > sübmodule/new.txt; mkdir sübmodule/build; touch sübmodule/build/x'),
    await work(cwd, 'echo outside > src/b.txt'),
    await work(cwd, 'echo last >> sübmodule/a.txt'),
  ]
  expect(branches[0].files).toEqual(['a.txt', 'sübmodule/a.txt', 'sübmodule/inner/src/b.txt'])
  expect(await apply(cwd, [branches[1]])).toEqual(['applied'])
  expect(await apply(cwd, branches)).toEqual(['applied', 'applied-before', 'applied', 'applied'])
  expect(sh(cwd, 'cd sübmodule; git status -s; git -C inner status -s; sed -n "1p;\\$p" a.txt')).toMatch(
    /^ M a.txt\n [mM] inner\n\?\? new.txt\n D src\/b.txt\nfirst\nlast\n$/,
  )
})

test('a link where a submodule had a folder is not written through', async () => {
  const [cwd, outside] = [withSubmodules(), scratch({ 'b.txt': 'kept' })]
  sh(cwd, `rm -r sübmodule/src; ln -s ${outside} sübmodule/src`)
  expect(await work(cwd, 'test -L sübmodule/src')).toBeUndefined()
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
  const branch = await work(cwd, 'test -z "$(git status -s)"; echo more >> src/b.txt; echo new > src/c.txt')
  expect(await apply(cwd, [branch])).toEqual(['applied'])
  expect(sh(cwd, 'cat src/b.txt src/c.txt')).toBe('b\nmore\nnew\n')
})

test('an ignored file is work if the child added it to git', async () => {
  const branch = await work(repository(), 'mkdir build; touch build/report.md build/junk; git add -f build/report.md')
  expect(branch.files).toEqual(['build/report.md'])
})

test('a worker that tidies up after a dead one leaves the work that could not be put on a branch', async () => {
  const cwd = repository()
  const [stranded, abandoned] = [await open(cwd), await open(cwd)]
  sh(stranded.cwd, 'git init -q app; touch app/x')
  await expect(stranded.keep()).rejects.toThrow('stays in')
  await discardWorktrees(createEnvironment(), () => true)
  expect([existsSync(stranded.cwd), existsSync(abandoned.cwd)]).toEqual([true, false])
})

test('a remote that is set to push elsewhere is not pushed to', async () => {
  const cwd = repository('git remote add origin ../upstream; git remote set-url --push origin no-pushing')
  await expect(locateRemote(repositoryOf(cwd), 'origin')).rejects.toThrow('pushes to another address')
})

test('a timeout ends git even while its ssh hangs', async () => {
  vi.stubEnv('GIT_SSH_COMMAND', 'sleep 300; :')
  const options = { env: { GIT_ALLOW_PROTOCOL: 'ssh' }, timeoutMs: 200 }
  await expect(git(repositoryOf(repository()), ['ls-remote', 'localhost:x'], options)).rejects.toThrow('SIGTERM')
})
