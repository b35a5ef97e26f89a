// Pushing and fetching need the user's credentials and transport settings, so here git reads the user's own config. It
// never reads the repository's, where an agent could have put an ssh command, a credential helper or another address.
import { isAbsolute } from 'node:path'
import { batched } from './batch.ts'
import { newFolder, removeFolder } from './folders.ts'
import { decode, encode } from './git.ts'
import { inRepository, type Repository } from './repository.ts'
import { Stage } from './stage.ts'

const REFS_PER_COMMAND = 200
const BASES_REMEMBERED = 8
const LIST_TIMEOUT_MS = 20_000
const FILE = 'parcel.json'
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

/** Carries commits between a repository and a remote. It changes no ref of the repository. All reject with git's words. */
export class GitRemote {
  readonly repository: Repository
  readonly url: string
  readonly owner: string
  /** Commits that are here whole, so that a fetch brings only what they lack. */
  #bases: string[] = []
  readonly #push = batched<string>(refspecs => this.#pushAll(refspecs), REFS_PER_COMMAND)
  readonly #fetch = batched<Parcel>(parcels => this.#fetchAll(parcels), REFS_PER_COMMAND)

  /**
   * @param url from `locateRemote`.
   * @param owner names its temporary folders, as a run's id does.
   */
  constructor(repository: Repository, url: string, owner: string) {
    this.repository = repository
    this.url = url
    this.owner = owner
  }

  send(parcel: Parcel): Promise<void> {
    return this.#push(`${parcel.commit}:${refOf(parcel)}`)
  }

  remove(parcel: Parcel): Promise<void> {
    return this.#push(`:${refOf(parcel)}`)
  }

  /** Gives whether the commit is here now. It may be, although the remote no longer has it. */
  async receive(parcel: Parcel): Promise<boolean> {
    await this.#fetch(parcel)
    return (await this.withStage(stage => present(stage, [parcel.commit]))).length > 0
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
    const output = await this.withStage(stage => stage.git(args, { env: this.#env(), timeoutMs: LIST_TIMEOUT_MS }))
    const found = output.matchAll(/^([\da-f]+)\t\S+\/\1\.([\w-]+)$/gm)
    return [...found].map(([, commit = '', tag = '']) => ({ runId, commit, tag }))
  }

  /** Makes a commit that holds `text`, and brings `parent` along wherever it goes. */
  wrap(text: string, parent?: string): Promise<string> {
    return this.withStage(async stage => {
      const blob = await stage.git(['hash-object', '-w', '--stdin'], { input: encode(text) })
      const tree = await stage.git(['mktree'], { input: `100644 blob ${blob.trim()}\t${FILE}\n` })
      return stage.commit(tree.trim(), parent, 'Parcel')
    })
  }

  async unwrap(commit: string): Promise<string> {
    return decode(await this.withStage(stage => stage.git(['cat-file', 'blob', `${commit}:${FILE}`])))
  }

  /** Lends a stage that has the repository's objects, and no files. */
  async withStage<T>(use: (stage: Stage) => Promise<T>): Promise<T> {
    const { folder } = newFolder(this.owner)
    try {
      const stage = new Stage(this.repository, folder, folder)
      await stage.create('')
      return await use(stage)
    } finally {
      await removeFolder(folder)
    }
  }

  #pushAll(refspecs: string[]): Promise<unknown> {
    const flags = ['--quiet', '--no-signed', '--no-follow-tags', '--recurse-submodules=no']
    if (isAbsolute(this.url)) flags.push(LOCAL_RECEIVER)
    const args = ['push', ...flags, '--', this.url, ...new Set(refspecs)]
    return this.withStage(stage => stage.git(args, { env: this.#env() }))
  }

  #fetchAll(parcels: Parcel[]): Promise<unknown> {
    // A pattern, unlike a name, may match nothing.
    const refspecs = [...new Set(parcels.map(refOf))].map((ref, at) => `${ref}*:refs/fetched/${at}/it*`)
    // Maintenance from this git folder, which has none of the repository's refs, would delete the repository's objects.
    const flags = [
      '--quiet',
      '--no-auto-maintenance',
      '--no-write-commit-graph',
      '--no-tags',
      '--no-recurse-submodules',
    ]
    return this.withStage(async stage => {
      const head = await inRepository(this.repository, ['rev-parse', '--quiet', '--verify', 'HEAD'], {
        mayDecline: true,
      })
      const known = await present(stage, [head.trim(), ...this.#bases])
      await stage.git(['update-ref', '--stdin'], {
        input: known.map((id, at) => `create refs/known/${at} ${id}\n`).join(''),
      })
      await stage.git(['fetch', ...flags, '--', this.url, ...refspecs], { env: this.#env() })
    })
  }

  #env(): NodeJS.ProcessEnv {
    return {
      ...Object.fromEntries(USERS_CONFIG.map(name => [name, process.env[name]])),
      GIT_ALLOW_PROTOCOL: isAbsolute(this.url) ? 'file' : 'ssh:https:http:git',
      GIT_TERMINAL_PROMPT: '0',
    }
  }
}

async function present(stage: Stage, commits: string[]): Promise<string[]> {
  const output = await stage.git(['cat-file', '--batch-check'], { input: `${commits.join('\n')}\n` })
  return output.match(/^[\da-f]+(?= commit )/gm) ?? []
}
