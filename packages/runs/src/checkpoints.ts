// The checkpoints of a run that is at work.
import type { Context } from '@deepseek-ai/cordis'
import { holdWrites } from '@rondo/dsh-host/before-write'
import { describeThrown, environmentOf, type RunChanges, type RunJournal } from '@rondo/workflow'
import { Checkpoints, type Workspace } from '@rondo/workspace'

/** The checkpoints of a run that is at work in `folder`. Without a journal, they last only as long as the run. */
export function checkpointsOf(ctx: Context, runId: string, folder: string): Checkpoints {
  const journal = ctx.get('workflowJournal') as { checkpoints(runId: string): Checkpoints | undefined } | undefined
  const kept = journal?.checkpoints(runId)
  if (kept) return kept
  const checkpoints = new Checkpoints({ folder, runId, environment: environmentOf(ctx) })
  const stop = ctx.root.on('runs/event', event => {
    if (event.type !== 'end' || event.runId !== runId) return
    stop()
    checkpoints.remove()
  })
  return checkpoints
}

interface Setup {
  journal: RunJournal
  cwd: string
  /** The session that holds this attempt. */
  sessionId: string
  /** The run that is resumed. It is another if this is its fork. */
  resumed: string | undefined
  workspace: Workspace
  notice: (text: string) => void
}

/** Takes the first and the last checkpoint of one attempt at a journaled run. One that writes nothing takes none. */
export class AttemptCheckpoints {
  /** Stops holding up writes. */
  readonly stop: () => void
  readonly #ctx: Context
  readonly #setup: Setup
  #checkpoints?: Checkpoints
  #begun?: Promise<void>

  constructor(ctx: Context, setup: Setup) {
    const { journal, resumed } = setup
    this.#ctx = ctx
    this.#setup = setup
    this.stop = holdWrites(ctx, setup, () => (this.#begun ??= this.#begin().finally(this.stop)))
    try {
      if (resumed !== undefined && resumed !== journal.header.runId) this.checkpoints.inherit(resumed)
    } catch (error) {
      this.#warn(error)
    }
  }

  get checkpoints(): Checkpoints {
    const { journal, cwd: folder, workspace } = this.#setup
    const { runId } = journal.header
    return (this.#checkpoints ??= new Checkpoints({ folder, runId, environment: environmentOf(this.#ctx), workspace }))
  }

  /** Records and gives what the run has changed, in earlier attempts too. Never rejects. */
  async end(): Promise<RunChanges | undefined> {
    this.stop()
    if (!this.#checkpoints && this.#setup.resumed === undefined) return
    try {
      await this.#begun
      const changes = await this.checkpoints.end()
      if (changes ?? this.checkpoints.status().hasAttempts) this.#setup.journal.append({ type: 'changes', changes })
      return changes
    } catch (error) {
      this.#warn(error)
    }
  }

  /** Work goes on without a checkpoint, as it has to in a folder with too many files. */
  async #begin(): Promise<void> {
    try {
      await this.checkpoints.begin()
      this.#setup.journal.append({ type: 'changes', open: true })
    } catch (error) {
      this.#warn(error)
    }
  }

  #warn(error: unknown): void {
    this.#setup.notice(
      `No checkpoint could be taken, so \`rondo undo\` may not work for this run. ${describeThrown(error)}`,
    )
  }
}
