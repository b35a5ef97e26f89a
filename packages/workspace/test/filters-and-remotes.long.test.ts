import { existsSync } from 'node:fs'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { discardWorktrees, locateRemote } from '../src/remote.ts'
import { git } from '../src/programs.ts'
import {
  apply,
  COMMIT,
  leftovers,
  repository,
  repositoryOf,
  sh,
  useNewHome,
  withSubmodules,
  work,
  worktreesOf,
} from './repository.ts'

beforeEach(useNewHome)

const open = cwd => worktreesOf(cwd).reserve('child')()
const FILTER = `git config filter.up.clean 'tr a-z A-Z'; echo '*.big filter=up' > .gitattributes
  echo one > x.big; echo two > y.big; ${COMMIT}`
const branchOf = async (cwd, command) => (await work(cwd, command)).branch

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
  const [first, second] = [
    await branchOf(cwd, 'echo more >> x.big; rm new.big'),
    await branchOf(cwd, 'echo theirs > y.big'),
  ]
  sh(cwd, 'echo mine > y.big')
  expect(await apply(cwd, [first, second])).toEqual(['applied', [{ file: 'y.big', with: [] }]])
  expect(sh(cwd, 'cat *.big')).toBe('one\nmore\nmine\n')
})

test('submodules are given with their uncommitted work, which is not the child’s, and its own is applied', async () => {
  const cwd = withSubmodules()
  sh(cwd, 'cd sübmodule; echo edited > inner/a.txt; ln -s a.txt link; mkdir build; touch build/x')
  const VIEW = 'find . -name .git -prune -o -name build -prune -o ! -type d -exec cksum {} + | sort'
  const look = `test "$(${VIEW})" = '${sh(cwd, VIEW).trim()}'; test -e sübmodule/build/x; git submodule update --init`
  const branch = await branchOf(cwd, `${look}; echo mine >> sübmodule/inner/a.txt`)
  expect([branch.files, await apply(cwd, [branch])]).toEqual([['sübmodule/inner/a.txt'], ['applied']])
  expect([sh(cwd, 'cat sübmodule/inner/a.txt'), leftovers(cwd)]).toEqual(['edited\nmine\n', [branch.name]])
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
