// The applies that were made to a working tree, and how they are taken back. Their records hold files as they were on
// disk, secrets included, so they are under RONDO_HOME, which agents cannot reach and git neither collects nor pushes.
import { hash, randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Environment } from '@rondo/workflow'
import { z } from 'zod'
import { makePrivateFolder, namesIn, removeFolder } from './files.ts'
import { type Checkout, decode, fieldsOf } from './programs.ts'
import { changesFile, planReversal } from './replace/plan.ts'
import { type Replacement, ReplacementRecord } from './replace/record.ts'
import { replaceFiles, settle } from './replace/replace.ts'
import { askRepository, inRepository, listTips, type Repository } from './repository.ts'

/** Marks a branch whose apply has no record. It is in the branch's section of the config, which git deletes with it. */
const APPLIED_KEY = 'rondo-applied'
/** The folder of a record is `<number>.<run>.<command>`. An undo has the number of the apply that it takes back. */
const RECORD_NAME = /^(\d+)\.(.+)\.(apply|undo)$/
const SCRATCH = 'scratch-'

/** The branches of one apply, each with the commit that it was at. */
const Tips = z.array(z.object({ name: z.string(), tip: z.string() }))
type Tips = z.infer<typeof Tips>

interface Recorded {
  number: number
  runId: string
  command: 'apply' | 'undo'
  record: ReplacementRecord
}

/** An apply or an undo that had been cut short, and has now been finished or else rolled back. */
export interface Recovery {
  runId: string
  command: 'apply' | 'undo'
  outcome: 'finished' | 'rolled-back'
  warnings: string[]
}

export interface Undo {
  /** The branches of the apply. */
  branches: string[]
  /** The files that were changed. */
  files: string[]
  /** If there are any, nothing was changed. `earlier` is a copy of the file from before the apply, if it had content. */
  conflicts: { file: string; earlier?: string }[]
  warnings: string[]
}

const tipsOf = ({ record }: Recorded) => Tips.parse(record.outline().note)

/** To change anything, hold the lock of `folder`, and call `recover` first. */
export class ApplyRecords {
  readonly folder: string
  readonly #environment: Environment

  private constructor(environment: Environment, name: string) {
    this.folder = join(environment.rondoHome, 'applied', name)
    this.#environment = environment
  }

  static of({ top, environment }: Checkout): ApplyRecords {
    return new ApplyRecords(environment, hash('sha256', top).slice(0, 16))
  }

  /** Where each run that has records has them, whether or not its repository still exists, and when it last wrote one. */
  static byRun(environment: Environment): Map<string, { records: ApplyRecords; at: number }> {
    const found = new Map<string, { records: ApplyRecords; at: number }>()
    for (const name of namesIn(join(environment.rondoHome, 'applied'))) {
      const records = new ApplyRecords(environment, name)
      for (const { runId, record } of records.#list())
        found.set(runId, { records, at: statSync(record.folder, { throwIfNoEntry: false })?.mtimeMs ?? 0 })
    }
    return found
  }

  /**
   * Finishes or rolls back whatever was cut short, for any run.
   * @throws ReplacementFailed if files are left half replaced.
   */
  async recover(): Promise<Recovery[]> {
    for (const name of namesIn(this.folder).filter(name => name.startsWith(SCRATCH)))
      await removeFolder(this.#environment, join(this.folder, name))
    const recoveries: Recovery[] = []
    for (const recorded of this.#list()) {
      const { runId, command, record } = recorded
      const { state } = record
      if (state === 'settled' && command === 'apply') continue
      const { made, warnings } = await settle(record)
      if (made && command === 'undo') await this.#finishUndo(recorded)
      if (state) recoveries.push({ runId, command, outcome: made ? 'finished' : 'rolled-back', warnings })
    }
    return recoveries
  }

  /** A name for a folder that `recover` deletes. */
  scratch(): string {
    return join(this.folder, `${SCRATCH}${randomUUID()}`)
  }

  /** The commit at which each branch was applied. A second merge would bring back what the user has since taken out. */
  async appliedTips(repository: Repository): Promise<Map<string, string>> {
    const found = await askRepository(repository, 'config', '-z', '--get-regexp', `^branch\\..*\\.${APPLIED_KEY}$`)
    const tips = new Map(
      fieldsOf(found).map(entry => entry.slice('branch.'.length).split(`.${APPLIED_KEY}\n`) as [string, string]),
    )
    for (const { name, tip } of this.#made().flatMap(tipsOf)) tips.set(name, tip)
    return tips
  }

  /** What the applies of some runs replaced, oldest first. */
  replacementsBy(runIds: ReadonlySet<string>): Replacement[] {
    return this.#made().flatMap(({ runId, record }) => (runIds.has(runId) ? record.read() : []))
  }

  /** How many of a run's applies can be undone. */
  countOf(runId: string): number {
    return this.#made(runId).length
  }

  /** Replaces the files and records that the branches are applied, both or neither. Gives what `replaceFiles` does. */
  apply(runId: string, change: Replacement & { note: Tips }, signal?: AbortSignal): Promise<string[]> {
    makePrivateFolder(this.folder)
    const record = this.#record((this.#list().at(-1)?.number ?? 0) + 1, runId, 'apply')
    return replaceFiles(record, change, signal)
  }

  /**
   * Takes back a run's last apply, and keeps the edits that were made since. Gives undefined if there is none.
   * @throws ReplacementFailed; any other error means that no file was changed.
   */
  async undo(runId: string, signal?: AbortSignal): Promise<Undo | undefined> {
    const last = this.#made(runId).at(-1)
    if (!last) return
    const branches = tipsOf(last).map(({ name }) => name)
    const { top, steps: done } = last.record.read()
    const { steps, conflicts } = await planReversal({ top, environment: this.#environment }, done, last.record.folder)
    if (conflicts.length > 0) {
      const describe = (name: string) => {
        const at = done.findIndex(step => step.name === name && step.before?.kind === 'file')
        return { file: decode(name), ...(at >= 0 && { earlier: last.record.copyOf(at, 'before') }) }
      }
      return { branches, files: [], conflicts: conflicts.map(describe), warnings: [] }
    }
    const record = this.#record(last.number, runId, 'undo')
    const warnings = await replaceFiles(record, { top, steps }, signal)
    // The undo is made, and `recover` tries this again.
    await this.#finishUndo({ ...last, record }).catch(() => undefined)
    const files = steps.filter(changesFile)
    return { branches, files: files.map(({ name }) => decode(name)).sort(), conflicts: [], warnings }
  }

  /**
   * Deletes a run's records.
   * @param repository if given, its branches go on counting as applied there, for another run that has them too.
   */
  async forget(runId: string, repository?: Repository): Promise<void> {
    if (repository) {
      const existing = await listTips(repository)
      for (const { name, tip } of this.#made(runId).flatMap(tipsOf)) {
        if (existing.has(name)) await inRepository(repository, ['config', `branch.${name}.${APPLIED_KEY}`, tip])
      }
    }
    for (const recorded of this.#list()) if (recorded.runId === runId) await recorded.record.remove()
  }

  async #finishUndo({ number, runId, record }: Recorded): Promise<void> {
    await this.#record(number, runId, 'apply').remove()
    if (record.state === 'settled') await record.remove()
  }

  #record(number: number, runId: string, command: Recorded['command']): ReplacementRecord {
    return new ReplacementRecord(join(this.folder, `${number}.${runId}.${command}`), this.#environment)
  }

  /** Oldest first. */
  #list(): Recorded[] {
    return namesIn(this.folder)
      .flatMap(name => {
        const [, number, runId = '', command] = RECORD_NAME.exec(name) ?? []
        if (command !== 'apply' && command !== 'undo') return []
        return { number: Number(number), runId, command, record: this.#record(Number(number), runId, command) } as const
      })
      .sort((a, b) => a.number - b.number)
  }

  #made(of?: string): Recorded[] {
    return this.#list().filter(
      ({ runId, command, record }) => command === 'apply' && (of ?? runId) === runId && record.isMade,
    )
  }
}
