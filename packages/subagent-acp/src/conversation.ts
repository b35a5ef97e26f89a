import { setTimeout as sleep } from 'node:timers/promises'
import { RequestError } from '@agentclientprotocol/sdk/unstable'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import type { SubagentResult, SubagentStopReason } from '@deepseek-ai/dsh-subagent'
import {
  type ChildLink,
  describeQuota,
  describeResumed,
  failed,
  FailureStreak,
  INTERRUPTED_NOTE,
  type Patience,
  resumedNote,
} from '@rondo/children'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { describeThrown, WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import type { Scope } from './access.ts'
import { AGENT_NAMES } from './agents.ts'
import { askAgain, askForAnswer, readAnswer } from './answer.ts'
import { Ending, hidesReset, readFailure, UNEXPLAINED } from './failures.ts'
import type { Setup } from './launch.ts'
import { type Reply, Session, type StoredSession, Unloadable } from './session.ts'
import { applyWishes, missingModel, modelsOf, type Wishes } from './settings.ts'
import { UNOBSERVED, type Observer } from './turn.ts'

const START_ATTEMPTS = 3
const MAX_BLANK_ANSWERS = 3
const RESTART_MS = 500
/** How often an agent is asked again, if it does not say when its quota resets. */
const POLL_QUOTA_MS = 10 * 60_000
/** Of the time after which the host ends a silent child. */
const SILENCE_SHARE = 0.9
const STOP_REASONS: Record<string, SubagentStopReason> = {
  end_turn: 'completed',
  max_tokens: 'max-tokens',
  refusal: 'refusal',
  cancelled: 'aborted',
}
const HEADLINE = 'No child can start.'
const RESUMED =
  'An error at your model provider cut your last turn short. Part of the work may be done, so look before you repeat ' +
  'anything. This was the message:\n\n'
const NO_ANSWER =
  'Your turn ended without a final message, which is all that your caller gets. Finish the work without repeating what ' +
  'is done, and send one. This is what you were asked:\n\n'
const IN_FLIGHT =
  'A tool call that was under way may have done all, part or none of its work, so look before you repeat it. ' +
  'This is still your task:\n\n'

/** What is saved of a child. `answer` is its last message, from when it is given until it is sent back. */
const Saved = z.object({ sessionId: z.string(), state: z.string(), answer: z.string().optional() })

interface Assignment {
  prompt: string
  scope: Scope
  link: Omit<ChildLink, 'end'>
  signal: AbortSignal
}

const outputOf = (text: string): SubagentResult['output'] => (text ? [{ type: 'text', text }] : [])

/** One child's exchange with its agent, from the start of the process to its end. */
export class Conversation {
  readonly #setup: Setup
  readonly #task: Assignment
  readonly #over = new AbortController()
  /** Set for as long as one silence lasts. */
  #silence?: NodeJS.Timeout

  constructor(setup: Setup, { link, signal, ...task }: Assignment) {
    const silenceMs = SILENCE_SHARE * Math.max(link.limits.childIdleMs, link.spec.idleMs ?? 0)
    const active: ChildLink['active'] = now => {
      clearTimeout(this.#silence)
      link.active(now)
      const isBusy = now?.tool || now?.waiting
      this.#silence = isBusy ? undefined : setTimeout(() => void this.#inquire(link), silenceMs).unref()
    }
    this.#setup = setup
    this.#task = { ...task, link: { ...link, active }, signal: AbortSignal.any([signal, this.#over.signal]) }
  }

  /** Settles when nothing of the agent is left. @throws Ending */
  async run(): Promise<SubagentResult> {
    const { prompt, link } = this.#task
    const { schema, resume } = link.spec
    // Agents take a message that begins with a slash for one of their own commands, but a task may begin with a path.
    const plain = /^\s*\//.test(prompt) ? `Your task:\n${prompt}` : prompt
    const task = schema ? `${plain}\n\n${askForAnswer(schema.source)}` : plain
    const saved = Saved.safeParse(resume?.external).data
    let session: Session | undefined
    try {
      let news = link.spec.news
      if (saved?.answer !== undefined && !news) {
        // An invalid answer was counted when it was given.
        const verdict = await this.#judge(saved.answer, () => undefined)
        if (typeof verdict !== 'string') return verdict
        news = verdict
      }
      session = saved && (await this.#load(saved))
      // The agent may have been stopped before it had stored the task.
      let message = session ? [resumedNote(news), IN_FLIGHT + task].join('\n\n') : task
      if (saved && !session) message += `\n\n${INTERRUPTED_NOTE}`
      session ??= await this.#start()
      for (let blanks = 0; ;) {
        await link.save({ ...session.stored })
        const { stopReason: stop, text } = await this.#persist(session, blanks > 0 ? NO_ANSWER + message : message)
        const stopReason = STOP_REASONS[stop]
        if (!stopReason) throw new Ending(failed('STOPPED', `it stopped with '${stop}'`))
        if (stopReason !== 'completed') return { stopReason, output: outputOf(text) }
        // Gemini ends a turn in this way when its model's answer was blocked or malformed, and forgets the message.
        if (!text) {
          if (++blanks === MAX_BLANK_ANSWERS)
            throw new Ending(failed('EMPTY_ANSWER', `its answer had no text, ${blanks} times`))
          continue
        }
        void link.save({ ...session.stored, answer: text })
        const verdict = await this.#judge(text, violation => link.reject(violation))
        if (typeof verdict !== 'string') return verdict
        ;[message, blanks] = [verdict, 0]
      }
    } finally {
      this.#over.abort()
      await session?.close()
      clearTimeout(this.#silence)
      this.#silence = undefined
    }
  }

  /** Opens a session and closes it, which costs no tokens. @throws Ending */
  async rehearse(): Promise<void> {
    await (await this.#start(1)).close()
  }

  /** Gives the result that the agent's final message makes, or what to tell the agent if it does not count. */
  async #judge(text: string, reject: ChildLink['reject']): Promise<SubagentResult | string> {
    const { link } = this.#task
    const answer = link.spec.schema && readAnswer(text, link.spec.schema.source, value => link.check(value))
    if (typeof answer === 'string') {
      const ending = reject(answer)
      if (ending) throw new Ending(ending)
      return askAgain(answer)
    }
    const result: SubagentResult = { stopReason: 'completed', output: outputOf(text) }
    return (await this.#verify()) ?? (answer ? { ...result, structured: answer } : result)
  }

  /** Gives nothing if the child has to start afresh. */
  async #load(stored: StoredSession): Promise<Session | undefined> {
    const { link } = this.#task
    try {
      const session = await this.#start(START_ATTEMPTS, stored)
      link.notice(describeResumed(link.spec.label))
      return session
    } catch (error) {
      if (!(error instanceof Unloadable)) throw error
      link.startsAfresh(error.message)
    }
  }

  /** Has the host check the agent's work, if it has a check. Gives what to tell the agent if that fails. */
  async #verify(): Promise<string | undefined> {
    const { link, signal } = this.#task
    if (!link.verify) return undefined
    link.active({ tool: 'check' })
    const objection = await link.verify()
    signal.throwIfAborted()
    link.active()
    return objection
  }

  /** An agent that cannot start would fail every child alike, so that is an outage. */
  async #start(attempts = START_ATTEMPTS, stored?: StoredSession): Promise<Session> {
    const { scope, link, signal } = this.#task
    link.active({ waiting: true })
    try {
      return await this.#open(scope, link, signal, stored)
    } catch (error) {
      if (error instanceof Unloadable || (error instanceof Ending && error.outcome.kind !== 'failed')) throw error
      const failure = error instanceof RequestError ? readFailure(error) : undefined
      const code = error instanceof Ending && error.outcome.kind === 'failed' ? error.outcome.code : failure?.code
      const { name, install } = this.#setup.agent
      // Agents that start together can trip over one another's state.
      if (attempts > 1 && (code === 'AGENT_CRASHED' || code === UNEXPLAINED)) {
        await sleep(RESTART_MS * (1 + Math.random()), undefined, { signal })
        return this.#start(attempts - 1, stored)
      }
      const what = failure ? this.#describe(failure) : describeThrown(error)
      const hint =
        install || failure
          ? ''
          : ` An agent is one of ${AGENT_NAMES.join(', ')}, or a command that serves the protocol. If it must write ` +
            'in folders of its own, list them as stateFolders.'
      const reason = `The agent ${name} could not be started: ${what}${hint}`
      throw new Ending({ kind: 'outage', headline: HEADLINE, reason })
    }
  }

  async #open(scope: Scope, observer: Observer, signal: AbortSignal, stored?: StoredSession): Promise<Session> {
    const setup = this.#setup
    const wishes: [Wishes, Wishes] = [{ model: setup.model }, this.#task.link.spec]
    const session = await Session.start(setup, scope, observer, signal, stored)
    try {
      await session.open(opened => {
        const models = (setup.models = modelsOf(opened))
        const [forRun, forChild] = wishes.map(wish => missingModel(models, wish))
        const refusal = `The agent ${setup.agent.name} cannot ${forRun ?? forChild ?? ''}.`
        if (forRun) throw new Ending({ kind: 'outage', headline: HEADLINE, reason: refusal })
        if (forChild) throw new Ending({ kind: 'fault', error: new WorkflowError(refusal, 'UNSUPPORTED_OPTION') })
        return applyWishes(session, opened, wishes, { name: setup.agent.name, notice: text => observer.notice(text) })
      })
      return session
    } catch (error) {
      await session.close()
      throw error
    }
  }

  /** Prompts until the agent finishes a turn, waiting out what the host would wait out. */
  async #persist(session: Session, message: string): Promise<Reply> {
    const { link, signal } = this.#task
    let streak: FailureStreak | undefined
    let patience: Patience | undefined
    for (;;) {
      const reply = await session.prompt(streak ? RESUMED + message : message).catch((error: unknown) => {
        if (error instanceof RequestError) return readFailure(error)
        throw error
      })
      if ('stopReason' in reply) {
        this.#setup.successes++
        return reply
      }
      link.active({ waiting: true })
      streak ??= new FailureStreak(link.limits.outageWaitMs)
      patience ??= link.patience()
      const decision = streak.decide(reply, this.#setup.successes, { deadline: patience.until })
      const what = `${this.#setup.agent.name}: ${this.#describe(reply)}`
      if (decision.kind === 'quota') {
        await this.#waitForQuota(decision.until, patience, what, patience.tooLate(decision.until))
        continue
      }
      if (hidesReset(reply) && (streak.seemsDown || decision.kind === 'outage')) {
        const unknown = `${what} It does not say when its quota resets.`
        await this.#waitForQuota(Date.now() + POLL_QUOTA_MS, patience, unknown, 'Resume the run later.')
        continue
      }
      if (decision.kind !== 'wait') {
        // Some agents drop the status of an error. Whether a trivial task fails too tells whose fault it is.
        const outage = decision.kind === 'outage' || (decision.kind === 'pass' && !(await this.#probe()))
        throw new Ending(outage ? { kind: 'outage', reason: what } : failed(reply.code, what))
      }
      link.notice(`waiting ${(decision.ms / 1000).toFixed(1)} s for ${what}`, true)
      await sleep(decision.ms, undefined, { signal })
      if (decision.probe) streak.probed(await this.#probe())
    }
  }

  /** @throws Ending, with `advice`, if that would take too long. */
  async #waitForQuota(until: number, patience: Patience, what: string, advice: string): Promise<void> {
    const { link, signal } = this.#task
    if (until >= patience.until) throw new Ending({ kind: 'outage', reason: `${advice}\n${what}` })
    link.active({ waiting: true, waitsUntil: until })
    link.notice(describeQuota(until, what), true)
    await patience.wait(until, signal)
  }

  /**
   * An agent may wait out a rate limit for hours without a word, and the host would blame the child for its silence.
   * Just before that, this finds out whether the agent answers at all.
   */
  async #inquire(host: Pick<ChildLink, 'active'>): Promise<void> {
    const silence = this.#silence
    host.active({ waiting: true })
    const answers = await this.#probe()
    if (this.#silence !== silence) return
    const reason = `${this.#setup.agent.name} has gone silent, and does not finish a trivial task either.`
    if (answers) host.active()
    else this.#over.abort(new Ending({ kind: 'outage', reason }))
  }

  async #probe(): Promise<boolean> {
    const { scope, link, signal } = this.#task
    const limited = AbortSignal.any([signal, AbortSignal.timeout(2 * this.#setup.startTimeoutMs)])
    const quiet: Observer = { ...UNOBSERVED, spend: usage => link.spend(usage) }
    let session: Session | undefined
    try {
      session = await this.#open({ ...scope, access: 'look', roots: scope.roots && [] }, quiet, limited)
      await session.prompt('Say OK.')
      return true
    } catch {
      return false
    } finally {
      await session?.close()
    }
  }

  #describe(failure: LlmFailure): string {
    const { login } = this.#setup.agent
    return describeFailure(failure) + (failure.code === 'AUTH' && login ? ` (to log in, run: ${login})` : '')
  }
}
