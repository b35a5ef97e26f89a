import type { SubagentResult, SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { ANSWER_TOOL } from '@rondo/dsh-host/answers'
import { waitsForSibling } from '@rondo/dsh-host/cold-prefix'
import { inFolder } from '@rondo/dsh-host/own-folder'
import { forbidWrites } from '@rondo/dsh-host/read-only'
import { READ_ONLY_TOOLS } from '@rondo/dsh-host/tool-access'
import { reportToolResult } from '@rondo/dsh-host/tool-results'
import { addUsage, describeThrown, type JsonObject, NO_USAGE, type Usage, WorkflowError } from '@rondo/workflow'
import { ChildCheck } from './child-check.ts'
import { type ChildOutcome, failed, readResult } from './child-result.ts'
import type { ChildObserver, ChildSpec, Launch } from './child-spec.ts'
import { correctAnswers, verifyTurns } from './correction.ts'
import { applyEffort } from './effort.ts'
import { type ChildLink, LINK, ReportedWatch } from './external.ts'
import { startRequest } from './start-request.ts'
import { limitTime } from './time-limits.ts'
import { type AgentActivity, type AgentWatch, watchAgent } from './watch.ts'

/** What watchers are told that a child is using while the host runs its check. */
const CHECK_ACTIVITY = 'check'

/** One child agent, from the request to start it until it is disposed of. */
export class Child {
  /** Settles once and never rejects. It does not wait for the child's clean-up. */
  readonly outcome: Promise<ChildOutcome>
  /** Settles when nothing of the child is left. That takes as long as its provider does. Never rejects. */
  readonly released: Promise<void>
  /** Tokens so far, its descendants' included. */
  usage: Usage = NO_USAGE
  /** Whether it is known to have called no tool that can change a file. */
  readOnly = false

  readonly #spec: ChildSpec
  readonly #launch: Launch
  readonly #observer: ChildObserver
  readonly #withheld: readonly string[]
  readonly #abort = new AbortController()
  readonly #timers: NodeJS.Timeout[]
  /** Absent for a child on another machine, which is checked there. */
  readonly #workCheck: ChildCheck | undefined
  #watch?: AgentWatch
  #id = ''
  /** Undefined once it has been called. */
  #resolve?: (outcome: ChildOutcome) => void

  constructor(spec: ChildSpec, launch: Launch, observer: ChildObserver) {
    this.#spec = spec
    this.#launch = launch
    this.#observer = observer
    this.#withheld = launch.withheld(spec)
    if (spec.check && !spec.remote) {
      const agent = spec.cwd ? inFolder(launch.parent, spec.cwd, spec.variables) : launch.parent
      this.#workCheck = new ChildCheck(spec.check, agent, this.#abort.signal, outcome => this.stop(outcome))
    }
    const { promise, resolve } = Promise.withResolvers<ChildOutcome>()
    this.#resolve = resolve
    this.#timers = limitTime(spec, launch, {
      waiting: () => this.activity()?.waiting === true,
      wasSilent: () => this.#workCheck?.state !== 'running' && !waitsForSibling(this.#id) && this.#watch?.wasSilent(),
      stop: outcome => this.stop(outcome),
    })
    this.released = this.#live(promise)
    // One step behind `#live`, so that disposal has begun before the owner gives this child's slot to another.
    this.outcome = promise.then(outcome => outcome)
  }

  /** Undefined for a child that cannot be seen. */
  activity(): AgentActivity | undefined {
    const activity = this.#watch?.activity()
    if (activity && this.#workCheck?.state === 'running') return { ...activity, tool: CHECK_ACTIVITY }
    return activity && waitsForSibling(this.#id) ? { ...activity, waiting: true } : activity
  }

  /** Ends the child now, unless it has ended. */
  stop(outcome: ChildOutcome = { kind: 'stopped' }): void {
    if (this.#settle(outcome)) this.#abort.abort()
  }

  #settle(outcome: ChildOutcome): boolean {
    const resolve = this.#resolve
    if (!resolve) return false
    this.#resolve = undefined
    for (const timer of this.#timers) clearTimeout(timer)
    this.#watch?.stop()
    resolve(outcome)
    return true
  }

  async #live(settled: Promise<ChildOutcome>): Promise<void> {
    let run: SubagentRun
    try {
      if (this.#workCheck) {
        await this.#workCheck.vet()
        if (!this.#resolve) return
      }
      run = await this.#launch.start(this.#request())
    } catch (cause) {
      this.#fault('AGENT_START', 'could not be started', cause)
      return
    }
    run.result
      .then(result => this.#conclude(result, run))
      .catch((cause: unknown) => this.#fault('AGENT_RESULT', 'gave no usable result', cause))
    try {
      if (this.#resolve) this.#attach(run)
    } catch (cause) {
      this.#fault('AGENT_START', 'could not be set up', cause)
    }
    await settled
    try {
      await run.dispose()
    } catch (error) {
      this.#launch.warn(`could not dispose of child ${run.id}: ${describeThrown(error)}`)
    }
  }

  async #conclude(result: SubagentResult, { localAgent }: SubagentRun): Promise<void> {
    const outcome = readResult(result, localAgent, this.#spec.schema && this.#check)
    const unchecked = outcome.kind === 'completed' && this.#workCheck?.state === 'waiting'
    // Another plugin's child cannot be sent back to work, but its work is checked all the same.
    if (unchecked && this.#resolve) await this.#workCheck.run({ lastChance: true })
    this.#settle(outcome)
  }

  get #verify(): ChildLink['verify'] {
    const check = this.#workCheck
    return check && (() => check.run())
  }

  #request(): SubagentStartRequest {
    const request = startRequest(this.#spec, this.#launch, this.#withheld, this.#abort.signal)
    if (!this.#launch.external) return request
    const watch = (this.#watch = new ReportedWatch())
    const link: ChildLink = {
      spec: this.#spec,
      limits: this.#launch,
      check: this.#check,
      verify: this.#verify,
      active: now => watch.report(now),
      spend: usage => this.#spend(usage),
      used: result => reportToolResult(this.#launch.parent, result),
      notice: text => this.#notice(text),
      sandboxNote: note => this.#resolve && this.#observer.sandboxNote?.(note),
      end: outcome => this.stop(outcome),
    }
    return Object.assign(request, { [LINK]: link })
  }

  #spend(usage: Usage): void {
    if (!this.#resolve) return
    this.usage = addUsage(this.usage, usage)
    this.#observer.spend?.(usage)
  }

  #notice(text: string): void {
    if (this.#resolve) this.#observer.notice?.(text)
  }

  #attach({ id, localAgent: agent }: SubagentRun): void {
    this.#id = id
    const { effort, schema, cwd } = this.#spec
    if (cwd && agent && agent.session.header.cwd !== cwd)
      throw new Error('its provider did not start it in its worktree')
    const notice = (text: string) => this.#notice(text)
    if (agent) {
      if (this.#spec.readOnly) forbidWrites(agent)
      this.readOnly = true
      this.#watch = watchAgent(agent, {
        outageWaitMs: this.#launch.outageWaitMs,
        withheld: new Set(this.#withheld),
        notice,
        tool: name => (this.readOnly &&= name === ANSWER_TOOL || READ_ONLY_TOOLS.includes(name)),
        outage: reason => this.stop({ kind: 'outage', reason }),
        spend: usage => this.#spend(usage),
      })
      if (effort) applyEffort(agent, effort, notice)
      const verify = this.#verify
      if (schema) correctAnswers(agent, this.#check, reason => this.stop(failed('INVALID_ANSWER', reason)), verify)
      else if (verify) verifyTurns(agent, verify)
    } else if (effort && !this.#launch.external)
      notice(`these children take no effort level, so effort '${effort}' is ignored`)
    this.#observer.published?.(id)
  }

  readonly #check = (answer: unknown): string | undefined =>
    this.#spec.schema?.check(answer) ?? this.#spec.review?.(answer as JsonObject)

  #fault(code: 'AGENT_START' | 'AGENT_RESULT', what: string, cause: unknown): void {
    const message = `Agent "${this.#spec.label}" ${what}: ${describeThrown(cause)}`
    this.stop({ kind: 'fault', error: new WorkflowError(message, code, { cause }) })
  }
}
