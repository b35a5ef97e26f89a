// Before a resume: which recorded outcomes the present files may contradict, and what is to become of them.
import { relative, resolve } from 'node:path'
import {
  type Accepted,
  couldSee,
  count,
  type DefinitionUse,
  type Environment,
  isPlainObject,
  listStale,
  type OutsideRecord,
  realPath,
  type RunHistory,
  type RunLibrary,
  WorkflowError,
} from '@rondo/workflow'
import { type Fingerprint, idsApplied } from '@rondo/workspace'
import type { RunDetails } from './journal/details.ts'
import { fatalCommands, historyOf, isRetriable } from './journal/history.ts'
import { isAmong, LOOP_ID, staleOf, unfinishedWitnesses, UNNAMED, type Witness, witnessesOf } from './journal/kept.ts'
import { ChangesMeanwhile } from './journal/meanwhile.ts'
import type { Review } from './journal/opening.ts'
import { isOwnOutput } from './journal/own-output.ts'
import type { JournalContents } from './journal/reader.ts'
import type { RunStore } from './journal/store.ts'
import type { ResumeChanges } from './kind.ts'
import { findMended } from './mended.ts'
import { commandOf, type StaleRefusal } from './next-steps.ts'
import { findLaterWrites, findOutsideChanges, type OutsideChanges } from './outside.ts'

/** How many names of changed files an interrupted agent is told. */
const NAMES_KEPT = 50

export interface Resumption {
  past: RunDetails
  contents: JournalContents
  changes: ResumeChanges
  /** Undefined if the run has no folder, or one with too many files. */
  now: Fingerprint | undefined
  library: RunLibrary | undefined
  store: RunStore
  environment: Environment
}

/** A file that is not as an outcome saw it. `fresh` means that nobody has accepted that yet. */
interface Difference {
  before: string | null
  why: Accepted['why']
  fresh: boolean
}

interface Findings {
  /** What differed at the last review, or has been seen to since. */
  accepted: Accepted[]
  outside: OutsideChanges
  /** The ids of the outcomes that this resume will not take. */
  unused: Set<number>
  /** The files that a person has mended since a command's failure ended the run. */
  mended: Set<string>
  lineage: Set<string>
}

/** Outcomes that the same files differ for. */
interface Group {
  witnesses: Witness[]
  files: [path: string, Difference][]
}

/**
 * Writes nothing.
 * @throws WorkflowError `STALE_FILES` if a choice is needed and `changes` has none.
 */
export async function reviewResume(resumption: Resumption): Promise<Review> {
  const { past, contents, changes, now, store, environment } = resumption
  const { header } = past
  const history = historyOf(header, contents.records)
  const earlier = history.outside ?? { files: [], accepted: [] }
  const edits = findEdits(history, resumption)
  const notices = [...edits.notices]
  const { cwd } = header
  const scene = cwd === undefined ? undefined : { contents, folder: store.folder(header.runId), cwd, environment }
  const found = scene && (await (now ? findOutsideChanges({ ...scene, now }) : findLaterWrites(scene)))
  const outside: OutsideChanges = found ?? { before: new Map(), undone: [] }
  for (const path of edits.files) outside.before.delete(path)
  const lineage = outside.before.size > 0 ? lineageOf(resumption) : new Set<string>()
  for (const path of outside.before.keys()) {
    if (isOwnOutput(resolve(cwd ?? '/', path), lineage)) outside.before.delete(path)
  }

  const hasNewScript = (changes.script ?? changes.scriptPath ?? changes.name ?? header.script) !== header.script
  const retry = new Set(edits.outcomes)
  // Its failure ended the run, so to replay that is of no use unless the script now takes it otherwise.
  const fatal = fatalCommands(history.own, past.end)
  if (!hasNewScript || changes.retryFailed || outside.before.size > 0) for (const { id } of fatal) retry.add(id)
  const reusable = [...history.own, ...history.inherited].filter(
    outcome => !('retry' in outcome) && !retry.has(outcome.id) && !(changes.retryFailed && isRetriable(outcome)),
  )
  // A script that has returned takes the same outcomes again, so those that it left can wait for a fork that wants them.
  const mayFork = hasNewScript || changes.args !== undefined || changes.retryFailed || changes.recheck || retry.size > 0
  const hasReturned = past.end !== undefined && past.end.error === undefined
  const unused = new Set(hasReturned && !mayFork ? history.inherited.map(({ id }) => id) : [])
  const restart = new Set(edits.unfinished)
  const unfinished = hasReturned
    ? []
    : unfinishedWitnesses(history).filter(({ key }) => !restart.has(key?.digest ?? ''))
  const witnesses = [...witnessesOf(past, reusable), ...unfinished]
  if (!found && cwd !== undefined && witnesses.length > 0) {
    notices.push(
      'Whether files have been changed outside this run cannot be told: it has no fingerprint of its folder.',
    )
  }

  const meanwhile = new ChangesMeanwhile(header, contents.records).unreviewed()
  const accepted = [...earlier.accepted, ...meanwhile]
  const mended = fatal.length > 0 ? await mendedFiles(outside, lineage, resumption) : new Set<string>()
  const groups = groupByDifferences(witnesses, { accepted, outside, unused, mended, lineage }, resumption)
  const fresh = staleOf(
    acceptedOf(groups, ({ fresh }) => fresh),
    witnesses,
  )
  if (fresh && !changes.recheck && !changes.keep) throw refusal(fresh, resumption)

  const doubted = changes.recheck ? groups.filter(({ files }) => files.some(([, { why }]) => why === 'kept')) : []
  const again = doubted.flatMap(group => group.witnesses.map(({ id }) => id))
  if (again.length > 0) notices.push(`Files have been changed, so ${count(again.length, 'outcome')} will be rechecked.`)
  for (const { id, key } of doubted.flatMap(group => group.witnesses)) {
    if (id < 0 && key) restart.add(key.digest)
    else if (!header.loop) retry.add(id)
  }

  const changed = meanwhile.flatMap(({ files }) => files.map(([path]) => path))
  const named = [...outside.before.keys(), ...outside.undone, ...changed].filter(path => path !== UNNAMED)
  const record: OutsideRecord = {
    type: 'outside',
    files: [...new Set([...named, ...earlier.files])].slice(0, NAMES_KEPT),
    accepted: acceptedOf(groups.filter(group => !doubted.includes(group))),
    reopened: again.includes(LOOP_ID) || undefined,
  }
  const hasNews = record.files.length + record.accepted.length + earlier.accepted.length + again.length > 0
  return {
    now,
    edited: found && [...found.before.keys(), ...found.undone],
    record: hasNews ? record : undefined,
    retry,
    restart,
    notices,
  }
}

/** What an edit of the script, of an agent type or of a nested workflow has outdated. It counts as no outside change. */
function findEdits({ own, inherited, touches, agents }: RunHistory, { past, changes, library }: Resumption) {
  const { holder, header } = past
  const paths = [changes.file, changes.scriptPath, isPlainObject(holder) ? holder.file : undefined]
  const names = new Set<string>()
  const present = new Map<string, ReturnType<RunLibrary['definition']>>()
  function isEdited({ definition }: { definition?: DefinitionUse }): boolean {
    if (!definition || !library) return false
    const key = `${definition.kind} ${definition.name}`
    if (!present.has(key)) present.set(key, library.definition(definition))
    // One that has been deleted or spoilt leaves its outcomes standing, since no call could take their place.
    const { digest = definition.digest, path } = present.get(key) ?? {}
    paths.push(path)
    if (digest !== definition.digest) names.add(definition.name)
    return digest !== definition.digest
  }
  const saved = new Set(agents.map(({ key }) => key.digest))
  const outcomes = [...own, ...inherited.filter(({ retry }) => !retry)].filter(isEdited).map(({ id }) => id)
  const unfinished = touches.filter(record => saved.has(record.key.digest) && isEdited(record))
  const cwd = header.cwd ?? '/'
  return {
    outcomes,
    unfinished: new Set(unfinished.map(({ key }) => key.digest)),
    files: [...new Set(paths)].flatMap(path =>
      typeof path === 'string' ? relative(realPath(cwd), realPath(resolve(cwd, path))) : [],
    ),
    notices: [...names].map(name => `"${name}" has been edited, so a fork goes on with the new version.`),
  }
}

/** Each outcome is compared with the files as they were when it was last true, so a change that is reverted is none. */
function groupByDifferences(
  witnesses: Witness[],
  { accepted, outside, unused, mended, lineage }: Findings,
  resumption: Resumption,
): Group[] {
  const { now } = resumption
  const present = new Map([...(now?.files ?? []), [UNNAMED, now?.digest]])
  const applied = outside.before.size > 0 ? appliedFiles(outside.before, lineage, resumption) : undefined
  const members = [...accepted.map(({ ids }) => new Set(ids)), unused]
  const alike = Map.groupBy(witnesses, witness =>
    JSON.stringify([members.map(ids => isAmong(ids, witness)), witness.touched, witness.hook === 'agent']),
  )

  return [...alike.values()].map(group => {
    const [witness] = group as [Witness]
    const { id, touched, hook } = witness
    const files = new Map<string, Difference>()
    const open = unused.has(id) ? ({ why: 'unused', fresh: false } as const) : ({ why: 'kept', fresh: true } as const)
    function add(path: string, next: Difference): void {
      if (path !== UNNAMED && !couldSee(touched, path)) return
      const first = files.get(path) ?? next
      files.set(path, { ...(next.why === 'applied' ? first : next), before: first.before })
    }
    for (const { why, files: listed } of accepted.filter((_, at) => isAmong(members[at] ?? new Set(), witness))) {
      for (const [path, before] of listed) add(path, { before, ...(why === 'unused' ? open : { why, fresh: false }) })
    }
    for (const [path, before] of outside.before) {
      const isApplied = applied?.get(path) === (present.get(path) ?? null)
      // To mend a file and resume is to choose that the agents' work stands. The result is marked all the same.
      const fresh = open.fresh && !(hook === 'agent' && mended.has(path))
      add(path, isApplied ? { before, why: 'applied', fresh: false } : { before, why: open.why, fresh })
    }
    const differs = ([path, { before }]: [string, Difference]) => !now || before !== (present.get(path) ?? null)
    return { witnesses: group, files: [...files].filter(differs) }
  })
}

/** The ids of the run and of its ancestors. */
function lineageOf({ past, store }: Resumption): Set<string> {
  const parents = new Map(store.list().map(({ runId, parent }) => [runId, parent]))
  const lineage = new Set([past.header.runId])
  for (const runId of lineage) lineage.add(parents.get(runId) ?? runId)
  return lineage
}

async function mendedFiles({ before }: OutsideChanges, lineage: Set<string>, resumption: Resumption) {
  const { past, now, store, environment } = resumption
  const { header, end } = past
  if (!now || !end || header.cwd === undefined || before.size === 0) return new Set<string>()
  const stored = store.list().filter(({ runId }) => lineage.has(runId))
  const records = stored.flatMap(({ runId }) => store.contents(runId).records)
  return findMended(before.keys(), { records, cwd: header.cwd, endedAt: end.at, now, environment })
}

/** By path, what each file would be if nothing but `rondo apply` of the run and its ancestors had changed it. */
function appliedFiles(before: OutsideChanges['before'], lineage: Set<string>, { past, environment }: Resumption) {
  const files = new Map(before)
  for (const { path, from, to } of idsApplied(past.header.cwd ?? '/', environment, lineage)) {
    if (files.get(path) === from) files.set(path, to)
  }
  return files
}

function acceptedOf(groups: Group[], only: (difference: Difference) => boolean = () => true): Accepted[] {
  return groups.flatMap(({ witnesses, files }) =>
    [
      ...Map.groupBy(
        files.filter(([, each]) => only(each)),
        ([, { why }]) => why,
      ),
    ].map(([why, some]): Accepted => ({
      why,
      ids: witnesses.map(({ id }) => id),
      files: some.map(([path, { before }]) => [path, before]),
    })),
  )
}

function refusal(stale: StaleRefusal['stale'], { past, changes }: Resumption): WorkflowError {
  const { runId, loop } = past.header
  const file = changes.file ?? changes.scriptPath
  const asked = {
    action: 'resume',
    runId,
    ...(changes.retryFailed && { retryFailed: true as const }),
    ...(file !== undefined && { script: { file } }),
  } as const
  const recheck = loop
    ? 'To verify the work again, and go on if it falls short'
    : 'To run again the commands, and the agents that read or wrote those files'
  const steps: StaleRefusal['steps'] = [
    { ...asked, purpose: recheck, recheck: true },
    { ...asked, purpose: 'To reuse everything, and have the result marked as stale', keep: true },
  ]
  const question = [
    `Files have been changed outside run ${runId}, so ${count(stale.totalCalls, 'recorded outcome')} may no longer be true.`,
    ...listStale(stale),
  ].join('\n')
  const message = [question, ...steps.flatMap(step => [`${step.purpose}:`, `  ${commandOf(step)}`])].join('\n')
  return new WorkflowError(message, 'STALE_FILES', { data: { question, stale, steps } satisfies StaleRefusal })
}
