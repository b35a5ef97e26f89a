import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { afterAll, onTestFinished, vi } from 'vitest'
import { applyBranches } from '../src/apply.ts'
import { findRepository } from '../src/repository.ts'
import { GitWorktrees } from '../src/worktrees.ts'

export const RUN = '0123abcd-0000-4000-8000-000000000000'
export const GIT = 'git -c user.name=t -c user.email=t@example.com'
export const COMMIT = `git add -A && ${GIT} commit -q --allow-empty -m c`
export const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n'

export const sh = (cwd, command) => execFileSync('sh', ['-ec', command], { cwd, encoding: 'utf8', stdio: 'pipe' })

let template
afterAll(() => template && rmSync(template, { recursive: true }))

/** A repository with one commit on `main`, in a place where the sandbox decides who may write. */
export function repository(then) {
  if (!template) {
    template = mkdtempSync(join(OUTSIDE_TEMP, 'rondo-test-'))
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
  (await applyBranches(repositoryOf(cwd), RUN, branches, options)).map(({ outcome, conflicts }) => conflicts ?? outcome)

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
