// Where a run's checkpoints are kept, and how they are read. That is under RONDO_HOME, which agents cannot reach.
import { hash } from 'node:crypto'
import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Environment, realPath } from '@rondo/workflow'
import { isAmong, makePrivateFolder, namesIn } from '../files.ts'
import { type Entry, hardLink } from '../replace/entry.ts'
import { Contents, isPack } from './contents.ts'
import { CheckpointLog, type Version } from './log.ts'

const PERMISSIONS = 0o7777
/** A run looks for packs to share in so many of the runs before it. */
const RUNS_SHARED = 3

/** One name that differs between two checkpoints. It is in Latin-1. */
export interface Difference {
  name: string
  before: Version | undefined
  after: Version | undefined
}

const rootOf = ({ rondoHome }: Environment) => join(rondoHome, 'checkpoints')

export const isLink = ({ mode }: { mode: number }): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK

export const isIgnored = ({ before, after }: Difference): boolean => (before ?? after)?.ignored === true

export const sameVersion = (a: Version | undefined, b: Version | undefined): boolean =>
  a?.hash === b?.hash && a?.mode === b?.mode

/** The folder that has a run's checkpoints, if it has any. */
export function findStore(environment: Environment, runId: string): string | undefined {
  const root = rootOf(environment)
  return namesIn(root)
    .map(name => join(root, name, runId))
    .find(existsSync)
}

export class Store {
  readonly folder: string
  readonly log: CheckpointLog
  readonly contents: Contents

  /** The runs of one workspace are side by side. Nothing is written yet. */
  constructor(environment: Environment, runId: string, top: string) {
    const name = hash('sha256', realPath(top)).slice(0, 16)
    this.folder = findStore(environment, runId) ?? join(rootOf(environment), name, runId)
    this.log = new CheckpointLog(this.folder)
    this.contents = new Contents(this.folder)
  }

  /** Takes in what others have added. */
  load(): this {
    if (this.log.load()) this.contents.load()
    return this
  }

  /** Makes its folder, with what it can use of earlier runs' contents. */
  create(wanted: ReadonlySet<string | undefined>): void {
    const siblings = dirname(this.folder)
    const timeOf = (folder: string) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0
    const earlier = namesIn(siblings).map(name => join(siblings, name))
    makePrivateFolder(dirname(siblings))
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const times = new Map(earlier.map(folder => [folder, timeOf(folder)]))
    earlier.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0))
    for (const folder of earlier.slice(0, RUNS_SHARED)) this.contents.share(folder, wanted)
  }

  /** Begins with all that another store has, if it has anything. */
  copyFrom(other: Store): void {
    const names = existsSync(other.folder) ? readdirSync(other.folder, { withFileTypes: true }) : []
    if (names.length > 0) mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    for (const { name } of names.filter(entry => entry.isFile())) {
      const [from, to] = [join(other.folder, name), join(this.folder, name)]
      const { atime, mtime } = statSync(from)
      if (isPack(name) && hardLink(from, to)) continue
      copyFileSync(from, to)
      utimesSync(to, atime, mtime)
    }
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true })
  }

  /**
   * Sorted by name. A file in a place that one of the two did not look into has not been added or deleted: it has only
   * come into view, as when `.gitignore` is edited.
   */
  differences(from: string, to: string): Difference[] {
    const { log } = this.load()
    const names = log.touched(from, to)
    const [old, now] = [log.versions(from, names), log.versions(to, names)]
    const isKnown = (name: string, version: Version | undefined, id: string) =>
      version ?? !isAmong(name, log.unseen(id))
    return [...names]
      .sort()
      .map(name => ({ name, before: old.get(name), after: now.get(name) }))
      .filter(
        ({ name, before, after }) =>
          !sameVersion(before, after) && isKnown(name, before, from) && isKnown(name, after, to),
      )
  }

  /** Whether there is a copy of it. Nothing needs none. */
  holds(version: Version | undefined): boolean {
    return !version || this.contents.has(version.hash)
  }

  /** @throws Error unless it {@link holds} it. */
  entryOf(version: Version | undefined): Entry | undefined {
    if (!version) return
    const [kind, content] = [isLink(version) ? 'link' : 'file', this.contents.read(version.hash)] as const
    return { kind, mode: version.mode & PERMISSIONS, content }
  }
}
