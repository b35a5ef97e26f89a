// A worktree on another machine: the caller's files go there as a commit, and the child's work comes back as one.
import { readdir } from 'node:fs/promises'
import { rondoHome, type WorkflowBranch } from '@rondo/workflow'
import { branchName } from './branches.ts'
import { decode } from './git.ts'
import { inertConfig } from './git-folder.ts'
import type { GitRemote } from './remote.ts'
import { inRepository, type Repository } from './repository.ts'
import { ignoredBeside, listFolders, listRefs, type Snapshot, submodulesOf } from './snapshot.ts'
import { GitWorktree } from './worktree.ts'

/** What of a snapshot means anything on another machine. */
export interface TravellingSnapshot {
  base: string
  /** The caller's HEAD, if it has one. */
  commit?: string
  /** The caller's folder, from the top of the repository. */
  prefix: string
}

/** A snapshot that has arrived, for worktrees in which the caller's uncommitted work is still uncommitted. */
export async function arrivedSnapshot(
  remote: GitRemote,
  { base, commit, prefix }: TravellingSnapshot,
): Promise<Snapshot> {
  const { repository } = remote
  const [folders, config, refs, ignored] = await Promise.all([
    remote.withStage(stage => listFolders(stage, base)),
    inertConfig(repository),
    listRefs(repository),
    ignoredBeside(repository, remote.owner, base),
  ])
  // What was sent only chooses among the commit's own folders.
  const own = prefix === '' ? { path: '' } : folders.find(({ path, isSubmodule }) => path === prefix && !isSubmodule)
  if (!own) throw new Error(`The run's folder, ${prefix}, holds no file that git knows. Start the run further up`)
  const staged = commit === base ? undefined : commit
  const submodules = submodulesOf(folders)
  const head = `${commit ?? base}\n`
  const files = { base, staged, submodules, loans: [], ignored }
  return { repository: { ...repository, prefix: own.path }, config, head, refs, ...files }
}

/** Has `send` take the branch's commit away, and deletes the branch once it has. */
export async function handOver<T>(
  repository: Repository,
  { name }: WorkflowBranch,
  send: (commit: string) => Promise<T>,
): Promise<T> {
  const ref = `refs/heads/${name}`
  const sent = await send((await inRepository(repository, ['rev-parse', '--verify', ref])).trim())
  await inRepository(repository, ['update-ref', '--no-deref', '-d', ref]).catch(() => undefined)
  return sent
}

/** Puts the work that has come back on a branch, which it gives as unfinished. Doing so again changes nothing. */
export async function adoptWork(
  remote: GitRemote,
  runId: string,
  label: string,
  commit: string,
): Promise<WorkflowBranch> {
  const name = branchName(runId, label, commit.slice(0, 8))
  await inRepository(remote.repository, ['update-ref', '--no-deref', `refs/heads/${name}`, commit])
  return remote.withStage(async stage => {
    const base = (await stage.git(['rev-parse', `${commit}^`])).trim()
    return { name, label, base, files: (await stage.differences(base, commit)).map(decode), finished: false }
  })
}

/** Deletes the worktrees whose owner, which stands in the place of a run's id, `isGone` picks. Never rejects. */
export async function discardWorktrees(isGone: (owner: string) => boolean): Promise<void> {
  for (const name of await readdir(rondoHome('worktrees')).catch(() => [])) {
    if (!isGone(name.slice(0, name.lastIndexOf('.')))) continue
    await GitWorktree.recover(rondoHome('worktrees', name), { discard: true }).catch(() => undefined)
  }
}
