import { existsSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import { askGitSync, git, type GitOptions } from './git.ts'
import { nearest, rondoHomeIn } from './home.ts'

export const RepositoryShape = z.object({
  /** The top of the caller's working tree. */
  top: z.string(),
  /** The caller's folder, from there. */
  prefix: z.string(),
  /** Holds the caller's index and HEAD. */
  gitDir: z.string(),
  /** Holds objects, refs and config. It differs from `gitDir` in a linked worktree. */
  commonDir: z.string(),
  objectFormat: z.string(),
})

/** Where the caller's repository is. It is looked for once, from the caller's folder and never from a child's. */
export type Repository = z.infer<typeof RepositoryShape>

/** @throws WorkflowError `UNSUPPORTED_OPTION` if `cwd` is in no repository that worktrees can be made of. */
export function findRepository(cwd: string, feature = 'Worktrees'): Repository {
  const refusal = (why: string) =>
    new WorkflowError(`${feature} cannot be used in ${cwd}: ${why}`, 'UNSUPPORTED_OPTION')
  if (!existsSync(cwd)) throw refusal('there is no such folder.')
  const folder = realpathSync(cwd)
  const asked = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir', '--show-object-format']
  const found = askGitSync(folder, 'rev-parse', ...asked)
  if ('failure' in found) {
    throw refusal(`it is not in a git repository (${found.failure}). Run \`git init\` there, or do without isolation.`)
  }
  const [top = '', gitDir = '', commonDir = '', objectFormat = ''] = found.answer.split('\n')
  // An agent can set `core.worktree`, and so choose which files the host reads and writes.
  if (top !== nearest(folder, path => existsSync(join(path, '.git')))) {
    throw refusal(`git takes its working tree to be ${top}. Unset core.worktree, and use git 2.38 or later.`)
  }
  if (folder !== top && 'answer' in askGitSync(folder, 'check-ignore', '--quiet', '.')) {
    throw refusal(`the repository in ${top} ignores it. Run \`git init\` there, or do without isolation.`)
  }
  if (rondoHomeIn(top) === '') throw refusal('RONDO_HOME is the top of the repository. Give it a folder of its own.')
  return { top, prefix: relative(top, folder), gitDir, commonDir, objectFormat }
}

/** Runs a command on the repository's own refs or config. */
export function inRepository(
  { top, gitDir, commonDir }: Repository,
  args: ['config' | 'for-each-ref' | 'rev-parse' | 'symbolic-ref' | 'update-ref', ...string[]],
  options?: GitOptions,
): Promise<string> {
  // A caller's linked worktree may be gone by the time that work is recovered.
  const dir = existsSync(gitDir) ? gitDir : commonDir
  return git(dir, args, { ...options, checkout: top, env: { GIT_DIR: dir } })
}
