// Saying something to a run: whether it is a message or an answer, how it gets into the journal, and what to tell the
// sender. Nothing is reported as sent before the journal has it.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { agentOfShell } from '@rondo/dsh-host/agent-shell'
import {
  describeAnswer,
  describeIssues,
  type Environment,
  isPlainObject,
  oneLine,
  type Question,
  type Say,
  SayShape,
  WorkflowError,
} from '@rondo/workflow'
import type { RunDetails } from './journal/details.ts'
import { type Letter, putCommand, withdraw } from './journal/inbox.ts'
import { holderOf, Lock } from './journal/lock.ts'
import { appendAtRest } from './journal/opening.ts'
import type { RunStore } from './journal/store.ts'
import { awaitedReply, nextSteps } from './next-steps.ts'

const WAIT_MS = 15_000
const POLL_MS = 25
const QUESTION_CHARS = 200

/** What became of something that was said. It is in the journal. */
export interface Receipt {
  /** The run that has it, which is the latest fork of the one that was named. */
  runId: string
  as: 'message' | 'answer'
  /**
   * - `running`: the run has it and acts on it, or has just done so and ended.
   * - `ready`: the run had stopped for it, and now needs only a resume.
   * - `kept`: the run is not running, and has it when it is resumed.
   */
  state: 'running' | 'ready' | 'kept'
  /** The same in words, for the sender. */
  text: string
  /** The questions that are still open. */
  questions: Question[]
}

const refusal = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')

/** See `StoredRuns.say`. */
export async function say(store: RunStore, { env }: Environment, id: string, given: Say): Promise<Receipt> {
  const parsed = SayShape.safeParse(given)
  if (!parsed.success) throw refusal(`Nothing was sent: ${describeIssues(parsed.error, 'message')}.`)
  let run = store.readLatest(id)
  const letter = await letterFor(run, parsed.data, agentOfShell(env))
  const deadline = Date.now() + WAIT_MS
  let read = store.follow(run.header.runId)
  let sent: { inbox: string; path: string } | undefined
  try {
    for (;;) {
      const folder = store.folder(run.header.runId)
      // The lock is looked at first, so that a holder which takes the letter and then ends is seen to have taken it.
      const holder = holderOf(folder)
      run = read()
      if (has(run, letter)) return receiptFor(run, letter)
      const latest = run.summary.fork ? store.readLatest(run.header.runId) : run
      if (latest.header.runId !== run.header.runId) {
        read = store.follow((run = latest).header.runId)
        continue
      }
      assertWanted(run, letter)
      if (!holder && recordAtRest(store, run, letter, read)) continue
      if (holder && holder.inbox !== sent?.inbox) sent = { inbox: holder.inbox, path: post(holder.inbox, letter) }
      if (Date.now() > deadline && (!sent || withdraw(sent.path) || Date.now() > deadline + WAIT_MS)) {
        const problem = `The process that holds run ${folder.runId} has not taken it. It may be suspended`
        throw new WorkflowError(`Nothing was sent. ${problem}: wake it or end it, and say it again.`, 'RUN_LOCKED')
      }
      await sleep(POLL_MS)
    }
  } finally {
    if (sent) withdraw(sent.path)
  }
}

function post(inbox: string, letter: Letter): string {
  try {
    return putCommand(inbox, letter)
  } catch (error) {
    throw unsendable(inbox, error)
  }
}

function unsendable(path: string, cause: unknown): WorkflowError {
  const { code } = cause as NodeJS.ErrnoException
  return new WorkflowError(`Nothing was sent: ${path} cannot be written to (${code}).`, 'JOURNAL_FAILED', { cause })
}

/** @param agent the session whose command the sender is, if it is one. */
async function letterFor(run: RunDetails, said: Say, agent: string | undefined): Promise<Letter> {
  const { text, question: wanted } = said
  const question = run.questions.find(({ id }) => wanted === undefined || id === wanted)
  const about = awaitedReply(run)
  if (agent !== undefined && (question || about || [run.header.sessionId, ...run.childIds].includes(agent))) {
    throw refusal("Nothing was sent: this is an agent's shell, and an agent cannot speak for the user. Tell the user.")
  }
  const from = agent === undefined ? (said.from ?? 'person') : 'model'
  const stamp = { id: randomUUID(), at: Date.now(), from }
  if (!question) {
    if (typeof wanted === 'string') throw notOpen(run, wanted)
    return { type: 'message', ...stamp, text, about }
  }
  const answer = (await import('@rondo/children/answers')).readAnswer(question, text)
  if ('value' in answer) return { type: 'answer', ...stamp, question: question.id, value: answer.value }
  const asked = oneLine(question.text, QUESTION_CHARS)
  throw refusal(`That does not answer "${asked}": ${answer.problem}. The question is still open.`)
}

function notOpen({ header, answers }: RunDetails, id: string): WorkflowError {
  const answer = answers.find(({ question }) => question === id)
  const name = `question "${oneLine(id, 60)}"`
  if (answer) return refusal(`Nothing was sent: ${name} already has the answer ${describeAnswer(answer.value)}.`)
  return refusal(`Nothing was sent: run ${header.runId} has no open ${name}.`)
}

const has = ({ messages, answers }: RunDetails, letter: Letter) =>
  [...messages, ...answers].some(({ id }) => id === letter.id)

function assertWanted(run: RunDetails, letter: Letter): void {
  const { runId, status } = run.summary
  if (letter.type === 'answer' && !run.questions.some(({ id }) => id === letter.question)) {
    throw notOpen(run, letter.question)
  }
  if (status !== 'running' && !nextSteps(run).some(({ action }) => action === 'resume')) {
    throw refusal(`Nothing was sent: run ${runId} is ${status}, so no agent of it would read this. Start a new run.`)
  }
}

/** Gives false if another process has just taken the run, or has changed it. */
function recordAtRest(store: RunStore, run: RunDetails, letter: Letter, read: () => RunDetails): boolean {
  const folder = store.folder(run.header.runId)
  let lock: Lock
  try {
    lock = new Lock(folder)
  } catch (error) {
    if (error instanceof WorkflowError) return false
    throw unsendable(folder.path, error)
  }
  try {
    const now = read()
    if (
      now.openedAt !== run.openedAt ||
      now.summary.fork !== run.summary.fork ||
      now.answers.length !== run.answers.length
    )
      return false
    appendAtRest(folder, lock, letter, store.secrets.hide)
    return true
  } finally {
    lock.release()
  }
}

function receiptFor(run: RunDetails, letter: Letter): Receipt {
  const { summary, questions } = run
  const { runId } = summary
  const awaited = letter.type === 'answer' ? summary.errorCode === 'ANSWER_NEEDED' : letter.about !== undefined
  const state = isActedOn(run, letter) ? 'running' : awaited && questions.length === 0 ? 'ready' : 'kept'
  const what = letter.type === 'answer' ? `the answer ${describeAnswer(letter.value)}` : 'the message'
  return { runId, as: letter.type, state, text: `Run ${runId} has ${what}. ${fateOf(run, letter)}`.trim(), questions }
}

/** A run can take a letter and end before its sender looks again. */
function isActedOn({ summary: { status }, messages }: RunDetails, letter: Letter): boolean {
  if (status === 'running') return true
  if (letter.type === 'answer') return status === 'completed' || status === 'partial'
  return messages.some(({ id, readBy }) => id === letter.id && readBy !== undefined)
}

function fateOf(run: RunDetails, letter: Letter): string {
  const { summary, header, holder, messages } = run
  const running = summary.status === 'running'
  if (letter.type === 'answer') return isActedOn(run, letter) ? '' : 'It is not running, and uses it when it goes on.'
  const reader = messages.find(({ id }) => id === letter.id)?.readBy
  if (reader !== undefined && !running) return `It has ended since, and "${oneLine(reader, 80)}" read it first.`
  if (!running) return 'It is not running, so its agents read it only if it goes on.'
  const { agent, cluster } = isPlainObject(holder) ? holder : {}
  const later = header.loop ? 'every later round' : 'every later agent'
  if (cluster) return `Agents that are already on a worker cannot be reached, but ${later} reads it.`
  const when = agent && agent !== 'none' ? 'when its present turn ends' : 'before its next request'
  return `${header.loop ? 'The' : 'Each'} agent at work reads it ${when}, and so does ${later}.`
}
