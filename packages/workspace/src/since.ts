// What has been done to a folder's files, as far as their times and Rondo's own records tell.
import { lstatSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { type Environment, realPath } from '@rondo/workflow'
import { ApplyRecords } from './apply-records.ts'
import { idOfEntry } from './fingerprint.ts'
import { excluding, rondoHomePatterns } from './home.ts'
import { askGit, decode, fieldsOf } from './programs.ts'

/** Git writes one of these when it switches branch, stashes, resets, merges or rebases, and none when it commits. */
const GIT_MOVES = ['HEAD', 'ORIG_HEAD', 'logs/refs/stash']
/** A holder shows that it is alive several times a second, but it may be busy, and its commands die a moment after it. */
const DEATH_GRACE_MS = 2000

function changeTime(path: string): number | undefined {
  try {
    return lstatSync(path).ctimeMs
  } catch {
    return undefined
  }
}

/** Those of `paths` that were written after `time`. One that is gone has the time of the nearest folder above it. */
export function changedAfter(folder: string, paths: readonly string[], time: number): string[] {
  const timeOf = (path: string): number => changeTime(path) ?? (path === dirname(path) ? 0 : timeOf(dirname(path)))
  return paths.filter(path => timeOf(resolve(folder, path)) > time)
}

/** The files that git tracks or does not ignore, however many they are. None outside git. */
export async function namesInGit(folder: string, environment: Environment): Promise<string[]> {
  const checkout = { top: folder, environment }
  const which = ['--cached', '--others', '--exclude-standard', ...excluding(rondoHomePatterns(checkout))]
  const [names = ''] = await askGit(checkout, ['ls-files', '-z', ...which])
  return fieldsOf(names).map(decode)
}

/** Whether git has replaced files of the checkout after `time`, as it does for a stash or another branch. */
export async function gitMovedAfter(folder: string, environment: Environment, time: number): Promise<boolean> {
  const asked = GIT_MOVES.flatMap(name => ['--git-path', name])
  const [paths = ''] = await askGit({ top: folder, environment }, ['rev-parse', ...asked])
  return paths.split('\n').some(path => path && (changeTime(resolve(folder, decode(path))) ?? 0) > time)
}

/**
 * The time after which no edit can be that of a run which was last seen `alive`. There is no grace if git has stashed or
 * switched meanwhile.
 */
export async function endOfOwnEdits(folder: string, environment: Environment, alive: number): Promise<number> {
  return (await gitMovedAfter(folder, environment, alive)) ? alive : alive + DEATH_GRACE_MS
}

/** What the applies of some runs did to files, oldest first: paths from `folder`, and ids as a fingerprint has them. */
export function idsApplied(
  folder: string,
  environment: Environment,
  runIds: ReadonlySet<string>,
): { path: string; from: string | null; to: string | null }[] {
  const [, place] = [...ApplyRecords.byRun(environment)].find(([runId]) => runIds.has(runId)) ?? []
  const here = realPath(folder)
  return (place?.records.replacementsBy(runIds) ?? []).flatMap(({ top, steps }) =>
    steps.map(({ name, before, after }) => ({
      path: relative(here, join(top, decode(name))),
      from: idOfEntry(before),
      to: idOfEntry(after),
    })),
  )
}
