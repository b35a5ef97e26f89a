import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { GitWorktrees } from '../src/worktrees.ts'
import {
  COMMIT,
  EDITS,
  expectWorktreeLikeCaller,
  leftovers,
  repository,
  rondoHome,
  RUN,
  sh,
  stateOf,
  useNewHome,
  worktreesOf,
} from './repository.ts'

beforeEach(useNewHome)

const open = (cwd, label = 'child') => worktreesOf(cwd).reserve(label)()

test('a worktree has the caller’s branch, index, odd files and folder, and an unchanged one leaves nothing', () =>
  expectWorktreeLikeCaller(
    `git switch -qc side; ${COMMIT}; ${EDITS}; cd src; ln -s nowhere link; chmod +x new.txt
    touch -- -rf 'a b' ':(glob)*' é "$(printf 'new\\nline')" "$(printf '\\377')"`,
    'src',
  ))

test('changes become one commit on the snapshot, whatever the child does with git and whatever the label', async () => {
  const cwd = repository(
    `${EDITS}; git branch rondo; git config commit.gpgsign true; git config user.useConfigOnly true`,
  )
  const before = stateOf(cwd)
  const label = '--force ../x.lock @{\0\n$(y) é'
  const worktree = await open(cwd, label)
  sh(worktree.cwd, `echo mine >> a.txt; ${COMMIT} --no-gpg-sign; git mv src/new.txt é.txt; touch build/x`)
  const branch = await worktree.keep()
  await worktree.remove()
  expect(branch).toMatchObject({ label, files: ['a.txt', 'src/new.txt', 'é.txt'] })
  expect(branch.name).toMatch(/^rondo-0123abcd\/force-x-lock-y-\w{8}$/)
  expect(sh(cwd, `git rev-parse ${branch.name}~1 ${branch.name}~2`)).toBe(
    `${branch.base}\n${sh(cwd, 'git rev-parse main')}`,
  )
  expect(sh(cwd, `git show ${branch.name}:a.txt`)).toMatch(/staged\nunstaged\nmine\n$/)
  expect(leftovers(cwd)).toEqual([branch.name])
  expect(stateOf(cwd)).toBe(before)
})

test('worktrees reserved together get the same files, however late they are made; a later one sees later changes', async () => {
  const cwd = repository()
  const worktrees = worktreesOf(cwd)
  const [first, queued] = [worktrees.reserve('first'), worktrees.reserve('queued')]
  await first()
  sh(cwd, 'echo later > src/b.txt')
  const later = worktrees.reserve('later')
  expect(sh((await queued()).cwd, 'cat src/b.txt')).toBe('b\n')
  expect(sh((await later()).cwd, 'cat src/b.txt')).toBe('later\n')
})

test('many at once, beside a git command of the caller’s, do not trip over locks', async () => {
  const cwd = repository(`git pack-refs --all; touch .git/index.lock`)
  const worktrees = worktreesOf(cwd)
  const branches = await Promise.all(
    Array.from({ length: 4 }, () => worktrees.reserve('same')).map(async (open, at) => {
      const worktree = await open()
      sh(worktree.cwd, `echo ${at} > ${at}.txt`)
      return worktree.keep().finally(() => worktree.remove())
    }),
  )
  expect(leftovers(cwd)).toEqual(branches.map(({ name }) => name).sort())
})

test('no hook, filter or file monitor is run, and the child’s .git is not followed', async () => {
  const marks = scratch()
  const plant = `printf '#!/bin/sh\\ntouch ${marks}/ran\\ncat\\n' > .git/plant; chmod +x .git/plant; mkdir -p .git/hooks
    for hook in reference-transaction post-checkout post-index-change; do cp .git/plant .git/hooks/$hook; done
    for key in core.fsmonitor filter.p.clean filter.p.smudge; do git config $key "$PWD/.git/plant"; done
    echo '* filter=p' > .gitattributes; echo more >> a.txt`
  const cwd = repository(`git clone -q . sub; ${COMMIT}; (cd sub; ${plant}); ${plant}`)
  const other = repository()
  const worktree = await open(cwd)
  sh(worktree.cwd, `echo mine >> a.txt; rm -rf .git; echo 'gitdir: ${other}/.git' > .git`)
  const { name, files } = await worktree.keep()
  await worktree.remove()
  expect(readdirSync(marks)).toEqual([])
  expect([files, leftovers(cwd), leftovers(other)]).toEqual([['a.txt'], [name], []])
})

test('a repository that the child made stays in its folder, which the error names', async () => {
  const cwd = repository()
  const worktree = await open(cwd)
  sh(worktree.cwd, 'git init -q app; touch app/x')
  const { errors } = await worktreesOf(cwd).recover()
  expect(errors).toEqual([expect.stringContaining(`stays in ${worktree.cwd}: `)])
  expect(errors[0]).toContain('app/ is another repository')
  expect(existsSync(worktree.cwd)).toBe(true)
})

test('a recovery keeps abandoned work after a garbage collection, and takes half a checkout for no work', async () => {
  const cwd = repository(EDITS)
  const [worked, , half] = [await open(cwd, 'Fix é'), await open(cwd), await open(cwd)]
  sh(worked.cwd, 'echo mine > mine.txt; touch ../git/index.lock')
  sh(half.cwd, 'rm a.txt ../in-use')
  sh(cwd, 'git gc -q --prune=now')
  const found = await worktreesOf(cwd).recover()
  expect(found).toMatchObject({ branches: [{ label: 'Fix é', files: ['mine.txt'], finished: false }], errors: [] })
  expect(leftovers(cwd)).toEqual([found.branches[0].name])
  expect(await worktreesOf(cwd).recover()).toEqual(found)
})

test('a folder that cannot have worktrees is refused at once, with the reason', () => {
  const reserve = cwd => () => worktreesOf(cwd).reserve('child')
  expect(reserve(scratch())).toThrow(/not in a git repository.*git init/)
  expect(reserve(join(repository('mkdir build'), 'build'))).toThrow('ignores it')
  expect(reserve(repository(`git config core.worktree ${scratch()}`))).toThrow('core.worktree')
  const cwd = repository()
  vi.stubEnv('RONDO_HOME', cwd)
  expect(reserve(cwd)).toThrow('a folder of its own')
})

test('two hosts in one process each use their own home and variables, and store none of those', async () => {
  const [cwd, homes] = [repository('touch one two'), [scratch({ ignore: 'one' }), scratch({ ignore: 'two' })]]
  const seen = await Promise.all(
    homes.map(async HOME => {
      sh(HOME, `printf '[core]\\nexcludesFile = ~/ignore\\n' > .gitconfig`)
      const environment = createEnvironment(cwd, { HOME, PATH: process.env.PATH, MY_KEY: 'hunter2' })
      const worktree = await new GitWorktrees(RUN, cwd, environment).reserve('child')()
      expect(worktree.cwd).toContain(`${HOME}/.rondo/worktrees/`)
      return sh(worktree.cwd, `GIT_INDEX_FILE=../git/index git ls-files one two; grep -rl hunter2 .. || true`)
    }),
  )
  expect([seen, existsSync(rondoHome('worktrees'))]).toEqual([['two\n', 'one\n'], false])
})
