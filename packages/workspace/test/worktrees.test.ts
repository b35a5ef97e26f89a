import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { GitWorktrees } from '../src/worktrees.ts'
import {
  COMMIT,
  GIT,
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
const VIEW = `export GIT_OPTIONAL_LOCKS=0; git branch --show-current; git log --format=%H || true
  git status --porcelain -uall; git diff; git diff --cached; git rev-parse --show-prefix
  find . -name .git -prune -o ! -type d -printf '%p %y %s %l\\n' | sort; find . -name .git -prune -o -type f -executable -print`
const EDITS = `echo staged >> a.txt; git add a.txt; echo unstaged >> a.txt; echo new > src/new.txt; rm src/b.txt
  mkdir build; echo ignored > build/out`

test.each([
  ['a side branch with staged, unstaged, untracked and ignored files', `git switch -qc side; ${COMMIT}; ${EDITS}`, '.'],
  ['a subfolder', EDITS, 'src'],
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
  [
    'odd names, links and modes',
    `touch -- -rf 'a b' ':(glob)*' é "$(printf 'new\\nline')" "$(printf '\\377')"; chmod +x a.txt; ln -s nowhere link
    mv src lib; ln -s lib src`,
    '.',
  ],
])('a worktree has what the caller has, and an unchanged one leaves nothing: %s', async (_, setup, folder) => {
  const cwd = join(repository(`git update-index -q --refresh; ${setup}`), folder)
  const before = stateOf(cwd)
  const worktree = await open(cwd)
  expect(sh(worktree.cwd, VIEW)).toBe(sh(cwd, VIEW))
  expect(await worktree.keep()).toBeUndefined()
  await worktree.remove()
  expect(leftovers(cwd)).toEqual([])
  expect(stateOf(cwd)).toBe(before)
})

test('in the middle of a merge, a worktree has the files with their markers', async () => {
  const cwd = repository(`git switch -qc side; echo x > a.txt; ${COMMIT}; git switch -q main; echo y > a.txt; ${COMMIT}
    ${GIT} merge side || true`)
  expect(sh((await open(cwd)).cwd, 'cat a.txt')).toContain('<<<<<<<')
})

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
    Array.from({ length: 12 }, () => worktrees.reserve('same')).map(async (open, at) => {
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

test('a filtered file, as LFS has, is given as it is on disk', async () => {
  const cwd = repository(`git config filter.up.clean 'tr a-z A-Z'; echo '*.big filter=up' > .gitattributes
    echo content > x.big; touch -d yesterday x.big; ${COMMIT}`)
  expect(sh((await open(cwd)).cwd, 'cat x.big')).toBe('content\n')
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
