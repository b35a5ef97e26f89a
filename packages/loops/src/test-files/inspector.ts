import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type Baseline, environmentOf, oneLine, type Verification } from '@rondo/workflow'
import type { Checkpoint, Checkpoints, FileChange } from '@rondo/workspace'
import type { Checked } from '../check-runner.ts'
import type { Case } from '../judge-brief.ts'
import type { Plan } from '../plan.ts'
import { TestChanges } from './changes.ts'
import { changesIn, doubtsIn, type Evidence, textsOf } from './evidence.ts'
import { locatePrograms, runnersAmong, type Written, writtenSince } from './unseen.ts'

const UNKNOWN = 'no checkpoint could be taken, so it is not known which files were changed'

interface Options {
  agent: Agent
  folder: string
  plan: Plan
  checkpoints: Checkpoints
}

export interface Inspection {
  /** Why a pass counts only once a judge has read the changes. */
  doubts: string[]
  changes: Pick<Verification, 'testFiles' | 'runnerFiles'>
  /** What a judge is to read. */
  show: () => Promise<Pick<Case, 'toRead' | 'otherChanges'>>
}

/** Finds what has been done, since a loop began, to all that its checks stand on. */
export class Inspector {
  readonly #ctx: Context
  readonly #options: Options
  /** Undefined if there is no checkpoint of the start. */
  #start?: { checkpoint: string; at: number; tests: TestChanges; programs: Baseline['programs'] }

  constructor(ctx: Context, options: Options) {
    this.#ctx = ctx
    this.#options = options
  }

  /** @param now the files to compare with, which it adds to a baseline that has none. */
  async begin(given: Baseline, now: Checkpoint | undefined, signal: AbortSignal): Promise<Baseline> {
    const { checkpoints, plan } = this.#options
    const baseline = now ? { ...given, checkpoint: now.id, takenAt: Date.now() + 1 } : given
    const { checkpoint, takenAt: at = 0, adopted = [] } = baseline
    if (checkpoint === undefined || ![{ checkpoint }, ...adopted].every(each => checkpoints.has(each.checkpoint))) {
      return baseline
    }
    const tests = new TestChanges(checkpoints, plan.checks, { ...baseline, checkpoint })
    const programs = now ? await this.#locate(tests, signal) : baseline.programs
    this.#start = { checkpoint, at, tests, programs }
    return now ? { ...baseline, programs } : baseline
  }

  changes(from: string, to: string): FileChange[] | undefined {
    const { checkpoints } = this.#options
    return checkpoints.has(from) && checkpoints.has(to) ? checkpoints.changes(from, to) : undefined
  }

  async unseenWrites(since: number, checkpoint: string): Promise<Written[]> {
    const { folder, checkpoints } = this.#options
    const known = new Set(checkpoints.files(checkpoint))
    return writtenSince(folder, { since, known, environment: environmentOf(this.#ctx) })
  }

  /** The files of a checkpoint whose changes a judge would have to read. */
  altered(checkpoint: string): string[] {
    return (this.#start?.tests.sinceStart(checkpoint) ?? []).filter(({ doubtful }) => doubtful).map(({ path }) => path)
  }

  async inspect({ before, after }: Checked, signal: AbortSignal): Promise<Inspection> {
    const { checkpoints, folder, plan } = this.#options
    if (!this.#start || !before || !after) {
      const show = () => Promise.resolve({ toRead: [], otherChanges: () => Promise.resolve('(not known)') })
      return { doubts: [UNKNOWN], changes: { testFiles: [], runnerFiles: [] }, show }
    }
    const { checkpoint: start, at, tests, programs: were } = this.#start
    const written = plan.checks.length > 0 ? await this.unseenWrites(at, after.id) : []
    const are = were && (await this.#locate(tests, signal))
    const evidence: Evidence = {
      findings: [...tests.sinceStart(before.id), ...tests.byChecks(before.id, after.id)],
      unseen: runnersAmong(folder, written, tests.reach.files),
      programs: Object.entries(are ?? {})
        .filter(([name, place]) => (were?.[name] ?? place) !== place)
        .map(([name, place]) => oneLine(`the program ${name} was ${were?.[name] ?? ''} and is now ${place}`, 500)),
    }

    const show = async () => {
      const toRead = await textsOf(evidence, { checkpoints, folder, sandbox: this.#ctx.get('workflowSandbox') })
      const read = new Set(evidence.findings.filter(({ doubtful }) => doubtful).map(({ path }) => path))
      const rest = checkpoints.changes(start, after.id).filter(({ path }) => !read.has(path))
      // What builds leave behind is only named, and only while it crowds nothing out.
      const paths = rest.filter(({ ignored }) => !ignored || rest.length <= 50).map(({ path }) => path)
      const otherChanges = async (maxChars: number) =>
        (await checkpoints.diff(start, after.id, { paths, maxChars })).text
      return { toRead, otherChanges }
    }
    return { doubts: doubtsIn(evidence), changes: changesIn(evidence), show }
  }

  /** Only Rondo's sandbox gives agents a home, and so a part of the PATH, that they can write. */
  async #locate({ reach }: TestChanges, signal: AbortSignal): Promise<Baseline['programs']> {
    return this.#ctx.get('workflowSandbox') && locatePrograms(this.#options.agent, [...reach.programs], signal)
  }
}
