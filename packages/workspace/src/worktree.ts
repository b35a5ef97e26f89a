import { existsSync, lstatSync } from 'node:fs'
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import {
  describeThrown,
  type KeptFiles,
  type RunCommand,
  type WorkflowBranch,
  type WorkflowSandbox,
  type Worktree,
} from '@rondo/workflow'
import { z } from 'zod'
import { branchName, commitMessage } from './branches.ts'
import { newFolder, removeFolder } from './folders.ts'
import { decode, encode } from './git.ts'
import { inertConfig, quoted, writeGitFolder } from './git-folder.ts'
import { Loans } from './loans.ts'
import { inRepository, RepositoryShape } from './repository.ts'
import type { Snapshot } from './snapshot.ts'
import { copyIndex, Stage } from './stage.ts'

const ORIGIN_FILE = 'origin.json'
/** Exists from when all files are there until the first is deleted. Only then is a difference a child's work. */
const IN_USE_FILE = 'in-use'
/** Exists once a person has been told that work stays in this folder. */
const STRANDED_FILE = 'stranded'
/** What `git commit` and `git stash` leave in a git folder. */
const SIGNS_OF_COMMITS = ['COMMIT_EDITMSG', 'refs/stash']

/** All that it takes to keep a worktree's changes, from any process. */
const Origin = z.object({
  repository: RepositoryShape,
  base: z.string(),
  /** The ref that saves `base` from garbage collection. */
  pin: z.string(),
  branch: z.string(),
  label: z.string(),
  submodules: z.array(z.string()),
})
type Origin = z.infer<typeof Origin>

export interface WorktreeOptions {
  /** Confines what works in the worktree. Without it, the host's sandbox governs. */
  sandbox?: WorkflowSandbox
  /** The command that prepares the worktree, and how to run it. */
  setup?: string
  run?: RunCommand
  /** Whether nothing in it is anybody's work, so that a recovery just deletes it. */
  throwaway?: boolean
}

/**
 * A child's copy of the caller's files. Its `.git` is a repository of its own that borrows the caller's objects, so the
 * child can be on the caller's branch, and stage and commit, and reach nothing of the caller's. The host reads only
 * the names in its index.
 */
export class GitWorktree implements Worktree {
  readonly cwd: string
  kept?: KeptFiles
  readonly #folder: string
  readonly #files: string
  readonly #origin: Origin
  readonly #stage: Stage
  readonly #loans: Loans

  private constructor(folder: string, origin: Origin) {
    this.#folder = folder
    this.#files = join(folder, 'tree')
    this.#origin = origin
    this.#stage = new Stage(origin.repository, folder, this.#files)
    this.#loans = new Loans(folder, origin.repository.top, this.#files)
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
    const worktree = new GitWorktree(folder, { repository, base, label, submodules, ...names })
    try {
      await worktree.#fill(snapshot)
      if (options.setup) await options.run?.(options.setup, worktree.cwd)
      if (!options.throwaway) await writeFile(join(folder, IN_USE_FILE), '')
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
    const { repository, branch: name, label } = this.#origin
    try {
      const base = await this.#stageWork()
      const tree = await this.#stage.writeTree()
      const files = (await this.#stage.differences(base, tree)).map(decode)
      if (files.length > 0) {
        const commit = await this.#stage.commit(tree, base, commitMessage(label))
        await inRepository(repository, ['update-ref', '--no-deref', `refs/heads/${name}`, commit])
        return { name, label, base, files, finished: false }
      }
      if (SIGNS_OF_COMMITS.some(sign => existsSync(join(this.#files, '.git', sign)))) {
        throw new Error('it committed or stashed something that its files do not show')
      }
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
      await Promise.all([inRepository(repository, ['update-ref', '--no-deref', '-d', pin]), this.#empty()])
      await removeFolder(this.#folder)
    } catch {
      // It holds no work.
    }
  }

  async #fill({ repository, config, base, staged, head, refs, loans }: Snapshot): Promise<void> {
    const [stage, origin, gitDir] = [this.#stage, join(this.#folder, ORIGIN_FILE), join(this.#files, '.git')]
    await stage.create(config)
    await writeFile(`${origin}.new`, JSON.stringify(this.#origin))
    await rename(`${origin}.new`, origin)
    await writeGitFolder(gitDir, repository, {
      config: `[include]\npath = ${quoted(join(repository.commonDir, 'config'))}`,
      HEAD: head,
      'packed-refs': refs,
      'objects/info/alternates': `${join(repository.commonDir, 'objects')}\n`,
    })
    await inRepository(repository, ['update-ref', '--no-deref', this.#origin.pin, base])
    await stage.git(['read-tree', '--reset', '-u', base])
    const env = { GIT_INDEX_FILE: join(gitDir, 'index') }
    await copyIndex(stage.index, env.GIT_INDEX_FILE)
    if (staged) await stage.git(['read-tree', '--reset', '-i', staged], { env })
    await this.#loans.lend(loans)
    if (loans.length > 0) await stage.trustFiltered(env)
    await mkdir(this.cwd, { recursive: true })
  }

  /** Git deletes many files faster than Node does, and not on the host's thread. */
  async #empty(): Promise<void> {
    const env = { GIT_INDEX_FILE: join(this.#folder, 'no-index') }
    const isFolder = lstatSync(this.#files, { throwIfNoEntry: false })?.isDirectory()
    if (isFolder) await this.#stage.git(['clean', '-ffdxq'], { env }).catch(() => undefined)
    await removeFolder(this.#files)
  }

  /** Makes the stage hold the child's files. Gives a commit that holds them as they were. */
  async #stageWork(): Promise<string> {
    const { repository, base, submodules } = this.#origin
    const { lent, touched, originals } = await this.#loans.review()
    const [repositories, inSubmodules, forced] = await Promise.all([
      this.#stage.addAll(lent),
      this.#stage.filesIn(submodules),
      this.#stage.ignoredIn(join(this.#files, '.git/index')),
    ])
    const gitlinks = submodules.map(encode)
    await this.#stage.add(forced.filter(name => !lent.has(name) && !gitlinks.includes(name)))
    const nested = [...repositories, ...inSubmodules].find(name => name.endsWith('/'))
    if (nested) throw new Error(`${decode(nested)} is another repository, whose files a branch cannot hold`)
    const changed = [...touched, ...inSubmodules.filter(name => !lent.has(name))]
    if (changed.length === 0) return base

    const entered = gitlinks.filter(path => changed.some(name => name.startsWith(`${path}/`)))
    await this.#stage.forget([...entered, ...changed])
    await this.#stage.add(changed)
    // Where the caller's file has changed too, there is no original, so applying the branch is a conflict.
    const lender = new Stage(repository, join(this.#folder, 'lender'), repository.top)
    await lender.create(await inertConfig(repository))
    await lender.git(['read-tree', base])
    await lender.forget(entered)
    await lender.add(originals)
    return lender.commit(await lender.writeTree(), base, 'Filtered files and submodules, as they were on disk')
  }
}
