// Which call goes on with which interrupted agent, and the records that make that possible for the next resume.
import { randomUUID } from 'node:crypto'
import {
  type AgentState,
  count,
  keyText,
  listSome,
  oneLine,
  type RunJournal,
  type SavedAgent,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { AgentRecords, Attempt } from './activity.ts'
import type { CallJournal } from './call-journal.ts'

const LABELS_SHOWN = 5

/** The agents of one run whose calls have no outcome. */
export class SavedAgents {
  /** Those that no call has come back for yet. */
  readonly #waiting: Set<SavedAgent>
  /** The labels of those whose calls are known to have changed. */
  readonly #changed = new Set<string>()
  readonly #journal: RunJournal
  readonly #calls: CallJournal
  readonly #route: string
  /** A holder that does not replay words its calls anew, and its labels say which is which. */
  readonly #byLabel: boolean

  constructor(journal: RunJournal, calls: CallJournal, request: WorkflowStartRequest, route: string) {
    this.#waiting = new Set(journal.history.agents)
    this.#journal = journal
    this.#calls = calls
    this.#route = route
    this.#byLabel = request.resume?.replay === false
  }

  /** For a script that has come to its end: names the agents that no call came back for, if there are any. */
  describeDropped(): string | undefined {
    const labels = [...this.#waiting].map(({ label }) => label).filter(label => !this.#changed.has(label))
    if (labels.length === 0) return undefined
    const names = listSome(labels, LABELS_SHOWN, label => `"${oneLine(label, 60)}"`)
    return `${count(labels.length, 'interrupted agent')} did not go on, because the script no longer makes the same call: ${names}.`
  }

  /** Call it once, when an agent's call begins. */
  open(label: string, { key, seen = 0, interrupted }: Attempt): AgentRecords | undefined {
    if (!key) return undefined
    const waiting = [...this.#waiting]
    const saved = this.#byLabel
      ? waiting.findLast(agent => agent.label === label)
      : (waiting.find(agent => keyText(agent.key) === keyText(key)) ??
        waiting.find(agent => agent.key.digest === key.digest && agent.seen === seen))
    const call = { type: 'agent', id: saved?.id ?? randomUUID(), key, seen, label, route: this.#route } as const
    const records = {
      save: (state: AgentState, worktree?: string) => this.#calls.append({ ...state, ...call, worktree }),
      // If it fails, so does the next record, which ends the run.
      sync: () => this.#journal.sync().catch(() => undefined),
    }
    if (!saved) {
      const hasChanged = waiting.some(agent => agent.label === label)
      if (hasChanged) this.#changed.add(label)
      const afresh = hasChanged ? 'its call has changed' : interrupted && 'no conversation of it was recorded'
      return { ...records, afresh: afresh || undefined }
    }

    this.#waiting.delete(saved)
    // Under this call's key, so that its outcome is the end of it.
    this.#calls.append({ ...saved, key, seen, label })
    const { childId, external, rejected, used, worktree, route } = saved
    if (route !== this.#route) return { ...records, afresh: `it ran on the subagent provider "${route}"`, worktree }
    return { ...records, resume: { childId, external, rejected, used }, worktree }
  }
}
