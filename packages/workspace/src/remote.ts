// A worktree on another machine: the caller's files go there as a commit, and the child's work comes back as one.
// Pushing and fetching need the user's credentials and transport settings, so here git reads the user's own config. It
// never reads the repository's, where an agent could have put an ssh command, a credential helper or another address.
import { isAbsolute, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Environment, type WorkflowBranch, WorkflowError } from '@rondo/workflow'
import { batched } from './batch.ts'
import { decode, encode } from './programs.ts'
import { askRepository, branchName, inRepository, listRefs, type Repository, setRef } from './repository.ts'
import { inertConfig, type Stage, withStage } from './stage.ts'
import { ignoredBeside, listFolders, type Snapshot } from './worktree/snapshot.ts'
import { GitWorktree } from './worktree/worktree.ts'
import { foldersOf } from './worktrees.ts'

export { findRepository } from './repository.ts'
export type { TakenSnapshot } from './worktree/snapshot.ts'
export { GitWorktree }

const REFS_PER_COMMAND = 200
const BASES_REMEMBERED = 8
const LIST_TIMEOUT_MS = 20_000
const FILE = 'parcel.json'
/** A URL, or the `host:path` that git takes for SSH. */
const NETWORK = /^((ssh|https?|git):\/\/\w|\w[\w.@-]*:(?!:|\/\/))/
const USERS_CONFIG = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_NOSYSTEM', 'GIT_CONFIG_COUNT']
/** A remote on this machine may be where agents can write, so nothing that its config or hooks name is run. */
const LOCAL_RECEIVER =
  '--receive-pack=git -c core.hooksPath=/dev/null -c core.fsmonitor= -c core.alternateRefsCommand=true ' +
  '-c receive.autogc=false -c receive.denyCurrentBranch=refuse receive-pack'

/** A commit on the remote, under a ref of one run. */
export interface Parcel {
  runId: string
  commit: string
  /** Says what it is for. Letters, digits and hyphens. */
  tag: string
}

const folderOf = (runId: string) => `refs/rondo/${runId}/`
const refOf = ({ runId, commit, tag }: Parcel) => `${folderOf(runId)}${commit}.${tag}`

/** Carries commits between a repository and a remote. All its methods reject with git's words. */
export class GitRemote {
  readonly repository: Repository
  readonly url: string
  readonly #owner: string
  /** Commits that are here whole, so that a fetch brings only what they lack. */
  #bases: string[] = []
  readonly #push = batched((refspecs: string[]) => this.#pushAll(refspecs), REFS_PER_COMMAND)
  readonly #fetch = batched((parcels: Parcel[]) => this.#fetchAll(parcels), REFS_PER_COMMAND)

  /**
   * @param url from `locateRemote`.
   * @param owner names its temporary folders, as a run's id does.
   */
  constructor(repository: Repository, url: string, owner: string) {
    this.repository = repository
    this.url = url
    this.#owner = owner
  }

  send(parcel: Parcel): Promise<unknown> {
    return this.#push(`${parcel.commit}:${refOf(parcel)}`)
  }

  remove(parcel: Parcel): Promise<unknown> {
    return this.#push(`:${refOf(parcel)}`)
  }

  /** Gives whether the commit is here now. It may be, although the remote no longer has it. */
  async receive(parcel: Parcel): Promise<boolean> {
    await this.#fetch(parcel)
    return (await this.#withStage(stage => present(stage, [parcel.commit]))).length > 0
  }

  /** Says that later parcels are likely to build on `commit`, which is here. */
  buildsOn(commit: string): void {
    this.#bases = [...new Set([commit, ...this.#bases])].slice(0, BASES_REMEMBERED)
  }

  hasBase(commit: string): boolean {
    return this.#bases.includes(commit)
  }

  async list(runId: string): Promise<Parcel[]> {
    const args = ['ls-remote', '--', this.url, `${folderOf(runId)}*`]
    const output = await this.#withStage(stage => stage.git(args, { env: this.#env(), timeoutMs: LIST_TIMEOUT_MS }))
    const found = output.matchAll(/^([\da-f]+)\t\S+\/\1\.([\w-]+)$/gm)
    return [...found].map(([, commit = '', tag = '']) => ({ runId, commit, tag }))
  }

  /** Makes a commit that holds `text`, and brings `parent` along wherever it goes. */
  wrap(text: string, parent?: string): Promise<string> {
    return this.#withStage(async stage => {
      const blob = await stage.git(['hash-object', '-w', '--stdin'], { input: encode(text) })
      const tree = await stage.git(['mktree'], { input: `100644 blob ${blob.trim()}\t${FILE}\n` })
      return stage.commit(tree.trim(), parent, 'Parcel')
    })
  }

  async unwrap(commit: string): Promise<string> {
    return decode(await this.#withStage(stage => stage.git(['cat-file', 'blob', `${commit}:${FILE}`])))
  }

  /**
   * A snapshot that has arrived, for worktrees in which the caller's uncommitted work is still uncommitted.
   * @param sent.commit the caller's HEAD, if it has one. `prefix` is the caller's folder, from the top.
   */
  async snapshotOf({ base, commit, prefix }: { base: string; commit?: string; prefix: string }): Promise<Snapshot> {
    const [config, refs] = await Promise.all([inertConfig(this.repository), listRefs(this.repository)])
    const read = (stage: Stage) => Promise.all([listFolders(stage, base), ignoredBeside(stage, this.repository, base)])
    const [{ plain, submodules }, ignored] = await withStage(this.repository, this.#owner, read, config)
    // What was sent only chooses among the commit's own folders.
    if (prefix !== '' && !plain.includes(prefix))
      throw new Error(`The run's folder, ${prefix}, holds no file that git knows. Start the run further up`)
    const files = { base, staged: commit === base ? undefined : commit, submodules, fromDisk: [], ignored }
    return { repository: { ...this.repository, prefix }, config, head: `${commit ?? base}\n`, refs, ...files }
  }

  /** Has `send` take the branch's commit away, and deletes the branch once it has. */
  async handOver<T>({ name }: WorkflowBranch, send: (commit: string) => Promise<T>): Promise<T> {
    const ref = `refs/heads/${name}`
    const sent = await send((await inRepository(this.repository, ['rev-parse', '--verify', ref])).trim())
    await setRef(this.repository, ref).catch(() => undefined)
    return sent
  }

  /** Puts the work that has come back on a branch, which it gives as unfinished. Doing so again changes nothing. */
  async adopt(runId: string, label: string, commit: string): Promise<WorkflowBranch> {
    const name = branchName(runId, label, commit.slice(0, 8))
    await setRef(this.repository, `refs/heads/${name}`, commit)
    const base = (await inRepository(this.repository, ['rev-parse', `${commit}^`])).trim()
    return this.#withStage(stage => stage.describeBranch(name, label, base, commit))
  }

  #withStage<T>(use: (stage: Stage) => Promise<T>): Promise<T> {
    return withStage(this.repository, this.#owner, use)
  }

  #pushAll(refspecs: string[]): Promise<unknown> {
    const flags = ['--quiet', '--no-signed', '--no-follow-tags', '--recurse-submodules=no']
    if (isAbsolute(this.url)) flags.push(LOCAL_RECEIVER)
    const args = ['push', ...flags, '--', this.url, ...new Set(refspecs)]
    return this.#withStage(stage => stage.git(args, { env: this.#env() }))
  }

  #fetchAll(parcels: Parcel[]): Promise<unknown> {
    // A pattern, unlike a name, may match nothing.
    const refspecs = [...new Set(parcels.map(refOf))].map((ref, at) => `${ref}*:refs/fetched/${at}/it*`)
    // Maintenance from this git folder, which has none of the repository's refs, would delete the repository's objects.
    const flags = ['--no-auto-maintenance', '--no-write-commit-graph', '--no-tags', '--no-recurse-submodules']
    return this.#withStage(async stage => {
      const head = await askRepository(this.repository, 'rev-parse', '--quiet', '--verify', 'HEAD')
      const known = await present(stage, [head, ...this.#bases])
      const input = known.map((id, at) => `create refs/known/${at} ${id}\n`).join('')
      await stage.git(['update-ref', '--stdin'], { input })
      await stage.git(['fetch', '--quiet', ...flags, '--', this.url, ...refspecs], { env: this.#env() })
    })
  }

  #env(): NodeJS.ProcessEnv {
    return {
      ...Object.fromEntries(USERS_CONFIG.map(name => [name, this.repository.environment.env[name]])),
      GIT_ALLOW_PROTOCOL: isAbsolute(this.url) ? 'file' : 'ssh:https:http:git',
      GIT_TERMINAL_PROMPT: '0',
    }
  }
}

async function present(stage: Stage, commits: string[]): Promise<string[]> {
  const output = await stage.git(['cat-file', '--batch-check'], { input: `${commits.join('\n')}\n` })
  return output.match(/^[\da-f]+(?= commit )/gm) ?? []
}

/**
 * Where the remote is that a person named: a URL, or an absolute path. An agent can rewrite what a name stands for, so
 * the answer is to be kept, and the name not looked up again.
 * @throws WorkflowError `INVALID_ARGUMENT`.
 */
export async function locateRemote(repository: Repository, given: string): Promise<string> {
  const refusal = (why: string) => new WorkflowError(why, 'INVALID_ARGUMENT')
  const isName = /^\w[\w.-]*$/.test(given)
  const ask = (key: string) => askRepository(repository, 'config', '--get', `remote.${given}.${key}`)
  const [url, pushUrl] = isName ? await Promise.all([ask('url'), ask('pushurl')]) : [given]
  if (!url) throw refusal(`The repository in ${repository.top} has no remote "${given}". Name another, or give a URL.`)
  // That is how people keep their work from going where they fetch from.
  if (pushUrl && pushUrl !== url) {
    throw refusal(`The remote "${given}" pushes to another address than it fetches from. Give the URL that you mean.`)
  }
  if (/^(https?:\/\/[^/]*|\w+:\/\/[^/]*:[^/]*)@/.test(url)) {
    throw refusal("The remote's URL must not hold a user name or password. Let a git credential helper give them.")
  }
  if (NETWORK.test(url)) return url
  if (url.startsWith('file:///')) return fileURLToPath(url)
  // Git reads a path in its config from the top of the working tree.
  if (isAbsolute(url) || !url.includes(':')) return resolve(repository.top, isName ? '' : repository.prefix, url)
  throw refusal(`The remote must be a path, or an ssh, https, http or git URL, not "${url}".`)
}

/** Deletes the worktrees whose owner, which stands in the place of a run's id, `isGone` picks. Never rejects. */
export async function discardWorktrees(environment: Environment, isGone: (owner: string) => boolean): Promise<void> {
  for (const folder of await foldersOf(environment, isGone)) {
    await GitWorktree.recover(folder, environment, { discard: true }).catch(() => undefined)
  }
}
