import {
  describeThrown,
  type SetupRunner,
  type RunWorktrees,
  type WorkflowBranch,
  type Worktree,
} from '@rondo/workflow'
import { listTips } from './branches.ts'
import { foldersOf, withCallersStage } from './folders.ts'
import { decode } from './git.ts'
import { keptOfRun } from './kept.ts'
import { mergeTrees } from './merge.ts'
import { findRepository, type Repository } from './repository.ts'
import { ignoredBeside, type TakenSnapshot, takeSnapshot } from './snapshot.ts'
import { GitWorktree, type WorktreeOptions } from './worktree.ts'

/** The worktrees of one run. It needs no host. */
export class GitWorktrees implements RunWorktrees {
  readonly #runId: string
  readonly #cwd: string
  readonly #options: WorktreeOptions
  #found?: { repository: Repository } | { refusal: unknown }
  /** What the latest reservations share. */
  #batch: { snapshot?: Promise<TakenSnapshot> } = {}

  constructor(runId: string, cwd: string, options: Omit<WorktreeOptions, 'run'> = {}) {
    this.#runId = runId
    this.#cwd = cwd
    this.#options = options
  }

  reserve(label: string): (run?: SetupRunner) => Promise<Worktree> {
    const snapshot = this.reserveSnapshot()
    return async run => GitWorktree.create(await snapshot(), this.#runId, label, { ...this.#options, run })
  }

  async merge(
    branches: readonly WorkflowBranch[],
    run?: SetupRunner,
  ): Promise<{ worktree: Worktree; conflicts: string[] }> {
    const repository = this.#repository()
    const [snapshot, tips] = await Promise.all([takeSnapshot(repository, this.#runId), listTips(repository)])
    const conflicts: string[] = []
    const base = await withCallersStage(repository, this.#runId, async stage => {
      let { tree } = snapshot
      for (const { name, base } of branches) {
        const theirs = tips.find(tip => tip.name === name)?.commit
        const merged = theirs ? await mergeTrees(stage, { base, ours: tree, theirs }) : { conflicts: [] }
        if ('tree' in merged) tree = merged.tree
        else conflicts.push(name)
      }
      return stage.commit(tree, snapshot.base, 'Merged branches')
    })
    const ignored = await ignoredBeside(repository, this.#runId, base)
    // A branch holds a filtered or a submodule's file only if it changed it.
    const changed = new Set(branches.flatMap(({ name, files }) => (conflicts.includes(name) ? [] : files)))
    const loans = snapshot.loans.filter(name => !changed.has(decode(name)))
    const files = { ...snapshot, base, ignored, loans, staged: snapshot.staged ?? snapshot.tree }
    const worktree = await GitWorktree.create(files, this.#runId, 'merged', { ...this.#options, run, throwaway: true })
    return { worktree, conflicts }
  }

  /** As `reserve`, for the files alone. */
  reserveSnapshot(): () => Promise<TakenSnapshot> {
    const repository = this.#repository()
    const batch = this.#batch.snapshot ? (this.#batch = {}) : this.#batch
    return () => (batch.snapshot ??= takeSnapshot(repository, this.#runId))
  }

  async recover(): ReturnType<RunWorktrees['recover']> {
    const errors: string[] = []
    for (const folder of await foldersOf(this.#runId)) {
      await GitWorktree.recover(folder).catch((error: unknown) => errors.push(describeThrown(error)))
    }
    const branches = await this.#branches().catch((error: unknown) => {
      // Outside git there are none to miss.
      if (this.#found && 'repository' in this.#found) errors.push(describeThrown(error))
      return []
    })
    const kept = await keptOfRun(this.#runId)
    return { branches, errors, ...(kept.length > 0 && { kept }) }
  }

  async #branches(): Promise<WorkflowBranch[]> {
    const repository = this.#repository()
    const tips = await listTips(repository, this.#runId)
    if (tips.length === 0) return []
    return withCallersStage(repository, this.#runId, async stage => {
      const branches: WorkflowBranch[] = []
      for (const { name, commit, parent, subject: label } of tips) {
        const [base = ''] = parent.split(' ')
        const files = base ? (await stage.differences(base, commit)).map(decode) : []
        branches.push({ name, label, base, files, finished: false })
      }
      return branches
    })
  }

  #repository(): Repository {
    try {
      this.#found ??= { repository: findRepository(this.#cwd) }
    } catch (refusal) {
      // A fan-out is refused for the price of one look, and a call that comes after `git init` is not.
      this.#found = { refusal }
      setImmediate(() => (this.#found = undefined))
    }
    if ('refusal' in this.#found) throw this.#found.refusal
    return this.#found.repository
  }
}
