import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { describeThrown, type Environment } from '@rondo/workflow'
import type { RunWorktrees, Salvage, SetupRunner, WorkflowBranch, Worktree } from '@rondo/workflow'
import { decode } from './programs.ts'
import { findRepository, listTips, type Repository } from './repository.ts'
import { type Stage, withStage } from './stage.ts'
import { findHeld, isIdOf, ownerOf } from './worktree/hold.ts'
import { keptOfRun } from './worktree/kept.ts'
import { ignoredBeside, type TakenSnapshot, takeSnapshot } from './worktree/snapshot.ts'
import { GitWorktree, type Superseded, type WorktreeOptions } from './worktree/worktree.ts'

/** The working folders of the runs, or other owners, that `isMeant` picks. */
export async function foldersOf({ rondoHome }: Environment, isMeant: (owner: string) => boolean): Promise<string[]> {
  const names = await readdir(join(rondoHome, 'worktrees')).catch(() => [])
  const folders = names.map(name => join(rondoHome, 'worktrees', name))
  const owners = await Promise.all(folders.map(ownerOf))
  return folders.filter((_, at) => isMeant(owners[at] ?? ''))
}

/** The worktrees and branches of one run. It needs no host. */
export class GitWorktrees implements RunWorktrees {
  readonly #runId: string
  readonly #cwd: string
  readonly #environment: Environment
  readonly #options: WorktreeOptions
  #found?: { repository: Repository } | { refusal: unknown }
  /** What the latest reservations share. */
  #batch: { snapshot?: Promise<TakenSnapshot> } = {}

  constructor(runId: string, cwd: string, environment: Environment, options: Omit<WorktreeOptions, 'run'> = {}) {
    this.#runId = runId
    this.#cwd = cwd
    this.#environment = environment
    this.#options = options
  }

  reserve(label: string): (run?: SetupRunner) => Promise<Worktree> {
    const snapshot = this.reserveSnapshot()
    return async run => GitWorktree.create(await snapshot(), this.#runId, label, { ...this.#options, run })
  }

  /** As `reserve`, for the files alone. */
  reserveSnapshot(): () => Promise<TakenSnapshot> {
    const repository = this.repository()
    const batch = this.#batch.snapshot ? (this.#batch = {}) : this.#batch
    return () => (batch.snapshot ??= takeSnapshot(repository, this.#runId))
  }

  async merge(
    branches: readonly WorkflowBranch[],
    run?: SetupRunner,
  ): Promise<{ worktree: Worktree; conflicts: string[] }> {
    const repository = this.repository()
    const [snapshot, tips] = await Promise.all([takeSnapshot(repository, this.#runId), listTips(repository)])
    const present = branches
      .map(branch => ({ ...branch, tip: tips.get(branch.name)?.commit ?? '' }))
      .filter(({ tip }) => tip)
    async function mergeAll(stage: Stage) {
      const { tree, conflicts } = await stage.merge(snapshot.tree, present)
      const base = await stage.commit(tree, snapshot.base, 'Merged branches')
      const merged = present.filter(({ name }) => !conflicts.has(name))
      return { merged, base, ignored: await ignoredBeside(stage, repository, base) }
    }
    const { merged, base, ignored } = await withStage(repository, this.#runId, mergeAll, snapshot.config)
    // A branch holds a filtered or a submodule's file only if it changed it.
    const changed = new Set(merged.flatMap(({ files }) => files))
    const fromDisk = snapshot.fromDisk.filter(name => !changed.has(decode(name)))
    const files = { ...snapshot, base, ignored, fromDisk, staged: snapshot.staged ?? snapshot.tree }
    const worktree = await GitWorktree.create(files, this.#runId, 'merged', { ...this.#options, run, throwaway: true })
    return {
      worktree,
      conflicts: branches.flatMap(({ name }) => (merged.some(each => each.name === name) ? [] : name)),
    }
  }

  async reopen(id: string, superseded: Superseded): Promise<Worktree> {
    const held = await findHeld(this.#environment, id, this.#runId)
    if (!held) throw new Error('its worktree has been deleted, or another run has gone on in it')
    return GitWorktree.reopen(held, this.#runId, this.#environment, { ...this.#options, superseded })
  }

  async release(id: string): Promise<void> {
    const held = await findHeld(this.#environment, id, this.#runId)
    // What cannot be kept stays, and a recovery says why.
    if (held) await GitWorktree.recover(held.folder, this.#environment).catch(() => undefined)
  }

  /** The folders of its worktrees, whether they are in use or were left behind. */
  folders(): Promise<string[]> {
    return foldersOf(this.#environment, owner => owner === this.#runId)
  }

  async recover(awaited?: readonly string[]): Promise<Salvage> {
    const errors: string[] = []
    for (const folder of await this.folders()) {
      const stays = awaited?.some(id => isIdOf(id, folder)) ?? true
      await GitWorktree.recover(folder, this.#environment, { stays }).catch((error: unknown) =>
        errors.push(describeThrown(error)),
      )
    }
    const branches = await this.#branches().catch((error: unknown) => {
      // Outside git there are none to miss.
      if (this.#found && 'repository' in this.#found) errors.push(describeThrown(error))
      return []
    })
    const kept = await keptOfRun(this.#environment, this.#runId)
    return { branches, errors, ...(kept.length > 0 && { kept }) }
  }

  /**
   * What a branch changes, as a unified diff, or undefined if it has been deleted. No diff program or text conversion
   * that the repository names is run. Rejects with git's words if the branch cannot be read.
   */
  async patch({ name, base }: WorkflowBranch): Promise<string | undefined> {
    const tip = (await listTips(this.repository())).get(name)
    if (!tip) return undefined
    const args = ['diff-tree', '--patch', '--find-renames', '--no-ext-diff', '--no-textconv', '--end-of-options']
    const env = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.quotepath', GIT_CONFIG_VALUE_0: 'false' }
    // The folder is not named after the run, which may be at work and would take it for one that was left behind.
    return decode(
      await withStage(this.repository(), 'patch', stage => stage.git([...args, base, tip.commit, '--'], { env })),
    )
  }

  /** @throws WorkflowError `UNSUPPORTED_OPTION` if the run's folder cannot have worktrees. */
  repository(): Repository {
    try {
      this.#found ??= { repository: findRepository(this.#cwd, this.#environment) }
    } catch (refusal) {
      // A fan-out is refused for the price of one look, and a call that comes after `git init` is not.
      this.#found = { refusal }
      setImmediate(() => (this.#found = undefined))
    }
    if ('refusal' in this.#found) throw this.#found.refusal
    return this.#found.repository
  }

  async #branches(): Promise<WorkflowBranch[]> {
    const tips = await listTips(this.repository(), this.#runId)
    if (tips.size === 0) return []
    return withStage(this.repository(), this.#runId, async stage => {
      const branches: WorkflowBranch[] = []
      for (const [name, tip] of tips)
        branches.push(await stage.describeBranch(name, tip.subject, tip.parent, tip.commit))
      return branches
    })
  }
}
