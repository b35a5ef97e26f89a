import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { appendFile, mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describeThrown, type Environment, type KeptFiles, type SetupRunner } from '@rondo/workflow'
import type { RunWorktrees, WorkflowBranch, WorkflowSandbox, Worktree, WorktreeView } from '@rondo/workflow'
import { removeFolder, unlockFolders } from '../files.ts'
import { rondoHomePatterns } from '../home.ts'
import { runUtility } from '../programs.ts'
import { askRepository, branchName, setRef } from '../repository.ts'
import { copyIndex, except, newFolder, quoted, Stage, writeGitFolder } from '../stage.ts'
import { commitWork } from './commit.ts'
import { copyFromDisk, recordCopies, skipSubmodulesConfig } from './disk-copies.ts'
import { type Hold, idOf, newHold, ownerOf, readHold, saveHold } from './hold.ts'
import { deleteKept, keepRest, keptFolder, restoreKept } from './kept.ts'
import { type Layout, layoutOf, ORIGIN_FILE, readLayout, saveLayout } from './layout.ts'
import {
  copyIgnored,
  gatherOverlays,
  planProvision,
  scatterOverlays,
  viewApart,
  viewInPlace,
  wasInPlace,
} from './provision.ts'
import type { Snapshot } from './snapshot.ts'

/**
 * Exists from when all files are there until the first is deleted. Only then is a difference a child's work. It holds
 * the time from which that is so. Release 0.1.0 left it empty, and gave a child no ignored file.
 */
const IN_USE_FILE = 'in-use'
/** Exists once a person has been told that work stays in this folder. */
const STRANDED_FILE = 'stranded'
/** The stage's index as it was before the child's work was added to it. */
const BARE_INDEX_FILE = 'index-before'

export type Superseded = Parameters<NonNullable<RunWorktrees['reopen']>>[1]

export interface WorktreeOptions {
  /** Confines what works in the worktree. Without it, the host's sandbox governs. */
  sandbox?: WorkflowSandbox
  /** The command that prepares the worktree, and how to run it. */
  setup?: string
  run?: SetupRunner
  /** Whether nothing in it is anybody's work, so that a recovery just deletes it. */
  throwaway?: boolean
}

/**
 * A child's copy of the caller's files. Its `.git` is a repository of its own that borrows the caller's objects, so the
 * child can be on the caller's branch, and stage and commit, and reach nothing of the caller's. The host never runs
 * git under that folder's config.
 */
export class GitWorktree implements Worktree {
  readonly cwd: string
  kept?: KeptFiles
  variables?: Record<string, string>
  readonly #layout: Layout
  readonly #stage: Stage
  /** Ends its processes, and unmounts its overlays. */
  #hide?: () => Promise<void>
  #hold?: Hold

  private constructor(layout: Layout) {
    this.#layout = layout
    this.#stage = new Stage(layout.repository, layout.folder, layout.files)
    this.cwd = join(layout.files, layout.repository.prefix)
  }

  /** Leaves nothing if it rejects. */
  static async create(
    snapshot: Snapshot,
    runId: string,
    label: string,
    options: WorktreeOptions,
  ): Promise<GitWorktree> {
    const { repository, base, submodules } = snapshot
    const { id, folder } = newFolder(repository.environment, runId)
    const names = { label, pin: `refs/rondo/${runId}.${id}`, branch: branchName(runId, label, id) }
    const { sandbox, setup, run, throwaway } = options
    const origin = { repository, base, submodules, given: planProvision(snapshot.ignored, sandbox?.overlays ?? false) }
    const worktree = new GitWorktree(layoutOf(folder, { ...origin, ...names }, repository.environment))
    try {
      let fromDisk = await worktree.#fill(snapshot, sandbox)
      if (setup) fromDisk = await worktree.#setUp(setup, run, fromDisk)
      await recordCopies(worktree.#layout, fromDisk)
      if (!throwaway) await markInUse(folder)
    } catch (error) {
      await worktree.remove()
      throw error
    }
    return worktree
  }

  /**
   * Keeps the work, if any, in a folder that a run left behind, and deletes it unless it is held and `stays`. Rejects
   * as `keep` does.
   */
  static async recover(
    folder: string,
    environment: Environment,
    { discard = false, stays = false } = {},
  ): Promise<void> {
    const has = (name: string) => existsSync(join(folder, name))
    if (discard && has(STRANDED_FILE)) return
    if (!has(ORIGIN_FILE)) return removeFolder(environment, folder)
    const worktree = new GitWorktree(await readLayout(folder, environment))
    const hold = (worktree.#hold = await readHold(folder))
    if (discard || !worktree.#isInUse) return worktree.remove()
    if (!hold?.suspended) {
      await rm(`${worktree.#stage.index}.lock`, { force: true })
      await worktree.keep()
      await worktree.suspend()
    }
    if (!hold || !stays) await worktree.remove()
  }

  /**
   * Undoes `keep`, and shows a held worktree again. Each step can be done twice, and the work is never in fewer than one
   * place, so a crash anywhere leaves a folder that can be recovered and reopened.
   */
  static async reopen(
    { folder, hold }: { folder: string; hold: Hold },
    runId: string,
    environment: Environment,
    { sandbox, superseded }: WorktreeOptions & { superseded: Superseded },
  ): Promise<GitWorktree> {
    const layout = await readLayout(folder, environment)
    const worktree = new GitWorktree(layout)
    const { repository, label, branch } = layout
    if (!worktree.#isInUse) throw new Error('its worktree has been deleted')
    if (wasInPlace(layout) !== (sandbox?.overlays ?? false))
      throw new Error('its worktree was made for another sandbox')

    const [kept, { tip, checkedOut }] = await Promise.all([keptFolder(layout), worktree.#readBranch()])
    // The old branch stays if it is the parent run's, or a person has taken it up.
    const isUntouched = !checkedOut && (!tip || !hold.suspended || tip === hold.suspended.tip)
    const isOwn = hold.runId === runId
    await restoreKept(layout, kept)
    await scatterOverlays(layout)
    const { view } = await (sandbox?.overlays ? viewInPlace(layout) : viewApart(layout))
    // The old name may have been applied, which is remembered by name. A recovery writes to the name that is saved, so
    // that changes before one can write to a branch that stays, and only after a branch that goes has gone.
    layout.branch = branchName(runId, label, randomBytes(4).toString('hex'))
    if (!isOwn || !isUntouched) await saveLayout(layout)
    await saveHold(folder, (worktree.#hold = newHold(runId)))
    superseded({ branch: isUntouched ? branch : undefined, kept })
    if (isOwn && isUntouched && tip) await setRef(repository, `refs/heads/${branch}`)
    if (isOwn) await deleteKept(kept)
    await saveLayout(layout)

    const [index, bare] = [worktree.#stage.index, join(folder, BARE_INDEX_FILE)]
    for (const path of [`${index}.lock`, join(folder, STRANDED_FILE)]) await rm(path, { force: true })
    if (existsSync(bare)) await rename(bare, index)
    worktree.#hide = sandbox?.show(view)
    if (!sandbox) worktree.variables = changedVariables(view, environment)
    return worktree
  }

  get id(): string | undefined {
    return this.#hold && idOf(this.#layout.folder, this.#hold)
  }

  async hold(): Promise<void> {
    const { folder } = this.#layout
    if (!this.#hold) await saveHold(folder, (this.#hold = newHold(await ownerOf(folder))))
  }

  async suspend(): Promise<void> {
    if (!this.#hold) return
    try {
      const { tip } = await this.#readBranch()
      await saveHold(this.#layout.folder, { ...this.#hold, suspended: { tip } })
    } catch {
      // A recovery keeps the same work once more.
    }
  }

  async keep(): Promise<WorkflowBranch | undefined> {
    const { repository, folder, files, label } = this.#layout
    try {
      await this.#endProcesses()
      // Git passes over a folder that it cannot read.
      await unlockFolders(repository.environment, folder)
      await gatherOverlays(this.#layout)
      const bare = join(folder, BARE_INDEX_FILE)
      if (this.#hold && !existsSync(bare)) {
        await copyIndex(this.#stage.index, `${bare}.new`)
        await rename(`${bare}.new`, bare)
      }
      const since = Number(await readFile(join(folder, IN_USE_FILE), 'utf8'))
      const { branch, links } = await commitWork(this.#layout, this.#stage, since)
      this.kept = await keepRest(this.#layout, this.#stage, since, { changed: branch?.files ?? [], links })
      return branch
    } catch (cause) {
      await writeFile(join(folder, STRANDED_FILE), '').catch(() => undefined)
      const why = describeThrown(cause)
      throw new Error(`The work of "${label}" could not be put on a branch, and stays in ${files}: ${why}`, { cause })
    }
  }

  async remove(): Promise<void> {
    const { repository, folder, files, uppers, pin } = this.#layout
    try {
      await rm(join(folder, IN_USE_FILE), { force: true })
      await this.#endProcesses()
      // `rm` deletes many files faster than Node does, and not on the host's thread.
      await Promise.all([setRef(repository, pin), runUtility(repository.environment, ['rm', '-rf', files, uppers])])
      await removeFolder(repository.environment, folder)
    } catch {
      // It holds no work.
    }
  }

  /** Gives what it has copied from disk. */
  async #fill(snapshot: Snapshot, sandbox: WorkflowSandbox | undefined): Promise<Map<string, string>> {
    const { repository, config, base, staged, head, refs, submodules, fromDisk } = snapshot
    const [layout, stage, gitDir] = [this.#layout, this.#stage, join(this.#layout.files, '.git')]
    await stage.create(config)
    await saveLayout(layout)
    const { view, origin } = await (sandbox?.overlays ? viewInPlace(layout) : viewApart(layout))
    await writeGitFolder(gitDir, repository, {
      config: `[include]\npath = ${quoted(join(origin, 'config'))}`,
      HEAD: head,
      'packed-refs': Buffer.from(refs, 'latin1'),
      'objects/info/alternates': `${join(origin, 'objects')}\n`,
    })
    if (submodules.length > 0)
      await appendFile(join(gitDir, 'config'), await skipSubmodulesConfig(stage, base, fromDisk))
    // The sandbox may make mount points there.
    for (const pattern of rondoHomePatterns(repository)) {
      await mkdir(join(gitDir, 'info'), { recursive: true })
      await appendFile(join(gitDir, 'info/exclude'), `\n${pattern}\n`)
    }
    // It starts while the files are written.
    this.#hide = sandbox?.show(view)
    await setRef(repository, layout.pin, base)
    await stage.git(['read-tree', '--reset', '-u', base])
    const env = { GIT_INDEX_FILE: join(gitDir, 'index') }
    await copyIndex(stage.index, env.GIT_INDEX_FILE)
    if (staged) await stage.git(['read-tree', '--reset', '-i', staged], { env })
    const copied = new Map(await copyFromDisk(layout, fromDisk))
    if (fromDisk.length > 0) await stage.trustFiltered(env)
    await copyIgnored(layout, { relocate: !sandbox?.overlays })
    await mkdir(this.cwd, { recursive: true })
    if (!sandbox) this.variables = changedVariables(view, repository.environment)
    return copied
  }

  /** Runs the set-up command, and makes what it leaves the files that the child begins with. */
  async #setUp(
    command: string,
    run: SetupRunner | undefined,
    copied: Map<string, string>,
  ): Promise<Map<string, string>> {
    const [layout, stage] = [this.#layout, this.#stage]
    if (!run) throw new Error(`Nothing here can run the set-up command, \`${command}\`.`)
    await run(command, this.cwd, this.variables).catch((cause: unknown) => {
      throw new Error(`The set-up command, \`${command}\`, failed: ${describeThrown(cause)}`, { cause })
    })
    // What it has added to a submodule counts as a copy that has no original.
    const fromDisk = new Map([...(await stage.filesIn(layout.submodules)).map(name => [name, ''] as const), ...copied])
    await stage.addAll(except(fromDisk))
    const tree = await stage.writeTree()
    if ((await stage.differences(layout.base, tree)).length > 0) {
      layout.base = await stage.commit(tree, layout.base, 'What the set-up command changed')
      await setRef(layout.repository, layout.pin, layout.base)
      await saveLayout(layout)
    }
    return fromDisk
  }

  get #isInUse(): boolean {
    return existsSync(join(this.#layout.folder, IN_USE_FILE)) && existsSync(this.#layout.files)
  }

  /** `tip` is empty if there is no such branch. */
  async #readBranch(): Promise<{ tip: string; checkedOut: boolean }> {
    const { repository, branch } = this.#layout
    const format = '--format=%(objectname) %(worktreepath)'
    const [tip = '', path] = (await askRepository(repository, 'for-each-ref', format, `refs/heads/${branch}`)).split(
      ' ',
    )
    return { tip, checkedOut: path !== undefined }
  }

  async #endProcesses(): Promise<void> {
    await this.#hide?.()
    this.#hide = undefined
  }
}

/** Notes a time that is later than every write so far, and no later than any to come. */
async function markInUse(folder: string): Promise<void> {
  const path = join(folder, `${IN_USE_FILE}.new`)
  const now = async () => writeFile(path, 'now').then(async () => (await stat(path)).ctimeMs)
  const before = await now()
  let since = before
  while (since === before) since = await sleep(1).then(now)
  await writeFile(path, String(since))
  await rename(path, join(folder, IN_USE_FILE))
}

/** Those of the host's variables that `view` changes or adds. Those that a shell sets by itself are left out. */
function changedVariables(view: WorktreeView, { env }: Environment): Record<string, string> {
  const own = Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  )
  const isChanged = (name: string, value: string) => /^(?!(OLD)?PWD$|_$)[A-Za-z_]\w*$/.test(name) && value !== env[name]
  return Object.fromEntries(Object.entries(view.env?.(own) ?? {}).filter(entry => isChanged(...entry)))
}
