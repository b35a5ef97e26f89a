// Tells a check that the work has mended from one that passes by chance.
import { basename, dirname } from 'node:path'
import type { CheckResult } from '@rondo/workflow'
import type { FileChange } from '@rondo/workspace'
import { isCode } from './test-files/in-source.ts'
import { isNotes, roleOf } from './test-files/names.ts'

/** The checks, run once. */
export interface CheckRun {
  /** The files that they ran on. Undefined if no checkpoint could be taken. */
  checkpoint: string | undefined
  results: CheckResult[]
  /** Absent for a run before the loop was resumed. A person may have mended the machine since. */
  time?: { start: number; end: number }
}

interface World {
  /** Undefined if either checkpoint is gone. */
  changes(from: string, to: string): FileChange[] | undefined
  /** The files that a checkpoint leaves out, such as installed packages, and that were written after this time. */
  unseenWrites(since: number, checkpoint: string): Promise<{ at: number }[]>
}

const FLAKY = 'is flaky: it has both failed and passed on the same files'

/** The others are the fault of the machine or the sandbox, which a person can mend. */
const hasFailed = ({ status }: CheckResult) => status === 'failed' || status === 'timed-out' || status === 'flaky'

export const asFlaky = (failure: CheckResult): CheckResult => ({ ...failure, status: 'flaky', outcome: FLAKY })

/** How each check of a loop has come out, and on which files. */
export class CheckHistory {
  readonly #runs: CheckRun[]
  readonly #world: World
  /** What the checks write whenever they run, whoever runs them. It makes no difference to the files. */
  readonly #outputs: Set<string>

  constructor(world: World, earlier: CheckRun[] = [], outputs: string[] = []) {
    this.#world = world
    this.#runs = [...earlier]
    this.#outputs = new Set(outputs)
  }

  /**
   * Gives the results, with `flaky` for each check that has come out the other way on the same files.
   * @param wrote what this run has changed.
   */
  async add(run: CheckRun, wrote: FileChange[]): Promise<CheckResult[]> {
    for (const { path, ignored, status } of wrote) if (ignored || status === 'added') this.#outputs.add(path)
    const results: CheckResult[] = []
    for (const result of run.results) results.push(await this.#weigh(result, run))
    this.#runs.push({ ...run, results })
    return results
  }

  /** Why a pass on these files may be luck all the same, to follow the check's name. */
  suspicion(command: string, checkpoint: string | undefined): string | undefined {
    const failures = this.#outcomesOf(command).filter(({ result }) => hasFailed(result))
    if (failures.some(({ result }) => result.status === 'flaky')) return 'has been flaky'
    // When the worker runs a check itself, the report may get a name that the host's runs never gave one.
    const reports = new Set([...this.#outputs].map(path => dirname(path)).filter(folder => folder !== '.'))
    const isByproduct = (path: string) => roleOf(path) === 'test' || (reports.has(dirname(path)) && !isCode(path))
    const isSlight = ({ path, status, ignored }: FileChange) =>
      !command.includes(basename(path)) && (ignored || isNotes(path) || (status === 'added' && isByproduct(path)))
    const alike = failures.some(({ run }) => this.#differences(run.checkpoint, checkpoint)?.every(isSlight))
    return alike ? 'failed before on the same code' : undefined
  }

  async #weigh(result: CheckResult, now: CheckRun): Promise<CheckResult> {
    const passed = result.status === 'passed'
    for (const { run, result: other } of this.#outcomesOf(result.command).toReversed()) {
      const disagrees = passed ? hasFailed(other) : hasFailed(result) && other.status === 'passed'
      if (!disagrees || this.#differences(run.checkpoint, now.checkpoint)?.length !== 0) continue
      if (!(await this.#explains(run, now, other))) return asFlaky(passed ? other : result)
    }
    return result
  }

  /** Whether something besides the files has changed between two runs. */
  async #explains(then: CheckRun, now: CheckRun, { command, status }: CheckResult): Promise<boolean> {
    if (!then.time || now.checkpoint === undefined) return status !== 'flaky'
    if (/\bgit\b/.test(command)) return true
    const isByChecks = ({ at }: { at: number }) =>
      [...this.#runs, now].some(({ time }) => time && at >= time.start && at <= time.end)
    return !(await this.#world.unseenWrites(then.time.end, now.checkpoint)).every(isByChecks)
  }

  #outcomesOf(command: string): { run: CheckRun; result: CheckResult }[] {
    return this.#runs.flatMap(run =>
      run.results.filter(each => each.command === command).map(result => ({ run, result })),
    )
  }

  #differences(from: string | undefined, to: string | undefined): FileChange[] | undefined {
    if (from === undefined || to === undefined) return undefined
    return this.#world.changes(from, to)?.filter(({ path }) => !this.#outputs.has(path))
  }
}
