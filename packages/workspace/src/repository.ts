// Finding the caller's repository, and reading and writing its refs.
import { existsSync, realpathSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { type Environment, WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import { rondoHomeIn } from './home.ts'
import { askGitSync, type Checkout, decode, git } from './programs.ts'

const SLUG_CHARS = 40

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
export type Repository = z.infer<typeof RepositoryShape> & Checkout

/** The nearest folder that has a `.git`, from `folder` up. */
export function gitTopOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : gitTopOf(dirname(folder))
}

/** @throws WorkflowError `UNSUPPORTED_OPTION` if `cwd` is in no repository that worktrees can be made of. */
export function findRepository(cwd: string, environment: Environment, feature = 'Worktrees'): Repository {
  const refusal = (why: string) =>
    new WorkflowError(`${feature} cannot be used in ${cwd}: ${why}`, 'UNSUPPORTED_OPTION')
  if (!existsSync(cwd)) throw refusal('there is no such folder.')
  const folder = realpathSync(cwd)
  const asked = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir', '--show-object-format']
  const found = askGitSync({ top: folder, environment }, 'rev-parse', ...asked)
  if ('failure' in found) {
    throw refusal(`it is not in a git repository (${found.failure}). Run \`git init\` there, or do without isolation.`)
  }
  const [top = '', gitDir = '', commonDir = '', objectFormat = ''] = found.answer.split('\n')
  // An agent can set `core.worktree`, and so choose which files the host reads and writes.
  if (top !== gitTopOf(folder)) {
    throw refusal(`git takes its working tree to be ${top}. Unset core.worktree, and use git 2.38 or later.`)
  }
  if (folder !== top && 'answer' in askGitSync({ top: folder, environment }, 'check-ignore', '--quiet', '.')) {
    throw refusal(`the repository in ${top} ignores it. Run \`git init\` there, or do without isolation.`)
  }
  const repository = { top, prefix: relative(top, folder), gitDir, commonDir, objectFormat, environment }
  if (rondoHomeIn(repository) !== '') return repository
  throw refusal('RONDO_HOME is the top of the repository. Give it a folder of its own.')
}

/** The commands that touch only a repository's refs and config. */
type RefCommand = ['config' | 'for-each-ref' | 'rev-parse' | 'symbolic-ref' | 'update-ref', ...string[]]

export function inRepository(repository: Repository, args: RefCommand, mayDecline = false): Promise<string> {
  // A caller's linked worktree may be gone by the time that work is recovered.
  const cwd = existsSync(repository.gitDir) ? repository.gitDir : repository.commonDir
  return git(repository, args, { cwd, env: { GIT_DIR: cwd }, mayDecline })
}

/** The answer to a question about refs or config, as text. It is '' if there is no such thing. */
export async function askRepository(repository: Repository, ...args: RefCommand): Promise<string> {
  return decode(await inRepository(repository, args, true)).trim()
}

/** Without a commit, deletes the ref. */
export async function setRef(repository: Repository, ref: string, commit?: string): Promise<void> {
  await inRepository(repository, ['update-ref', '--no-deref', ...(commit ? [ref, commit] : ['-d', ref])])
}

/** Branches, tags and remote branches, as the text of a packed-refs file in Latin-1. */
export function listRefs(repository: Repository): Promise<string> {
  const kinds = ['refs/heads', 'refs/tags', 'refs/remotes']
  return inRepository(repository, ['for-each-ref', '--format=%(objectname) %(refname)', ...kinds])
}

/** Not `rondo/…`, which git would refuse in a repository that has a branch named `rondo`. */
const branchPrefix = (runId: string) => `rondo-${runId.slice(0, 8)}`

/** A valid name that needs no quoting, whatever the label. */
export function branchName(runId: string, label: string, id: string): string {
  const start = label.slice(0, SLUG_CHARS).toLowerCase()
  return `${branchPrefix(runId)}/${[...(start.match(/[a-z\d]+/g) ?? ['agent']), id].join('-')}`
}

/** The last commit of each branch that `runId` made, or without it of every run's, by name and oldest first. */
export async function listTips(
  repository: Repository,
  runId = '*',
): Promise<Map<string, { commit: string; parent: string; subject: string }>> {
  const format = '--format=%(refname:strip=2)%00%(objectname)%00%(parent)%00%(subject)'
  const pattern = `refs/heads/${branchPrefix(runId)}/*`
  const output = decode(await inRepository(repository, ['for-each-ref', '--sort=committerdate', format, pattern]))
  const lines = [...output.matchAll(/([^\0\n]+)\0(\w+)\0(\w*)[^\0]*\0([^\n]*)\n/g)]
  return new Map(
    lines.map(([, name = '', commit = '', parent = '', subject = '']) => [name, { commit, parent, subject }]),
  )
}
