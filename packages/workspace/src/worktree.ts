import { existsSync } from 'node:fs'
import { appendFile, mkdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { dirname, join, parse } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  describeThrown,
  isInside,
  type KeptFiles,
  type SetupRunner,
  type WorkflowBranch,
  type WorkflowSandbox,
  type Worktree,
} from '@rondo/workflow'
import { z } from 'zod'
import { branchName, commitMessage } from './branches.ts'
import { statDirect, statOf, unlockFolders } from './files.ts'
import { newFolder, removeFolder } from './folders.ts'
import { decode, encode } from './git.ts'
import { inertConfig, quoted, writeGitFolder } from './git-folder.ts'
import { rondoHomeIn, rondoHomePatterns } from './home.ts'
import { isAmong, outermost } from './ignored.ts'
import { findEditedPackages, findWritten, keepFiles, keptFolder, readKept } from './kept.ts'
import { writePatches } from './left-commits.ts'
import { harmfulLinks } from './links.ts'
import { lentSubmodulesConfig, Loans } from './loans.ts'
import { runUtility } from './program.ts'
import { changedVariables, GivenShape, planProvision, Provision } from './provision.ts'
import { inRepository, RepositoryShape } from './repository.ts'
import type { Snapshot } from './snapshot.ts'
import { copyIndex, Stage } from './stage.ts'

const ORIGIN_FILE = 'origin.json'
/**
 * Exists from when all files are there until the first is deleted. Only then is a difference a child's work. It holds
 * the time from which that is so, or nothing if the child was given no ignored file.
 */
const IN_USE_FILE = 'in-use'
/** Exists once a person has been told that work stays in this folder. */
const STRANDED_FILE = 'stranded'

/** All that it takes to keep a worktree's changes, from any process. */
const Origin = z.object({
  repository: RepositoryShape,
  base: z.string(),
  /** The ref that saves `base` from garbage collection. */
  pin: z.string(),
  branch: z.string(),
  label: z.string(),
  submodules: z.array(z.string()),
  given: z.array(GivenShape).default([]),
})
type Origin = z.infer<typeof Origin>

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
  readonly #folder: string
  readonly #files: string
  readonly #origin: Origin
  readonly #stage: Stage
  readonly #loans: Loans
  readonly #provision: Provision
  /** Ends its processes, and unmounts its overlays. */
  #hide?: () => Promise<void>

  private constructor(folder: string, origin: Origin) {
    this.#folder = folder
    this.#files = join(folder, 'tree')
    this.#origin = origin
    this.#stage = new Stage(origin.repository, folder, this.#files)
    this.#loans = new Loans(folder, origin.repository.top, this.#files)
    this.#provision = new Provision(folder, this.#files, origin.repository, origin.given)
    this.cwd = join(this.#files, origin.repository.prefix)
  }

  /** Leaves nothing if it rejects. */
  static async create(
    snapshot: Snapshot,
    runId: string,
    label: string,
    options: WorktreeOptions = {},
  ): Promise<GitWorktree> {
    const { repository, base, submodules } = snapshot
    const { id, folder } = newFolder(runId)
    const names = { pin: `refs/rondo/${runId}.${id}`, branch: branchName(runId, label, id) }
    const { sandbox, setup, run, throwaway } = options
    const given = planProvision(snapshot.ignored, sandbox?.overlays ?? false)
    const worktree = new GitWorktree(folder, { repository, base, label, submodules, given, ...names })
    try {
      await worktree.#fill(snapshot, sandbox)
      if (setup) await worktree.#setUp(setup, run)
      if (!throwaway) await worktree.#begin()
    } catch (error) {
      await worktree.remove()
      throw error
    }
    return worktree
  }

  /** Keeps the work, if any, in a folder that a run left behind, and deletes it. Rejects as `keep` does. */
  static async recover(folder: string, { discard = false } = {}): Promise<void> {
    if (discard && existsSync(join(folder, STRANDED_FILE))) return
    const path = join(folder, ORIGIN_FILE)
    if (!existsSync(path)) return removeFolder(folder)
    const origin = await readFile(path, 'utf8')
      .then(json => Origin.parse(JSON.parse(json)))
      .catch((cause: unknown) => {
        throw new Error(`The worktree in ${folder} is left as it is, because its ${ORIGIN_FILE} is damaged.`, { cause })
      })
    const worktree = new GitWorktree(folder, origin)
    if (!discard && existsSync(join(folder, IN_USE_FILE)) && existsSync(worktree.#files)) {
      await rm(`${worktree.#stage.index}.lock`, { force: true })
      await worktree.keep()
    }
    await worktree.remove()
  }

  async keep(): Promise<WorkflowBranch | undefined> {
    const { label } = this.#origin
    try {
      await this.#endProcesses()
      // Git passes over a folder that it cannot read.
      await unlockFolders(this.#folder)
      await this.#provision.gather()
      const since = Number(await readFile(join(this.#folder, IN_USE_FILE), 'utf8'))
      const { base, links } = await this.#stageWork(since)
      const branch = await this.#commit(base)
      await this.#keepPackageEdits(since, branch?.files ?? [])
      // A commit may have held nothing but those links.
      await this.#keepRest(since, links, branch !== undefined || links.length > 0)
      this.kept = await readKept(this.#keptFolder)
      return branch
    } catch (cause) {
      await writeFile(join(this.#folder, STRANDED_FILE), '').catch(() => undefined)
      const why = describeThrown(cause)
      throw new Error(`The work of "${label}" could not be put on a branch, and stays in ${this.#files}: ${why}`, {
        cause,
      })
    }
  }

  async remove(): Promise<void> {
    const { repository, pin } = this.#origin
    try {
      await rm(join(this.#folder, IN_USE_FILE), { force: true })
      await this.#endProcesses()
      await Promise.all([inRepository(repository, ['update-ref', '--no-deref', '-d', pin]), this.#empty()])
      await removeFolder(this.#folder)
    } catch {
      // It holds no work.
    }
  }

  async #fill(snapshot: Snapshot, sandbox: WorkflowSandbox | undefined): Promise<void> {
    const { repository, config, base, staged, head, refs, submodules, loans } = snapshot
    const [stage, provision, gitDir] = [this.#stage, this.#provision, join(this.#files, '.git')]
    await stage.create(config)
    await this.#saveOrigin()
    const { view, origin } = await (sandbox?.overlays ? provision.viewInPlace() : provision.viewApart())
    await writeGitFolder(gitDir, repository, {
      config: `[include]\npath = ${quoted(join(origin, 'config'))}`,
      HEAD: head,
      'packed-refs': refs,
      'objects/info/alternates': `${join(origin, 'objects')}\n`,
    })
    if (submodules.length > 0) await appendFile(join(gitDir, 'config'), await lentSubmodulesConfig(stage, base, loans))
    // The sandbox may make mount points there.
    for (const pattern of rondoHomePatterns(repository.top)) {
      await mkdir(join(gitDir, 'info'), { recursive: true })
      await appendFile(join(gitDir, 'info/exclude'), `\n${pattern}\n`)
    }
    // It starts while the files are written.
    this.#hide = sandbox?.show(view)
    await inRepository(repository, ['update-ref', '--no-deref', this.#origin.pin, base])
    await stage.git(['read-tree', '--reset', '-u', base])
    const env = { GIT_INDEX_FILE: join(gitDir, 'index') }
    await copyIndex(stage.index, env.GIT_INDEX_FILE)
    if (staged) await stage.git(['read-tree', '--reset', '-i', staged], { env })
    await this.#loans.lend(loans)
    if (loans.length > 0) await stage.trustFiltered(env)
    await provision.copy({ relocate: !sandbox?.overlays })
    await mkdir(this.cwd, { recursive: true })
    if (!sandbox) this.variables = changedVariables(view)
  }

  /** Runs the set-up command, and makes what it leaves the files that the child begins with. */
  async #setUp(command: string, run: SetupRunner | undefined): Promise<void> {
    const { repository, base, pin, submodules } = this.#origin
    if (!run) throw new Error(`Nothing here can run the set-up command, \`${command}\`.`)
    await run(command, this.cwd, this.variables).catch((cause: unknown) => {
      throw new Error(`The set-up command, \`${command}\`, failed: ${describeThrown(cause)}`, { cause })
    })
    await this.#loans.rebase(await this.#stage.filesIn(submodules))
    await this.#stage.addAll((await this.#loans.review()).lent)
    const tree = await this.#stage.writeTree()
    if ((await this.#stage.differences(base, tree)).length === 0) return
    this.#origin.base = await this.#stage.commit(tree, base, 'What the set-up command changed')
    await inRepository(repository, ['update-ref', '--no-deref', pin, this.#origin.base])
    await this.#saveOrigin()
  }

  /** Notes a time that is later than every write so far, and no later than any to come. */
  async #begin(): Promise<void> {
    const path = join(this.#folder, `${IN_USE_FILE}.new`)
    const now = async () => writeFile(path, 'now').then(async () => (await stat(path)).ctimeMs)
    const before = await now()
    let since = before
    while (since === before) since = await sleep(1).then(now)
    await writeFile(path, String(since))
    await rename(path, join(this.#folder, IN_USE_FILE))
  }

  async #saveOrigin(): Promise<void> {
    const path = join(this.#folder, ORIGIN_FILE)
    await writeFile(`${path}.new`, JSON.stringify(this.#origin))
    await rename(`${path}.new`, path)
  }

  async #endProcesses(): Promise<void> {
    await this.#hide?.()
    this.#hide = undefined
  }

  /** Puts what the stage holds on the branch, unless that is the same as `base`. */
  async #commit(base: string): Promise<WorkflowBranch | undefined> {
    const { repository, branch: name, label } = this.#origin
    const tree = await this.#stage.writeTree()
    const files = (await this.#stage.differences(base, tree)).map(decode)
    if (files.length === 0) return undefined
    const commit = await this.#stage.commit(tree, base, commitMessage(label))
    await inRepository(repository, ['update-ref', '--no-deref', `refs/heads/${name}`, commit])
    return { name, label, base, files, finished: false }
  }

  /** Moves to safety what the child wrote and the branch does not hold. */
  async #keepRest(since: number, links: readonly string[], headIsKept: boolean): Promise<void> {
    const { repository, base, label, submodules } = this.#origin
    const folder = this.#keptFolder
    const commits = join(this.#folder, 'commits')
    const patches = await writePatches(commits, { repository, files: this.#files, base, headIsKept })
    await keepFiles(folder, label, commits, patches)
    const home = encode(rondoHomeIn(repository.top) ?? '..')
    const ignored = outermost(this.#files, await this.#stage.ignoredOthers(submodules))
    const places = new Map([
      [this.#files, [...new Set([...ignored, ...links])]],
      // An overlay that the child moved elsewhere, with the folder above it.
      [this.#provision.uppers, ['']],
    ])
    for (const [files, names] of places) {
      const written = await findWritten({ files, top: repository.top, since }, names)
      const own = written.filter(name => !isInside(name, home))
      await keepFiles(folder, label, files, own)
    }
  }

  async #keepPackageEdits(since: number, changed: readonly string[]): Promise<void> {
    const { repository, label, given } = this.#origin
    const folders = given.flatMap(({ name, isPackages }) => (isPackages ? [name] : []))
    if (folders.length === 0) return
    const mark = join(this.#folder, 'before-use')
    await writeFile(mark, '')
    await utimes(mark, (since - 1) / 1000, (since - 1) / 1000)
    const edited = await findEditedPackages(
      { files: this.#files, top: repository.top, since },
      { folders, changed, mark },
    )
    await keepFiles(this.#keptFolder, label, this.#files, edited)
  }

  get #keptFolder(): string {
    return keptFolder(parse(this.#folder).name, this.#origin.branch)
  }

  /** `rm` deletes many files faster than Node does, and not on the host's thread. What it leaves is for `removeFolder`. */
  #empty(): Promise<unknown> {
    return runUtility('rm', ['-rf', this.#files, this.#provision.uppers])
  }

  /** Makes the stage hold the child's files. Gives a commit that holds them as they were, and the links left out. */
  async #stageWork(since: number): Promise<{ base: string; links: string[] }> {
    const { repository, base, submodules, given } = this.#origin
    const { lent, touched, originals } = await this.#loans.review()
    const callers = new Stage(repository, this.#folder, repository.top)
    const copies = new Set(given.map(({ name }) => name))
    const packages = new Set(given.flatMap(({ name, isPackages }) => (isPackages ? [name] : [])))
    const links = new Set<string>()
    // What it was given does not become its work because it has changed a `.gitignore`.
    const isGiven = (name: string) =>
      isAmong(dirname(name), packages) || (isAmong(name, copies) && (statOf(this.#files, name)?.ctimeMs ?? 0) < since)
    const withoutLinks = async (names: string[]) => {
      for (const link of await harmfulLinks(callers, { top: repository.top, files: this.#files }, names))
        links.add(link)
      return names.filter(name => !links.has(name))
    }
    const ownWork = (names: string[]) => withoutLinks(names.filter(name => !lent.has(name) && !isGiven(name)))
    const hasIndex = statDirect(this.#files, '.git/index')?.isFile()
    const [repositories, added, forced] = await Promise.all([
      this.#stage.addPicked(ownWork),
      this.#stage.filesIn(submodules).then(ownWork),
      hasIndex ? this.#stage.ignoredIn(join(this.#files, '.git/index')) : [],
    ])
    const gitlinks = submodules.map(encode)
    // Its index also has the ignored files that the caller tracks, and a link among those is not its doing.
    const inBase = new Set(forced.length > 0 ? await this.#stage.ignoredIn(this.#stage.index) : [])
    const isForced = (name: string) => !inBase.has(name) && !lent.has(name) && !gitlinks.includes(name)
    await this.#stage.add(await withoutLinks(forced.filter(isForced)))
    const nested = [...repositories, ...added].find(name => name.endsWith('/'))
    if (nested) throw new Error(`${decode(nested)} is another repository, whose files a branch cannot hold`)
    const changed = [...touched, ...added]
    if (changed.length === 0) return { base, links: [...links] }

    const entered = gitlinks.filter(path => changed.some(name => name.startsWith(`${path}/`)))
    await this.#stage.forget([...entered, ...changed])
    await this.#stage.add(changed)
    // Where the caller's file has changed too, there is no original, so applying the branch is a conflict.
    const lender = new Stage(repository, join(this.#folder, 'lender'), repository.top)
    await lender.create(await inertConfig(repository))
    await lender.git(['read-tree', base])
    await lender.forget(entered)
    await lender.add(originals)
    const message = 'Filtered files and submodules, as they were on disk'
    return { base: await lender.commit(await lender.writeTree(), base, message), links: [...links] }
  }
}
