import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { copyFile, cp, mkdir, readdir, stat, utimes, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Environment, realPath, type WorkflowBranch } from '@rondo/workflow'
import { removeFolder } from './files.ts'
import { excluding, privatePatterns, rondoHomePatterns } from './home.ts'
import { asFields, decode, encode, fieldsOf, git, type GitOptions } from './programs.ts'
import { askRepository, type Repository } from './repository.ts'

const [NAME, EMAIL] = ['Rondo', 'rondo@localhost']
const LIST_OTHERS = ['ls-files', '-z', '--others', '--exclude-standard']
/** Lists the files that have a `filter` attribute. */
const FILTERED = ['--', ':(exclude,attr:!filter)']
const SEALED = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
}
/** The settings that say how files are read. None of them names a command. */
const INERT =
  '^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|attributesfile|sharedrepository)$'
/** What says which files are ignored, how they are read, and where a shallow history ends. */
const COPIED = ['info/exclude', 'info/attributes', 'shallow']

/** A branch, with the commit that it began from and the one that it is at. */
export interface BranchAt {
  name: string
  base: string
  tip: string
}

/** A picker for {@link Stage.addAll}. */
export const except =
  (left: Pick<Set<string>, 'has'>) =>
  (names: string[]): string[] =>
    names.filter(name => !left.has(name))

/**
 * An index of the host's own, over some folder's files. It lives in a private git folder that shares only objects with
 * the repository, and reads no config but its own. So no attribute can name a command, and nobody else takes its locks.
 * File names are in Latin-1.
 */
export class Stage {
  readonly gitDir: string
  readonly index: string
  readonly #repository: Repository
  readonly #files: string
  #objects: string

  constructor(repository: Repository, folder: string, files = folder) {
    this.gitDir = join(folder, 'git')
    this.index = join(this.gitDir, 'index')
    this.#repository = repository
    this.#files = files
    this.#objects = join(repository.commonDir, 'objects')
  }

  /**
   * @param config from `inertConfig`, for a stage that reads or writes files.
   * @param options.ownObjects keeps the objects that it makes out of the repository.
   */
  async create(config = '', { ownObjects = false } = {}): Promise<this> {
    const alternates = ownObjects ? { 'objects/info/alternates': `${this.#objects}\n` } : undefined
    await writeGitFolder(this.gitDir, this.#repository, { config, HEAD: 'ref: refs/heads/none\n', ...alternates })
    if (ownObjects) this.#objects = join(this.gitDir, 'objects')
    return this
  }

  git(args: readonly string[], options?: GitOptions): Promise<string> {
    const places = { GIT_DIR: this.gitDir, GIT_WORK_TREE: this.#files, GIT_OBJECT_DIRECTORY: this.#objects }
    return git(this.#repository, args, { ...options, cwd: this.#files, env: { ...SEALED, ...places, ...options?.env } })
  }

  /** Begins from the caller's index, so that files which it knows to be unchanged are not read. */
  async copyCallersIndex(): Promise<void> {
    const { gitDir } = this.#repository
    for (const name of await readdir(gitDir)) {
      if (/^(index|sharedindex\.\w+)$/.test(name)) await copyIndex(join(gitDir, name), join(this.gitDir, name))
    }
  }

  /**
   * Makes the index say what the files are, ignored ones apart. Of those that are new or changed it reads only what
   * `pick` gives back. Gives the repositories among them, which it leaves out. `git add` would fail on some of those, and
   * would run git inside submodules, under their config.
   */
  async addAll(pick: (names: string[]) => string[] | Promise<string[]>): Promise<string[]> {
    const [changes, untracked] = await Promise.all([
      this.git(['diff-files', '-z', '--name-status', '--ignore-submodules=all']).then(fieldsOf),
      this.git([...LIST_OTHERS, ...this.#exclusions()]).then(fieldsOf),
    ])
    const changed = (deleted: boolean) => changes.filter((_, at) => at % 2 && (changes[at - 1] === 'D') === deleted)
    const names = await pick([...changed(false), ...untracked])
    await this.forget(changed(true))
    await this.add(names.filter(name => !name.endsWith('/')))
    return names.filter(name => name.endsWith('/'))
  }

  /** The files that git would pass through a filter. Stored without it they would be huge, or in the clear. */
  async filtered(): Promise<Set<string>> {
    return new Set(fieldsOf(await this.git([...LIST_OTHERS, '--cached', ...this.#exclusions(), ...FILTERED])))
  }

  /** Has another index take its filtered files for unchanged, whatever is on disk. */
  async trustFiltered(env: { GIT_INDEX_FILE: string }): Promise<void> {
    const input = await this.git(['ls-files', '-z', ...FILTERED], { env })
    if (input) await this.git(['update-index', '--assume-unchanged', '-z', '--stdin'], { env, input })
  }

  /** The ignored files that another index holds. None if it cannot be read, since an agent may have written it. */
  async ignoredIn(index: string): Promise<string[]> {
    const args = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']
    return this.git(args, { env: { GIT_INDEX_FILE: index } }).then(fieldsOf, () => [])
  }

  /** The files in `folders` that are not ignored, whatever the index holds. A repository's name ends with a slash. */
  async filesIn(folders: readonly string[], ...flags: string[]): Promise<string[]> {
    if (folders.length === 0) return []
    const env = { GIT_INDEX_FILE: join(this.gitDir, 'no-index'), GIT_LITERAL_PATHSPECS: '1' }
    return fieldsOf(await this.git([...LIST_OTHERS, ...flags, '--', ...folders], { env }))
  }

  /** The ignored files and folders that the index does not hold, in `submodules` too. A folder's name ends with a slash. */
  async ignoredOthers(submodules: readonly string[]): Promise<string[]> {
    const flags = ['--ignored', '--directory']
    return [...fieldsOf(await this.git([...LIST_OTHERS, ...flags])), ...(await this.filesIn(submodules, ...flags))]
  }

  add(names: readonly string[]): Promise<void> {
    return this.#update(names, '--add', '--remove', '--replace')
  }

  forget(names: readonly string[]): Promise<void> {
    return this.#update(names, '--force-remove')
  }

  async writeTree(): Promise<string> {
    return (await this.git(['write-tree'])).trim()
  }

  async commit(tree: string, parent: string | undefined, message: string): Promise<string> {
    const input = encode(`${message}\n`)
    return (await this.git(['commit-tree', ...(parent ? ['-p', parent] : []), tree], { input })).trim()
  }

  /** The files that differ between two commits or trees. */
  async differences(from: string, to: string): Promise<string[]> {
    return fieldsOf(await this.git(['diff-tree', '-r', '-z', '--name-only', from, to, '--']))
  }

  /** Describes the branch whose last commit, or that commit's tree, is `tip`. It is given as unfinished. */
  async describeBranch(name: string, label: string, base: string, tip: string): Promise<WorkflowBranch> {
    return { name, label, base, files: base ? (await this.differences(base, tip)).map(decode) : [], finished: false }
  }

  /**
   * Merges branches into `tree`, in order and each whole or not at all. It writes nothing but objects.
   * @returns also the files in conflict, for each branch that is left out.
   */
  async merge(
    tree: string,
    branches: readonly BranchAt[],
    signal?: AbortSignal,
  ): Promise<{ tree: string; conflicts: Map<string, string[]> }> {
    const conflicts = new Map<string, string[]>()
    for (const { name, base, tip } of branches) {
      signal?.throwIfAborted()
      // Before git 2.40 the base cannot be named, so the two sides get a history in which there is no other.
      const root = await this.commit(`${base}^{tree}`, undefined, 'base')
      const sides = await Promise.all([tree, tip].map(side => this.commit(`${side}^{tree}`, root, side)))
      const output = await this.git(['merge-tree', '--write-tree', '--name-only', '-z', ...sides], { mayDecline: true })
      const [merged = '', ...rest] = fieldsOf(decode(output))
      // A file that is in the way of a folder is listed under its name and its commit's.
      const files = rest.slice(0, rest.indexOf('')).map(file => file.replace(/~[\da-f]{40,}$/, ''))
      if (rest.length === 0) tree = merged
      else conflicts.set(name, [...new Set(files)])
    }
    return { tree, conflicts }
  }

  #exclusions(): string[] {
    return excluding((this.#files === this.#repository.top ? privatePatterns : rondoHomePatterns)(this.#repository))
  }

  async #update(names: readonly string[], ...flags: string[]): Promise<void> {
    if (names.length > 0) await this.git(['update-index', ...flags, '-z', '--stdin'], { input: asFields(names) })
  }
}

/** Git trusts what an index says of a file only if the index is the newer, so a copy must be no newer than its source. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000)
  await copyFile(from, to)
  await utimes(to, seconds, seconds)
}

/**
 * A name for a new working folder, of a run or of another `owner`. It creates nothing. These are apart from a run's
 * journal, so that deleting a run destroys no work.
 */
export function newFolder({ rondoHome }: Environment, owner: string): { id: string; folder: string } {
  const id = randomBytes(4).toString('hex')
  return { id, folder: realPath(join(rondoHome, 'worktrees', `${owner}.${id}`)) }
}

/** Lends a stage with the repository's objects and no files. With `config`, it has the caller's files and index. */
export async function withStage<T>(
  repository: Repository,
  owner: string,
  use: (stage: Stage) => Promise<T>,
  config?: string,
): Promise<T> {
  const { folder } = newFolder(repository.environment, owner)
  try {
    const stage = await new Stage(repository, folder, config ? repository.top : folder).create(config)
    if (config) await stage.copyCallersIndex()
    return await use(stage)
  } finally {
    await removeFolder(repository.environment, folder)
  }
}

/** `value` as git's config files spell it. */
export const quoted = (value: string): string => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`

/** The text of a config file that has the repository's way of reading files, and nothing else of its config. */
export async function inertConfig(repository: Repository): Promise<string> {
  const found = await askRepository(repository, 'config', '-z', '--get-regexp', INERT)
  const lines = fieldsOf(found).map(entry => {
    const [key, ...value] = entry.slice('core.'.length).split('\n') as [string, ...string[]]
    return value.length > 0 ? `${key} = ${quoted(value.join('\n'))}` : key
  })
  return ['[core]', ...lines].join('\n')
}

/** Makes a git folder that is like the repository's. `git init` would read the user's templates, and take a process. */
export async function writeGitFolder(
  path: string,
  { commonDir, objectFormat }: Repository,
  { config, ...rest }: { config: string; HEAD: string } & Record<string, string | Buffer>,
): Promise<void> {
  const format = `[core]\nrepositoryformatversion = 1\nbare = false\n[extensions]\nobjectformat = ${objectFormat}\n`
  await mkdir(join(path, 'refs'), { recursive: true, mode: 0o700 })
  for (const [name, content] of Object.entries({ config: `${config}\n${format}`, ...rest })) {
    await mkdir(dirname(join(path, name)), { recursive: true })
    await writeFile(join(path, name), content)
  }
  for (const name of COPIED.filter(name => existsSync(join(commonDir, name)))) {
    await cp(join(commonDir, name), join(path, name), { dereference: true })
  }
}
