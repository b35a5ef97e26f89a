import { withCallersStage } from './folders.ts'
import { decode, fieldsOf } from './git.ts'
import { findIgnored, type Ignored, isAmong } from './ignored.ts'
import { filesOfSubmodule } from './loans.ts'
import { inRepository, type Repository } from './repository.ts'
import type { Stage } from './stage.ts'

const GITLINK = '160000 '

/** The caller's state at one moment. */
export interface Snapshot {
  repository: Repository
  /** From `inertConfig`. */
  config: string
  /** A commit of the files. It is the caller's HEAD if they are the same, and else a child of it. */
  base: string
  /** What the index holds, unless that is the same as the files. */
  staged: string | undefined
  /** The contents of a HEAD file and of a packed-refs file. */
  head: string
  refs: Buffer
  /** The folders of submodules. */
  submodules: string[]
  /** The files that `base` does not hold as they are on disk, in Latin-1. */
  loans: string[]
  /** What this machine's checkout has besides. None of it is in the way of a file of `base`. */
  ignored: Ignored[]
}

/** Two that have the same `commit` and `tree` hold the same work. */
export interface TakenSnapshot extends Snapshot {
  /** The caller's HEAD, or '' before the first commit. */
  commit: string
  tree: string
}

interface Folder {
  path: string
  isSubmodule: boolean
}

/** Writes nothing to the repository but objects. */
export function takeSnapshot(repository: Repository, runId: string): Promise<TakenSnapshot> {
  const ask = async (...args: Parameters<typeof inRepository>[1]) =>
    decode(await inRepository(repository, args, { mayDecline: true })).trim()
  return withCallersStage(repository, runId, async (stage, config) => {
    const [commit, branch, refs, filtered, indexed] = await Promise.all([
      ask('rev-parse', '--quiet', '--verify', 'HEAD'),
      ask('symbolic-ref', '--quiet', 'HEAD'),
      listRefs(repository),
      stage.filtered(),
      // An index that is in the middle of a merge makes no tree.
      stage.writeTree().catch(() => undefined),
    ])
    const staged = indexed ?? (commit || undefined)
    await stage.addAll(filtered)
    const tree = await stage.writeTree()
    const [committed, folders] = await Promise.all([
      commit && stage.git(['rev-parse', `${commit}^{tree}`]),
      listFolders(stage, tree),
    ])
    const submodules = submodulesOf(folders)
    const [base, ignored, inSubmodules] = await Promise.all([
      committed.trim() === tree ? commit : stage.commit(tree, commit, `Uncommitted work in run ${runId}`),
      findIgnored(stage, repository.top, submodules),
      Promise.all(submodules.map(path => filesOfSubmodule(repository.top, path))),
    ])
    return {
      repository,
      config,
      commit,
      tree,
      base,
      ignored,
      staged: staged === tree ? undefined : staged,
      head: branch ? `ref: ${branch}\n` : `${commit}\n`,
      refs,
      submodules,
      loans: [...filtered, ...inSubmodules.flat()],
    }
  })
}

/** {@link Snapshot.ignored}, for a `base` that is not the checkout's own files. */
export function ignoredBeside(repository: Repository, runId: string, base: string): Promise<Ignored[]> {
  return withCallersStage(repository, runId, async stage => {
    await stage.git(['read-tree', base])
    const [names, folders] = await Promise.all([stage.git(['ls-files', '-z']), listFolders(stage, base)])
    const submodules = submodulesOf(folders)
    const taken = new Set(fieldsOf(names).filter(name => !submodules.includes(decode(name))))
    return (await findIgnored(stage, repository.top, submodules)).filter(({ name }) => !isAmong(name, taken))
  })
}

export async function listRefs(repository: Repository): Promise<Buffer> {
  const kinds = ['refs/heads', 'refs/tags', 'refs/remotes']
  return Buffer.from(
    await inRepository(repository, ['for-each-ref', '--format=%(objectname) %(refname)', ...kinds]),
    'latin1',
  )
}

export async function listFolders(stage: Stage, tree: string): Promise<Folder[]> {
  const lines = fieldsOf(decode(await stage.git(['ls-tree', '-r', '-d', '-z', tree])))
  return lines.map(line => ({ path: line.slice(line.indexOf('\t') + 1), isSubmodule: line.startsWith(GITLINK) }))
}

export const submodulesOf = (folders: Folder[]): string[] =>
  folders.filter(({ isSubmodule }) => isSubmodule).map(({ path }) => path)
