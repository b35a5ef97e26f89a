import { expect, test } from 'vitest'
import { findCheckout } from '../src/project.ts'
import { repository } from './repositories.ts'

test('a checkout is found from a subfolder, a linked worktree, a submodule and a clone that borrows objects', () => {
  const { base, top } = repository(
    'mkdir -p x/y; git worktree add -q ../linked; git clone -qs . ../lib; git submodule -q add ../lib deps/lib',
  )
  expect(findCheckout(`${top}/x/y`)).toEqual({ top, gitDirs: [`${top}/.git`], alternates: [] })
  expect(findCheckout(`${base}/linked`).gitDirs).toEqual([`${top}/.git/worktrees/linked`, `${top}/.git`])
  expect(findCheckout(`${top}/deps/lib`).gitDirs).toEqual([`${top}/.git/modules/deps/lib`])
  expect(findCheckout(`${base}/lib`).alternates).toEqual([`${top}/.git/objects`])
  expect(findCheckout(`${base}/home`)).toBeUndefined()
})

test.each([
  'echo "gitdir: $HOME" > .git',
  'echo "gitdir: ../repo/.git" > .git',
  'echo "gitdir: ../repo/.git/worktrees/linked" > .git',
  'ln -s ../repo/.git .git',
  'mkfifo .git',
  'git init -q; echo $BASE/repo/.git > .git/commondir; echo $PWD/.git > .git/gitdir',
  'git init -q; echo $HOME > .git/objects/info/alternates',
])("a stranger's files open no other folder: %s", trick => {
  const { base } = repository(`git worktree add -q ../linked; mkdir ../stranger; cd ../stranger; ${trick}`)
  const { top, gitDirs, alternates } = findCheckout(`${base}/stranger`)
  expect(top).toBe(`${base}/stranger`)
  expect([...gitDirs, ...alternates].filter(folder => !folder.startsWith(top))).toEqual([])
})
