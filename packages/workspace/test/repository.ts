import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, inject, onTestFinished, vi } from 'vitest'
import { applyBranches } from '../src/apply.ts'
import { findRepository } from '../src/repository.ts'
import { GitWorktrees } from '../src/worktrees.ts'

export const RUN = '0123abcd-0000-4000-8000-000000000000'
export const GIT = 'git -c user.name=t -c user.email=t@example.com'
export const COMMIT = `git add -A && ${GIT} commit -q --allow-empty -m c`
export const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n'

export const sh = (cwd, command) => execFileSync('sh', ['-ec', command], { cwd, encoding: 'utf8', stdio: 'pipe' })

let template

/** A repository with one commit on `main`, in a place where the sandbox decides who may write. */
export function repository(then) {
  if (!template) {
    template = mkdtempSync(join(inject('shared'), 'repository-'))
    const files = `seq 9 > a.txt; mkdir src; echo b > src/b.txt; echo build/ > .gitignore`
    sh(template, `git init -q -b main; rm -f .git/hooks/*; ${files}; ${COMMIT}`)
  }
  const cwd = scratch({}, OUTSIDE_TEMP)
  cpSync(template, cwd, { recursive: true })
  if (then) sh(cwd, then)
  return cwd
}

export const rondoHome = (...names) => join(createEnvironment().rondoHome, ...names)
export const worktreesOf = (cwd, options) => new GitWorktrees(RUN, cwd, createEnvironment(), options)
export const repositoryOf = cwd => findRepository(cwd, createEnvironment())

/** The outcome of each branch, or its conflicts. */
export const apply = async (cwd, branches, options) =>
  (await applyBranches(repositoryOf(cwd), RUN, branches, options)).branches.map(
    ({ outcome, conflicts }) => conflicts ?? outcome,
  )

export function useNewHome() {
  vi.stubEnv('RONDO_HOME', scratch({}, OUTSIDE_TEMP))
  onTestFinished(() => vi.unstubAllEnvs())
}

/** All that is the caller's own: HEAD, index, stash and files. */
export const stateOf = cwd =>
  sh(
    cwd,
    `cat "$(git rev-parse --git-path HEAD)"; git rev-parse -q --verify HEAD || true; git stash list
    cksum "$(git rev-parse --git-path index)" || true; find . -name .git -prune -o -type f -exec cksum {} + | sort`,
  )

/** Every ref and folder that worktrees have left. */
export const leftovers = cwd => [
  ...sh(cwd, `git for-each-ref --format='%(refname:short)' refs/rondo 'refs/heads/rondo-*/*'`)
    .split('\n')
    .filter(Boolean),
  ...(existsSync(rondoHome('worktrees')) ? readdirSync(rondoHome('worktrees')) : []),
]

export const ignoring = (patterns, then = 'true') =>
  repository(`printf '%s\\n' ${patterns.map(pattern => `'${pattern}'`).join(' ')} > .gitignore; ${COMMIT}; ${then}`)

/** A command that writes each of these files. */
export const make = (...names) => names.map(name => `mkdir -p "$(dirname '${name}')"; echo made > '${name}'`).join('; ')

/** Has a child run `command` in a worktree, which is then kept and removed. */
export async function work(cwd, command, options) {
  const worktree = await worktreesOf(cwd, options).reserve('child')(async (setup, folder) => void sh(folder, setup))
  sh(worktree.cwd, command)
  const branch = await worktree.keep().finally(() => worktree.remove())
  return { branch: branch && { ...branch, finished: true }, kept: worktree.kept }
}

/** By label, what children that each ran one command would leave. Plain git makes these, in a fraction of the time. */
export function branchesOf(cwd, commands, runId = RUN) {
  const folder = scratch()
  const each = Object.entries(commands).map(
    ([label, command]) => `mkdir ${folder}/${label}; export GIT_WORK_TREE=${folder}/${label}
      git read-tree --reset -u $base; (cd $GIT_WORK_TREE; ${command}); git add -A
      name=rondo-${runId.slice(0, 8)}/${label.toLowerCase()}; git branch $name $(commit -p $base -m ${label})
      echo $name $base ${label} $(git diff-tree -r --name-only $base $name)`,
  )
  const script = `export GIT_INDEX_FILE=${folder}/.index; commit() { ${GIT} commit-tree $(git write-tree) "$@"; }
    git add -A; base=$(commit -m base); ${each.join('\n')}`
  return sh(cwd, script)
    .trim()
    .split('\n')
    .map(line => line.split(' '))
    .map(([name, base, label, ...files]) => ({ name, base, label, files, finished: true }))
}

export const EDITS = `echo staged >> a.txt; git add a.txt; echo unstaged >> a.txt; echo new > src/new.txt; rm src/b.txt
  mkdir build; echo ignored > build/out`
const VIEW = `export GIT_OPTIONAL_LOCKS=0; git branch --show-current; git log --format=%H || true
  git status --porcelain -uall; git diff; git diff --cached; git rev-parse --show-prefix
  find . -name .git -prune -o ! -type d -printf '%p %y %s %l\\n' | sort; find . -name .git -prune -o -type f -executable -print`

export async function expectWorktreeLikeCaller(setup, folder) {
  const cwd = join(repository(`git update-index -q --refresh; ${setup}`), folder)
  const before = stateOf(cwd)
  const worktree = await worktreesOf(cwd).reserve('child')()
  expect(sh(worktree.cwd, VIEW)).toBe(sh(cwd, VIEW))
  expect(await worktree.keep()).toBeUndefined()
  await worktree.remove()
  expect([stateOf(cwd), leftovers(cwd)]).toEqual([before, []])
}

export async function expectOddWorkApplied(cwd, since = 'true') {
  const odd = `"$(printf '\\377\\n*')"`
  const { branch } = await work(
    cwd,
    `printf '\\0\\1' > ${odd}; ln -s a.txt ./-link; chmod +x a.txt; echo child >> src/b.txt`,
  )
  sh(cwd, since)
  expect(await apply(cwd, [branch])).toEqual(['applied'])
  expect(sh(cwd, `test -x a.txt; readlink ./-link; cat src/b.txt ${odd}`)).toBe('a.txt\nb\nchild\n\0\x01')
}

export async function expectCrlfKept(setup) {
  const cwd = repository(setup)
  const { branch } = await work(cwd, 'sed -i 1s/1/A/ a.txt')
  sh(cwd, 'sed -i 9s/9/mine/ a.txt')
  expect(await apply(cwd, [branch])).toEqual(['applied'])
  expect(sh(cwd, 'cat a.txt')).toBe(LINES.replace('1', 'A').replace('9', 'mine').replaceAll('\n', '\r\n'))
}

const addSubmodule = (from, path) => `git -c protocol.file.allow=always submodule -q add ${from} ${path}; ${COMMIT}`
export const withSubmodules = () =>
  repository(`${addSubmodule(repository(addSubmodule(repository(), 'inner')), 'sübmodule')}
    git -c protocol.file.allow=always submodule -q update --init --recursive`)
