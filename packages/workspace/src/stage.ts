import { copyFile, readdir, stat, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { encode, fieldsOf, git, type GitOptions } from './git.ts'
import { writeGitFolder } from './git-folder.ts'
import { excluding, privatePatterns, rondoHomePatterns } from './home.ts'
import type { Repository } from './repository.ts'

const [NAME, EMAIL] = ['Rondo', 'rondo@localhost']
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

/**
 * An index of the host's own, over some folder's files. It lives in a private git folder that shares only objects with
 * the repository, and reads no config but its own. So no attribute can name a command, and nobody else takes its locks.
 * File names are in Latin-1.
 */
export class Stage {
  readonly index: string
  readonly #repository: Repository
  readonly #gitDir: string
  readonly #files: string

  constructor(repository: Repository, folder: string, files: string) {
    this.#repository = repository
    this.#gitDir = join(folder, 'git')
    this.#files = files
    this.index = join(this.#gitDir, 'index')
  }

  /** @param config from `inertConfig`. */
  create(config: string): Promise<void> {
    return writeGitFolder(this.#gitDir, this.#repository, { config, HEAD: 'ref: refs/heads/none\n' })
  }

  git(args: readonly string[], options?: GitOptions): Promise<string> {
    const objects = join(this.#repository.commonDir, 'objects')
    const places = { GIT_DIR: this.#gitDir, GIT_WORK_TREE: this.#files, GIT_OBJECT_DIRECTORY: objects }
    const env = { ...SEALED, ...places, ...options?.env }
    return git(this.#files, args, { ...options, checkout: this.#repository.top, env })
  }

  /** Begins from the caller's index, so that files which it knows to be unchanged are not read. */
  async copyCallersIndex(): Promise<void> {
    const { gitDir } = this.#repository
    for (const name of await readdir(gitDir)) {
      if (/^(index|sharedindex\.\w+)$/.test(name)) await copyIndex(join(gitDir, name), join(this.#gitDir, name))
    }
  }

  /**
   * Makes the index say what the files are, ignored ones apart, and reads none of `except`. Gives the repositories among
   * them, which it leaves out. `git add` would fail on some of those, and would run git inside submodules, under their
   * config.
   */
  addAll(except: ReadonlySet<string>): Promise<string[]> {
    return this.addPicked(names => names.filter(name => !except.has(name)))
  }

  /** As `addAll`, but of the files that are new or changed it reads only those that `pick` gives back. */
  async addPicked(pick: (names: string[]) => string[] | Promise<string[]>): Promise<string[]> {
    const [changes, untracked] = await Promise.all([
      this.git(['diff-files', '-z', '--name-status', '--ignore-submodules=all']).then(fieldsOf),
      this.git(['ls-files', '-z', '--others', ...this.#exclusions()]).then(fieldsOf),
    ])
    const changed = (deleted: boolean) => changes.filter((_, at) => at % 2 && (changes[at - 1] === 'D') === deleted)
    const names = await pick([...changed(false), ...untracked])
    await this.forget(changed(true))
    await this.add(names.filter(name => !name.endsWith('/')))
    return names.filter(name => name.endsWith('/'))
  }

  /** The files that git would pass through a filter. Stored without it they would be huge, or in the clear. */
  async filtered(): Promise<Set<string>> {
    return new Set(
      fieldsOf(await this.git(['ls-files', '-z', '--cached', '--others', ...this.#exclusions(), ...FILTERED])),
    )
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
  async filesIn(folders: readonly string[]): Promise<string[]> {
    if (folders.length === 0) return []
    const env = { GIT_INDEX_FILE: join(this.#gitDir, 'no-index'), GIT_LITERAL_PATHSPECS: '1' }
    return fieldsOf(await this.git(['ls-files', '-z', '--others', '--exclude-standard', '--', ...folders], { env }))
  }

  /** The ignored files and folders that the index does not hold, in `submodules` too. A folder's name ends with a slash. */
  async ignoredOthers(submodules: readonly string[]): Promise<string[]> {
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
    const env = { GIT_INDEX_FILE: join(this.#gitDir, 'no-index'), GIT_LITERAL_PATHSPECS: '1' }
    const inSubmodules = submodules.length > 0 ? await this.git([...args, '--', ...submodules], { env }) : ''
    return fieldsOf((await this.git(args)) + inSubmodules)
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

  #exclusions(): string[] {
    const { top } = this.#repository
    return ['--exclude-standard', ...excluding(this.#files === top ? privatePatterns(top) : rondoHomePatterns(top))]
  }

  async #update(names: readonly string[], ...flags: string[]): Promise<void> {
    if (names.length > 0)
      await this.git(['update-index', ...flags, '-z', '--stdin'], { input: `${names.join('\0')}\0` })
  }
}

/** Git trusts what an index says of a file only if the index is the newer, so a copy must be no newer than its source. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000)
  await copyFile(from, to)
  await utimes(to, seconds, seconds)
}
