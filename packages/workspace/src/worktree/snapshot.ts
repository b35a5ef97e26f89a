import { isAmong } from '../files.ts'
import { decode, fieldsOf } from '../programs.ts'
import { askRepository, listRefs, type Repository } from '../repository.ts'
import { except, inertConfig, type Stage, withStage } from '../stage.ts'
import { filesOfSubmodule } from './disk-copies.ts'
import { findIgnored, type Ignored } from './ignored.ts'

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
  /** The contents of a HEAD file and of a packed-refs file, the second in Latin-1. */
  head: string
  refs: string
  /** The folders of submodules. */
  submodules: string[]
  /** The files that `base` does not hold as they are on disk, in Latin-1. */
  fromDisk: string[]
  /** What this machine's checkout has besides. None of it is in the way of a file of `base`. */
  ignored: Ignored[]
}

/** Two that have the same `commit` and `tree` hold the same work. */
export interface TakenSnapshot extends Snapshot {
  /** The caller's HEAD, or '' before the first commit. */
  commit: string
  tree: string
}

/** Writes nothing to the repository but objects. */
export async function takeSnapshot(repository: Repository, runId: string): Promise<TakenSnapshot> {
  const config = await inertConfig(repository)
  async function take(stage: Stage): Promise<TakenSnapshot> {
    const [commit, branch, refs, filtered, indexed] = await Promise.all([
      askRepository(repository, 'rev-parse', '--quiet', '--verify', 'HEAD'),
      askRepository(repository, 'symbolic-ref', '--quiet', 'HEAD'),
      listRefs(repository),
      stage.filtered(),
      // An index that is in the middle of a merge makes no tree.
      stage.writeTree().catch(() => undefined),
    ])
    const staged = indexed ?? (commit || undefined)
    await stage.addAll(except(filtered))
    const tree = await stage.writeTree()
    const [committed, { submodules }] = await Promise.all([
      commit && stage.git(['rev-parse', `${commit}^{tree}`]),
      listFolders(stage, tree),
    ])
    const [base, ignored, inSubmodules] = await Promise.all([
      committed.trim() === tree ? commit : stage.commit(tree, commit, `Uncommitted work in run ${runId}`),
      findIgnored(stage, repository, submodules),
      Promise.all(submodules.map(path => filesOfSubmodule(repository, path))),
    ])
    const head = branch ? `ref: ${branch}\n` : `${commit}\n`
    const files = { base, tree, ignored, submodules, fromDisk: [...filtered, ...inSubmodules.flat()] }
    return { repository, config, commit, head, refs, staged: staged === tree ? undefined : staged, ...files }
  }
  return withStage(repository, runId, take, config)
}

/** {@link Snapshot.ignored}, for a `base` that is not the checkout's own files. It changes the stage's index. */
export async function ignoredBeside(stage: Stage, repository: Repository, base: string): Promise<Ignored[]> {
  await stage.git(['read-tree', base])
  const [names, { submodules }] = await Promise.all([stage.git(['ls-files', '-z']), listFolders(stage, base)])
  const taken = new Set(fieldsOf(names).filter(name => !submodules.includes(decode(name))))
  return (await findIgnored(stage, repository, submodules)).filter(({ name }) => !isAmong(name, taken))
}

export async function listFolders(stage: Stage, tree: string): Promise<{ plain: string[]; submodules: string[] }> {
  const lines = fieldsOf(decode(await stage.git(['ls-tree', '-r', '-d', '-z', tree])))
  const paths = (areSubmodules: boolean) =>
    lines.filter(line => line.startsWith(GITLINK) === areSubmodules).map(line => line.slice(line.indexOf('\t') + 1))
  return { plain: paths(false), submodules: paths(true) }
}
