// Merges a run's branches into the user's files. Git works out the result in a private folder, and writes nothing else.
import { mkdir, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import { describeThrown, isInside, listSome, type WorkflowBranch } from '@rondo/workflow'
import { ApplyRecords } from './apply-records.ts'
import { parentsOf, removeFolder } from './files.ts'
import { rondoHomeIn } from './home.ts'
import { asFields, decode, fieldsOf } from './programs.ts'
import { childrenOf, type Entry, readEntry, statEntry } from './replace/entry.ts'
import { planSteps, type Step } from './replace/plan.ts'
import { listTips, type Repository } from './repository.ts'
import { type BranchAt, except, inertConfig, Stage } from './stage.ts'

export { ApplyRecords, type Recovery, type Undo } from './apply-records.ts'
export { ReplacementFailed } from './replace/replace.ts'

/** How often the branches are merged, if the files that they change are edited each time. */
const ATTEMPTS = 4
const NAMES_SHOWN = 20
/** Git's modes for a name that is not there, for a submodule and for an executable file. */
const [ABSENT, GITLINK, EXECUTABLE] = ['000000', '160000', '100755']

export interface ApplyOptions {
  signal?: AbortSignal
  /** Merges only the branches of these full names, even if they are unfinished or failed their check. */
  only?: readonly string[]
  /** Also merges the branches of children that did not finish. */
  unfinished?: boolean
  /** Also merges the branches that were applied before. */
  again?: boolean
}

export interface AppliedBranch extends WorkflowBranch {
  /**
   * Nothing of a branch is written unless it is `applied`. One that is `skipped` is unfinished, and one that is
   * `held-back` failed its check.
   */
  outcome: 'applied' | 'applied-before' | 'conflict' | 'held-back' | 'skipped' | 'deleted'
  /** Each file, with the applied branches that changed it too. If none did, the other side is the caller's own edit. */
  conflicts?: { file: string; with: string[] }[]
}

/**
 * Merges branches, in order and each whole or not at all, into the files that the repository has now. Its index and
 * HEAD stay as they are. {@link ApplyRecords} says what a caller does first, and takes it back.
 * @throws ReplacementFailed. Any other error means that no file was changed.
 */
export async function applyBranches(
  repository: Repository,
  runId: string,
  branches: readonly WorkflowBranch[],
  options: ApplyOptions = {},
): Promise<{ branches: AppliedBranch[]; warnings: string[] }> {
  const { only, unfinished, again, signal } = options
  const records = ApplyRecords.of(repository)
  const tips = await listTips(repository)
  const applied = await records.appliedTips(repository)
  const isApplied = (name: string) => applied.has(name) && applied.get(name) === tips.get(name)?.commit
  function outcomeOf({ name, finished, check }: WorkflowBranch): AppliedBranch['outcome'] {
    if (!tips.has(name)) return 'deleted'
    if (isApplied(name) && !again) return 'applied-before'
    if (only) return 'applied'
    if (check === 'failed' || check === 'failed-merged') return 'held-back'
    return finished || unfinished ? 'applied' : 'skipped'
  }
  const chosen = branches.filter(({ name }) => only?.includes(name) ?? true)
  const due = chosen
    .filter(branch => outcomeOf(branch) === 'applied')
    .map(({ name, base }) => ({ name, base, tip: tips.get(name)?.commit ?? '' }))

  const { steps, conflicts } = await planMerges(repository, records.scratch(), due, signal)
  const merged = due.filter(({ name }) => !conflicts.has(name)).map(({ name, tip }) => ({ name, tip }))
  const warnings =
    merged.length > 0 ? await records.apply(runId, { top: repository.top, steps, note: merged }, signal) : []

  const landed = branches.filter(
    ({ name }) => merged.some(branch => branch.name === name) || (isApplied(name) && !conflicts.has(name)),
  )
  const changersOf = (file: string) =>
    landed.filter(({ files }) => files.some(other => overlap(file, other))).map(({ name }) => name)
  function withOutcome(branch: WorkflowBranch): AppliedBranch {
    const files = conflicts.get(branch.name)
    if (!files) return { ...branch, outcome: outcomeOf(branch) }
    return { ...branch, outcome: 'conflict', conflicts: files.map(file => ({ file, with: changersOf(file) })) }
  }
  return { branches: chosen.map(withOutcome), warnings }
}

const overlap = (a: string, b: string) => isInside(a, b) || isInside(b, a)

async function planMerges(
  repository: Repository,
  scratch: string,
  due: readonly BranchAt[],
  signal: AbortSignal | undefined,
): Promise<{ steps: Step[]; conflicts: Map<string, string[]> }> {
  if (due.length === 0) return { steps: [], conflicts: new Map() }
  const { top, environment } = repository
  const stage = new Stage(repository, scratch, top)
  async function readFiles(names: readonly string[]): Promise<string> {
    await stage.addAll(except(await stage.filtered()))
    await addInTheWay(stage, top, names)
    return stage.writeTree()
  }
  try {
    // Its objects hold the user's ignored and filtered files as plain content.
    await stage.create(await inertConfig(repository), { ownObjects: true })
    await stage.copyCallersIndex()
    const touched: string[][] = []
    for (const { base, tip } of due) touched.push(await stage.differences(base, tip))
    assertOutsideRondoHome(repository, touched.flat())
    let before = await readFiles(touched.flat())
    for (let attempt = 1; ; attempt++) {
      const { tree, conflicts } = await stage.merge(before, due, signal)
      const wanted = await changesBetween(stage, top, { before, after: tree }, join(scratch, `files-${attempt}`))
      // Git read the files before they were read for the steps, and reads them again now. If both readings agree, the
      // steps replace just what was merged.
      const names = new Set(wanted.map(({ name }) => name))
      const now = await readFiles([...names])
      const edited = (await stage.differences(before, now)).filter(name =>
        [...parentsOf(name), name].some(path => names.has(path)),
      )
      const some = (list: string[]) => listSome(list, NAMES_SHOWN, decode)
      if (edited.length === 0) {
        const plan = planSteps(repository, wanted, { removeEmptied: true })
        if (plan.conflicts.length > 0)
          throw new Error(`something that git does not hold is in the way at ${some(plan.conflicts)}`)
        return { steps: plan.steps, conflicts }
      }
      if (attempt === ATTEMPTS) throw new Error(`another program keeps changing ${some(edited)}`)
      before = now
    }
  } catch (cause) {
    // Git does not always say why it could not write.
    if ((await statfs(scratch).catch(() => undefined))?.bavail !== 0) throw cause
    throw new Error(`the disk of ${environment.rondoHome} is full (${describeThrown(cause)})`, { cause })
  } finally {
    await removeFolder(environment, scratch)
  }
}

/** A repository can hold RONDO_HOME, whose settings say what agents may do. */
function assertOutsideRondoHome(repository: Repository, names: readonly string[]): void {
  const home = rondoHomeIn(repository)?.toLowerCase()
  const inside = home && names.map(decode).find(name => overlap(name.toLowerCase(), home))
  if (inside) throw new Error(`one changes ${inside}, which is Rondo's own. Name the other branches to apply them.`)
}

/** Each file that differs between two trees, as it is in `top` and as git writes it, line endings included, to `out`. */
async function changesBetween(
  stage: Stage,
  top: string,
  { before, after }: { before: string; after: string },
  out: string,
): Promise<Step[]> {
  const raw = await stage.git(['diff-tree', '-r', '-z', '--find-renames', before, after, '--'])
  const changes = [...raw.matchAll(/:(\d+) (\d+) \w+ \w+ (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/g)].map(
    ([, from = '', to = '', renamed, name = '']) => ({ from, to, renamed, name }),
  )
  const isFile = (mode: string) => mode !== ABSENT && mode !== GITLINK
  const written = changes.filter(({ to }) => isFile(to))
  const deleted = changes.flatMap(({ from, to, renamed, name }) => renamed ?? (isFile(from) && !isFile(to) ? name : []))

  const env = { GIT_INDEX_FILE: `${out}.index`, GIT_WORK_TREE: out }
  await mkdir(out)
  await stage.git(['read-tree', after], { env })
  await stage.git(['checkout-index', '-z', '--stdin'], { env, input: asFields(written.map(({ name }) => name)) })

  const steps = deleted.map((name): Step => ({ name, before: readEntry(top, name), after: undefined }))
  for (const { from, to, renamed, name } of written) {
    const entry = readEntry(out, name)
    if (!entry) throw new Error(`git did not write ${decode(name)}`)
    const present = isFile(from) && !renamed ? readEntry(top, name) : folderAt(top, name)
    const model = renamed ? readEntry(top, renamed) : present
    const executable = (from === EXECUTABLE) === (to === EXECUTABLE) ? undefined : to === EXECUTABLE
    steps.push({ name, before: present, after: inherit(entry, model, executable) })
  }
  return steps
}

/** All that a new file can replace. Where case is ignored, a file that seems to be there is the one being renamed. */
const folderAt = (top: string, name: string) => (statEntry(top, name)?.isDirectory() ? readEntry(top, name) : undefined)

/** Gives `entry` the mode and owner of the file that it follows. Whoever may read it may run it, if it is to be run. */
function inherit(entry: Entry, model: Entry | undefined, executable: boolean | undefined): Entry {
  if (model?.kind !== entry.kind) return { ...entry, owner: undefined }
  const { mode, owner } = model
  if (executable === undefined) return { ...entry, mode, owner }
  return { ...entry, mode: executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111, owner }
}

/**
 * Reads from disk whatever writing `names` would replace. Git would not see it if it is ignored, or if the index is set
 * to assume that it is unchanged. A submodule on the way becomes a folder of just those files.
 */
async function addInTheWay(stage: Stage, top: string, names: readonly string[]): Promise<void> {
  const [found, folders] = [new Set<string>(), new Set<string>()]
  function visit(name: string): void {
    for (const path of [...parentsOf(name), name]) {
      const stats = folders.has(path) ? undefined : statEntry(top, path)
      if (stats) (stats.isDirectory() ? folders : found).add(path)
    }
    if (folders.has(name)) childrenOf(top, name).forEach(visit)
  }
  new Set(names).forEach(visit)
  // Entered afresh, a file is read whatever the index knew of it. It is not forgotten, since git leaves line endings
  // alone in a file that the index holds with CRLF.
  const entries = fieldsOf(await stage.git(['ls-files', '-z', '--stage']))
  const known = entries.filter(entry => found.has(entry.slice(entry.indexOf('\t') + 1)))
  await stage.git(['update-index', '-z', '--index-info'], { input: asFields(known) })
  await stage.forget([...folders])
  await stage.add([...found])
}
