// The life of a child agent: it is started or resumed, watched, held to its schema, check and limits, and disposed of.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentProvider, SubagentResult, SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { ANSWER_TOOL, declareAnswerSchema, reviewTurns } from '@rondo/dsh-host/answers'
import {
  followSteps,
  hasLocalChildren,
  readConversation,
  type StoredConversation,
  withConversation,
} from '@rondo/dsh-host/child-session'
import { waitsForSibling } from '@rondo/dsh-host/cold-prefix'
import { deliverMessages } from '@rondo/dsh-host/messages'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { inFolder } from '@rondo/dsh-host/own-folder'
import { asReadOnly, forbidWrites, unconfinedShells } from '@rondo/dsh-host/read-only'
import { restateAfterCompaction, saidByUser } from '@rondo/dsh-host/restating'
import { lastFailure, startRequest } from '@rondo/dsh-host/start-request'
import { beforeOutsideWrites } from '@rondo/dsh-host/before-write'
import { READ_ONLY_TOOLS, withheldTools } from '@rondo/dsh-host/tool-access'
import { reportToolResult } from '@rondo/dsh-host/tool-results'
import { lastWordsOf, type LastWords } from '@rondo/dsh-host/whole-answers'
import {
  addUsage,
  describeThrown,
  findJsonViolation,
  type Json,
  type JsonObject,
  NO_USAGE,
  type Rejection,
  totalTokens,
  untraced,
  type Usage,
  WorkflowError,
  type WorkflowWorktrees,
} from '@rondo/workflow'
import { announce, patienceFor, waitPolicyOf } from './availability.ts'
import { ChildCheck, explainCheck } from './child-check.ts'
import { type ChildLimits, type ChildObserver, type ChildOutcome, type ChildSpec, failed } from './child-spec.ts'
import { askToCorrect, correctAnswers, NO_PROSE, outOfAttempts, ProseReview } from './correction.ts'
import { applyEffort } from './effort.ts'
import { type ChildLink, type ExternalProvider, isExternal, LINK } from './external.ts'
import { Progress } from './progress.ts'
import { REPEATING } from './repetition.ts'
import { describeAfresh, describeResumed, INTERRUPTED_NOTE, resumedNote } from './resume-notes.ts'
import { limitTime } from './time-limits.ts'
import { type AgentActivity, type AgentWatch, meterOf, watchAgent } from './watch.ts'

export const DEFAULT_CHILD_LIMITS: Readonly<ChildLimits> = { childIdleMs: 10 * 60_000, outageWaitMs: 15 * 60_000 }

const STOP_REASONS: Record<string, string> = {
  aborted: 'it was aborted',
  'max-tokens': 'it reached its limit on output tokens',
  refusal: 'it refused the task',
}

const changesNoFile = (tool: string) => tool === ANSWER_TOOL || READ_ONLY_TOOLS.includes(tool)

/** The conversation that a child goes on with, and what it is told next. */
interface Continuation {
  conversation: StoredConversation
  message: string
}

export interface LauncherOptions extends Partial<ChildLimits> {
  /** The name of a provider in `ctx.subagents`. */
  route: string
  parent: Agent
  /** Whether children get the workflow, Ralph and goal tools. They do not by default. */
  allowRecursion?: boolean
}

/** What the children of one launcher share. */
interface Launch extends Required<LauncherOptions> {
  root: Context
  subagents: Context['subagents']
  provider: SubagentProvider
}

/** Starts children of one parent through one route. It holds what it needs, so it outlives the plugin that made it. */
export class ChildLauncher {
  readonly provider: SubagentProvider
  /** Present if the children work on other machines. */
  readonly remoteWorktrees: WorkflowWorktrees | undefined
  /** The provider, if it is one of ours. */
  readonly external: ExternalProvider | undefined
  readonly #launch: Launch

  /** @throws WorkflowError `AGENT_START` if there is no such route. */
  constructor(ctx: Context, { route, parent, allowRecursion = false, ...limits }: LauncherOptions) {
    const subagents = untraced(ctx.subagents)
    const provider = subagents.getProvider(route)
    if (!provider) {
      const known = subagents.list().join(', ') || 'none'
      throw new WorkflowError(`There is no subagent provider "${route}". Mounted providers: ${known}.`, 'AGENT_START')
    }
    this.provider = provider
    this.external = isExternal(provider) ? provider : undefined
    this.remoteWorktrees = this.external?.worktrees
    const { childIdleMs = DEFAULT_CHILD_LIMITS.childIdleMs, outageWaitMs = DEFAULT_CHILD_LIMITS.outageWaitMs } = limits
    this.#launch = { root: ctx.root, subagents, provider, route, parent, allowRecursion, childIdleMs, outageWaitMs }
  }

  /** @throws WorkflowError `UNSUPPORTED_OPTION` if the route cannot honour `spec`. */
  assertSupports(spec: ChildSpec): void {
    const { name, capabilities } = this.provider
    const lacking =
      (spec.schema && !capabilities.outputSchema && 'give structured answers') ||
      ((spec.tools ?? spec.deniedTools?.length) && !capabilities.toolFilter && !this.external && 'restrict tools') ||
      ((spec.maxTurns ?? spec.maxTokens) &&
        !('prepareContinuable' in this.provider) &&
        'be held to maxTurns or maxTokens, since its requests are made elsewhere. Use timeoutMs') ||
      this.external?.lacks(spec)
    const title = this.external?.title ?? `The subagent provider "${name}"`
    if (lacking) throw new WorkflowError(`${title} cannot ${lacking}.`, 'UNSUPPORTED_OPTION')
  }

  /** @throws as {@link assertSupports} does. Whatever goes wrong later is in the child's outcome. */
  start(spec: ChildSpec, observer: ChildObserver = {}): Child {
    this.assertSupports(spec)
    return new Child(spec, this.#launch, observer)
  }
}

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
  readonly #withheld: readonly string[] = []
  readonly #abort = new AbortController()
  readonly #progress: Progress
  readonly #prose = new ProseReview(outcome => this.stop(outcome))
  readonly #timers: NodeJS.Timeout[]
  /** Absent for a child on another machine, which is checked there. */
  readonly #workCheck: ChildCheck | undefined
  /** What the provider of an external child last said of it. */
  #reported?: AgentActivity
  #watch?: AgentWatch
  #id = ''
  #startsAfresh = false
  /** Whether an earlier attempt may have changed a file. */
  #wroteEarlier: boolean
  /** Undefined once the child has ended. */
  #resolve?: (outcome: ChildOutcome) => void

  constructor(spec: ChildSpec, launch: Launch, observer: ChildObserver) {
    this.#spec = observer.messages?.brief(spec, { local: hasLocalChildren(launch.provider) }) ?? spec
    this.#launch = launch
    this.#observer = observer
    this.#progress = new Progress(spec, observer)
    this.#wroteEarlier = spec.interrupted ?? false
    const { parent, provider, allowRecursion: recursion } = launch
    if (provider.capabilities.toolFilter) {
      const denied = [...(spec.deniedTools ?? []), ...(spec.readOnly ? unconfinedShells(parent, provider) : [])]
      this.#withheld = withheldTools(parent, { recursion, only: spec.tools, denied })
    }
    if (spec.check && !spec.remote) {
      const agent = spec.cwd ? inFolder(parent, spec.cwd, spec.variables) : parent
      this.#workCheck = new ChildCheck(spec.check, agent, this.#abort.signal, this.#progress, outcome =>
        this.stop(outcome),
      )
    }
    const { promise, resolve } = Promise.withResolvers<ChildOutcome>()
    this.#resolve = resolve
    this.#timers = limitTime(this, spec, spec.idleMs ?? launch.childIdleMs, this.#progress)
    this.released = this.#run(promise)
    // It settles a tick later, so that disposal has begun before the owner starts another child in this one's place.
    this.outcome = promise.then(outcome => outcome)
  }

  /** Its answers that were sent back to it, in earlier attempts too. */
  get rejected(): Rejection[] {
    return this.#progress.state.rejected
  }

  /** Undefined for a child that cannot be seen. While the host runs its check, its tool is `check`. */
  activity(): AgentActivity | undefined {
    const activity = this.#watch?.activity() ?? this.#reported
    if (this.#workCheck?.state === 'running')
      return { activeAt: Date.now(), waiting: false, ...activity, tool: 'check' }
    return activity && waitsForSibling(this.#id) ? { ...activity, waiting: true } : activity
  }

  /** Ends the child now, unless it has ended. Its signal aborts with the reason, as text. */
  stop(outcome: ChildOutcome = { kind: 'stopped' }): void {
    const reason = outcome.kind === 'fault' ? outcome.error.message : 'reason' in outcome && outcome.reason
    if (this.#settle(outcome)) this.#abort.abort(reason || 'it was stopped')
  }

  #settle(outcome: ChildOutcome): boolean {
    const resolve = this.#resolve
    if (!resolve) return false
    // This comes first, so that a request which is cut short is still counted.
    this.#watch?.stop()
    this.#resolve = undefined
    for (const timer of this.#timers) clearTimeout(timer)
    if (outcome.kind === 'stopped' || outcome.kind === 'outage') this.#progress.interrupted()
    resolve(outcome)
    return true
  }

  async #run(settled: Promise<ChildOutcome>): Promise<void> {
    const { subagents, route, root, parent, provider } = this.#launch
    let run: SubagentRun
    try {
      if (this.#workCheck) await this.#workCheck.vet()
      const continuation = this.#spec.resume && (await this.#resume(this.#spec.resume.childId))
      const writesUnseen = !hasLocalChildren(provider) && !this.#spec.readOnly && !this.#spec.cwd
      const held = writesUnseen && beforeOutsideWrites(parent)
      if (held) await held
      if (!this.#resolve) return
      run = await subagents.start(route, this.#request(continuation))
    } catch (cause) {
      this.#fault('AGENT_START', 'could not be started', cause)
      return
    }
    run.result
      .then(result => this.#conclude(result, run))
      .catch((cause: unknown) => this.#fault('AGENT_RESULT', 'gave no usable result', cause))
    try {
      this.#attach(run)
    } catch (cause) {
      this.#fault('AGENT_START', 'could not be set up', cause)
    }
    await settled
    try {
      await run.dispose()
    } catch (error) {
      root.logger('workflow').warn('could not dispose of child %s: %s', run.id, describeThrown(error))
    }
  }

  /** Gives nothing if the child is to begin with its prompt. A child that had given its answer ends here. */
  async #resume(childId: string): Promise<Continuation | undefined> {
    const { parent, provider } = this.#launch
    if (isExternal(provider) && provider.resumes) return
    let conversation: StoredConversation | undefined
    try {
      if (!hasLocalChildren(provider)) throw new Error(`the subagent provider "${provider.name}" cannot go on with one`)
      conversation = await readConversation(parent, childId)
    } catch (error) {
      this.#startAfresh(describeThrown(error))
      return
    }
    this.#notice(describeResumed(this.#spec.label))
    if (!conversation) return
    this.#wroteEarlier = !conversation.tools.every(changesNoFile)
    const { answer, unfinished } = conversation
    const { news } = this.#spec
    if (!answer || news) return { conversation, message: resumedNote([news, unfinished].filter(Boolean).join('\n\n')) }

    // An invalid answer was counted when it was given.
    const violation = 'structured' in answer && this.#check(answer.structured)
    const mistake = violation ? askToCorrect(violation) : 'text' in answer && this.#objectToProse(answer)
    const objection = mistake || (await this.#workCheck?.run())
    if (objection) return { conversation, message: resumedNote(objection) }
    this.readOnly = !this.#wroteEarlier
    if (this.#resolve) this.#observer.published?.(childId)
    this.#settle({ kind: 'completed', value: 'text' in answer ? answer.text : (answer.structured as Json) })
  }

  readonly #startAfresh = (why: string): void => {
    this.#notice(describeAfresh(this.#spec.label, why))
    this.#progress.reset()
    this.#startsAfresh = this.#wroteEarlier = true
  }

  #request(continuation?: Continuation): SubagentStartRequest {
    const { root, parent, provider, childIdleMs, outageWaitMs } = this.#launch
    const { label, prompt, instructions, model, schema, cwd, readOnly, check } = this.#spec
    const seeding = continuation ? withConversation(parent, continuation.conversation) : parent
    const placed = cwd ? inFolder(seeding, cwd) : seeding
    const task = [
      prompt,
      (this.#spec.interrupted || this.#startsAfresh) && INTERRUPTED_NOTE,
      check && explainCheck(check),
    ]
    const request = startRequest(provider, {
      parent: readOnly && !isExternal(provider) ? asReadOnly(placed) : placed,
      label,
      prompt: task.filter(Boolean).join('\n\n'),
      followUp: continuation?.message,
      instructions,
      provider: this.#spec.provider,
      model,
      outputSchema: schema?.forHost,
      deny: this.#withheld,
      signal: this.#abort.signal,
    })
    if (!isExternal(provider)) return request
    const link: ChildLink = {
      spec: this.#spec,
      limits: { childIdleMs, outageWaitMs },
      check: this.#check,
      reject: this.#reject,
      save: external => this.#locate(external),
      startsAfresh: this.#startAfresh,
      verify: async () => this.#observer.messages?.followUp() ?? this.#workCheck?.run(),
      active: ({ tool, waiting = false, activeAt = Date.now(), waitsUntil: until } = {}) => {
        if (until && until !== this.#reported?.waitsUntil)
          announce(root, this.#id, { type: 'wait', model: model ?? parent.options.model ?? '', until })
        this.#reported = { activeAt, tool, waiting, ...(until && { waitsUntil: until }) }
      },
      patience: () => patienceFor(this.#observer.account?.deadline ?? Infinity, waitPolicyOf(root)),
      spend: usage => {
        this.#spend(usage)
        // It has no session here, so the runs around this one would not hear of it otherwise.
        meterOf(parent)?.spend(usage)
      },
      used: result => reportToolResult(parent, result),
      notice: this.#notice,
      sandboxNote: note => this.#resolve && this.#observer.sandboxNote?.(note),
      end: outcome => this.stop(outcome),
    }
    link.active()
    return Object.assign(request, { [LINK]: link })
  }

  #attach({ id, localAgent: agent }: SubagentRun): void {
    if (!this.#resolve) return
    this.#id = id
    const { effort, schema, cwd, readOnly } = this.#spec
    if (agent) {
      if (cwd && agent.session.header.cwd !== cwd) throw new Error('its provider did not start it in its worktree')
      if (readOnly) forbidWrites(agent)
      this.readOnly = !this.#wroteEarlier
      this.#watch = watchAgent(agent, {
        outageWaitMs: this.#launch.outageWaitMs,
        withheld: this.#withheld,
        notice: this.#notice,
        spend: this.#spend,
        account: this.#observer.account,
        tool: name => (this.readOnly &&= changesNoFile(name)),
        outage: reason => this.stop({ kind: 'outage', reason }),
        repeats: reason => this.stop(failed(REPEATING, reason)),
      })
      followSteps(agent, {
        stored: () => this.#locate(),
        beforeRequest: () => this.#stopIf(this.#progress.exhausted),
        answered: () => this.#resolve && this.#progress.use('turns', 1),
      })
      restateAfterCompaction(agent, () => saidByUser(agent))
      if (effort) applyEffort(agent, effort, this.#notice)
      const { messages } = this.#observer
      if (messages) deliverMessages(agent.ctx, agent.id, messages)
      // An answer that is in hand is worth more than a message to an agent that may make no further request.
      const verify = () => (this.#progress.exhausted ? undefined : messages?.objection()) ?? this.#workCheck?.run()
      if (schema) correctAnswers(agent, this.#check, violation => this.#stopIf(this.#reject(violation)), verify)
      else reviewTurns(agent, () => this.#objectToProse(lastWordsOf(agent)) ?? verify())
      if (schema) declareAnswerSchema(agent, schema.source)
    } else if (effort && !isExternal(this.#launch.provider))
      this.#notice(`these children take no effort level, so effort '${effort}' is ignored`)
    this.#observer.published?.(id)
  }

  async #conclude(result: SubagentResult, run: SubagentRun): Promise<void> {
    const outcome = this.#read(result, run)
    const unchecked = outcome.kind === 'completed' && this.#workCheck?.state === 'waiting'
    // Another plugin's child cannot be sent back to work, but its work is checked all the same.
    if (unchecked && this.#resolve) await this.#workCheck.run({ lastChance: true })
    this.#settle(outcome)
  }

  #read({ stopReason, diagnostic, output, structured }: SubagentResult, run: SubagentRun): ChildOutcome {
    if (stopReason !== 'completed') {
      const failure = lastFailure(run)
      if (failure) return failed(failure.code, describeFailure(failure))
      const code = stopReason.toUpperCase().replaceAll('-', '_')
      return failed(code, diagnostic || (STOP_REASONS[stopReason] ?? `it stopped with '${stopReason}'`))
    }
    if (!this.#spec.schema) {
      const said = run.localAgent && lastWordsOf(run.localAgent).text
      return {
        kind: 'completed',
        value: said || output.map(block => (block.type === 'text' ? block.text : '')).join(''),
      }
    }
    if (structured === undefined) return failed('INVALID_ANSWER', 'it gave no structured answer')
    const lossy = findJsonViolation(structured, 'answer')
    if (lossy)
      return { kind: 'fault', error: new WorkflowError(`A child's answer is not JSON: ${lossy}`, 'AGENT_RESULT') }
    const violation = this.#check(structured)
    return violation ? failed('INVALID_ANSWER', violation) : { kind: 'completed', value: structured as Json }
  }

  #objectToProse(words: LastWords): string | undefined {
    return this.#spec.schema ? NO_PROSE : this.#prose.object(words, !this.#progress.exhausted)
  }

  readonly #check = (answer: unknown): string | undefined =>
    this.#spec.schema?.check(answer) ?? this.#spec.review?.(answer as JsonObject)

  readonly #reject = (violation: string): ChildOutcome | undefined =>
    this.#resolve && outOfAttempts(this.#progress.reject('schema', violation), violation)

  async #locate(external?: Record<string, string>): Promise<void> {
    if (this.#resolve) await this.#progress.locate(this.#id, external)
  }

  #stopIf(outcome: ChildOutcome | undefined): void {
    if (outcome) this.stop(outcome)
  }

  readonly #spend = (usage: Usage): void => {
    if (!this.#resolve) return
    this.usage = addUsage(this.usage, usage)
    this.#progress.use('tokens', totalTokens(usage))
    this.#observer.spend?.(usage)
    // Its own request may have brought its answer, and is judged before the next. Those of a descendant cannot wait.
    if (this.#watch?.activity().tool) this.#stopIf(this.#progress.outOfTokens)
  }

  readonly #notice = (text: string, waiting?: boolean): void => this.#resolve && this.#observer.notice?.(text, waiting)

  #fault(code: 'AGENT_START' | 'AGENT_RESULT', what: string, cause: unknown): void {
    const message = `Agent "${this.#spec.label}" ${what}: ${describeThrown(cause)}`
    this.stop({ kind: 'fault', error: new WorkflowError(message, code, { cause }) })
  }
}
