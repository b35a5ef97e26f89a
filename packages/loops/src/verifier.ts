import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { describeCheck, nameCheck } from '@rondo/children'
import { agentsAtWork, hasUsedToolsSince } from '@rondo/dsh-host/background'
import type { RunDetails } from '@rondo/runs/stored'
import {
  type Baseline,
  type CheckResult,
  count,
  describeThrown,
  environmentOf,
  oneLine,
  type RunProgress,
  type Verdict,
  type Verification,
  WorkflowError,
} from '@rondo/workflow'
import { type Checkpoint, type Checkpoints, hashMatches } from '@rondo/workspace'
import { asFlaky, CheckHistory } from './check-history.ts'
import { type Checked, CheckRunner } from './check-runner.ts'
import { listPaths } from './describe-verdict.ts'
import { Judge, type JudgeCall } from './judge.ts'
import type { Case } from './judge-brief.ts'
import type { Plan } from './plan.ts'
import type {} from './plugin.ts'
import { adopt, findTampering, protect } from './protection.ts'
import { Inspector } from './test-files/inspector.ts'
import { explainBaseline, rejection } from './verdict.ts'

/** How many more times a check must pass if its pass may be luck. */
const CONFIRMATIONS = 2

export interface VerifierOptions {
  /** Checks run in its sandbox, and the judge is its child. */
  agent: Agent
  folder: string
  plan: Plan
  /** The subagent provider of the judge. */
  route: string
  /** Whether the worker is `agent` itself. */
  seesAll?: boolean
  /** What the journal says of the run that this goes on with. */
  past?: RunDetails
  runId: () => string
  checkpoints: Checkpoints
  /** Without a checkpoint every pass is in doubt, and the result says so. */
  take: () => Promise<Checkpoint | undefined>
  /** Tells the user something. */
  say: (text: string) => void
  /** Does the host's own work, which is not to be taken for the worker's. */
  aside: <T>(work: () => Promise<T>) => Promise<T>
}

/** Takes a loop's baseline, runs its checks and tests its claims of completion. */
export class Verifier {
  readonly #ctx: Context
  readonly #options: VerifierOptions
  readonly #runner: CheckRunner
  /** False for a loop that nobody has asked to verify anything, which takes its worker's word. */
  readonly #verifies: boolean
  readonly #checkpoints: Checkpoints
  #begun?: { history: CheckHistory; inspector: Inspector }
  #lastRefusal: string | undefined

  constructor(ctx: Context, options: VerifierOptions) {
    const { plan, past } = options
    this.#ctx = ctx
    this.#options = options
    this.#checkpoints = options.checkpoints
    this.#runner = new CheckRunner(options)
    this.#verifies = plan.judge !== false || plan.checks.length + plan.protect.length > 0 || !!ctx.get('verifier')
    const ruling = past?.rounds.findLast(({ verdict }) => verdict?.ruling)?.verdict?.ruling
    if (ruling?.met === false) this.#lastRefusal = ruling.reason
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#runner.commands
  }

  /**
   * Gives a new baseline, for which it runs the checks once, or the stored one with what a person has edited since.
   * @throws WorkflowError if a judge is sure to be needed and cannot be had, and `INVALID_ARGUMENT` if no work could
   * satisfy the plan.
   */
  async begin(stored: Baseline | undefined, signal: AbortSignal): Promise<Baseline> {
    const { plan, past } = this.#options
    if (!this.#verifies) return stored ?? { plan, protection: protect([], []), findings: '' }
    if (plan.judge === true) this.#judge()
    const [given, first] = stored ? [await this.#adoptEdits(stored)] : await this.#takeBaseline(signal)
    if (plan.judge && whyChecksShowNothing(plan, given)) this.#judge()

    const inspector = new Inspector(this.#ctx, this.#options)
    const baseline = await inspector.begin(
      given,
      first?.after ?? (given.checkpoint ? undefined : await this.#options.take()),
      signal,
    )
    const earlier = [baseline, ...(past?.rounds ?? [])].map(({ checkpoint, checks = [] }) => ({
      checkpoint,
      results: checks,
    }))
    const history = new CheckHistory(inspector, first ? [] : earlier, baseline.outputs)
    this.#begun = { history, inspector }
    if (first) await this.#remember(first)
    return baseline
  }

  /** Runs the checks on the files as they are now. */
  async check(signal: AbortSignal): Promise<CheckResult[]> {
    await this.#runner.quiet()
    return this.#options.aside(async () => this.#remember(await this.#runner.run(this.#options.plan.checks, signal)))
  }

  /** The protected files, and those that the checks stand on, that are not as they were. Added tests are not among them. */
  async altered({ protection }: Baseline, checkpoint: string): Promise<string[]> {
    const tampered = findTampering(protection, await this.#hash(this.#options.plan.protect))
    const paths = tampered.map(name => name.replace(/ \(\w+\)$/, ''))
    return [...new Set([...paths, ...(this.#begun?.inspector.altered(checkpoint) ?? [])])]
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  async verify(task: Pick<Case, 'objective' | 'said'>, baseline: Baseline, call: JudgeCall): Promise<Verdict> {
    const { agent, plan, seesAll, aside } = this.#options
    const verdict: Verdict = { tampered: [], checks: [], ruling: null }
    if (!this.#begun) return verdict
    const { history, inspector } = this.#begun
    const atWork = seesAll && (plan.judge || plan.checks.length > 0) ? agentsAtWork(agent) : []
    if (atWork.length > 0) return { ...verdict, atWork }

    const tampering = async () => findTampering(baseline.protection, await this.#hash(plan.protect))
    await this.#runner.quiet()
    verdict.tampered = await tampering()
    if (rejection(verdict)) return verdict
    return aside(async () => {
      const checked = await this.#runner.run(plan.checks, call.signal)
      verdict.checks = await this.#remember(checked)
      const suspicions = new Map(
        plan.checks.flatMap(command => {
          const suspicion = history.suspicion(command, checked.before?.id)
          return suspicion ? [[command, `${nameCheck(command)} ${suspicion}`]] : []
        }),
      )
      for (let times = 0; times < CONFIRMATIONS && suspicions.size > 0 && !rejection(verdict); times++) {
        const again = await this.#remember(await this.#runner.run([...suspicions.keys()], call.signal))
        const failures = again.filter(({ status }) => status !== 'passed').map(asFlaky)
        verdict.checks = verdict.checks.map(check => failures.find(({ command }) => command === check.command) ?? check)
      }
      // The checks run the worker's code, which can write files too.
      verdict.tampered = await tampering()
      if (rejection(verdict)) return verdict

      const { doubts: aboutFiles, changes, show } = await inspector.inspect(checked, call.signal)
      const doubts = [...(whyChecksShowNothing(plan, baseline) ?? []), ...aboutFiles, ...suspicions.values()]
      const checks = verdict.checks.map(({ command, status: now }, at) => {
        const before = baseline.checks?.[at]?.status
        return { command, ...(before && { before }), now }
      })
      const found: Omit<Verification, 'judge'> = { checks, ...changes, doubts }
      if (!plan.judge) return { ...verdict, verification: { ...found, judge: 'off' } }
      if (plan.judge === 'auto' && doubts.length === 0)
        return { ...verdict, verification: { ...found, judge: 'not-needed' } }

      this.#options.say(`Asking a judge${doubts.length > 0 ? `, because ${doubts.join('; ')}` : ''}`)
      const ruling = await this.#rule(
        { ...task, checks, doubts, ...(await show()), lastRefusal: this.#lastRefusal },
        call,
      )
      if (ruling.met === false) this.#lastRefusal = ruling.reason
      if (!ruling.met) return { ...verdict, ruling, doubts }
      return { ...verdict, ruling, verification: { ...found, judge: 'agreed', reason: ruling.reason } }
    })
  }

  /** @throws WorkflowError if the route cannot start a judge. */
  #judge(): Judge {
    return new Judge(this.#ctx, this.#options.agent, this.#options.route)
  }

  async #rule(...[theCase, call]: Parameters<Judge['rule']>): ReturnType<Judge['rule']> {
    let judge: Judge
    try {
      judge = this.#judge()
    } catch (error) {
      return { met: null, reason: describeThrown(error) }
    }
    return judge.rule(theCase, call, this.#options.say)
  }

  async #remember({ results, before, after, time }: Checked): Promise<CheckResult[]> {
    const wrote = before && after ? this.#checkpoints.changes(before.id, after.id) : []
    const run = { checkpoint: before?.id, results, time }
    return (await this.#begun?.history.add(run, wrote)) ?? results
  }

  async #takeBaseline(signal: AbortSignal): Promise<[Baseline, Checked]> {
    const { plan, folder, say, aside } = this.#options
    const before = await this.#hash(plan.protect)
    // It may be a typo, but it may as well be there to forbid a new file.
    for (const glob of plan.protect.filter(glob => !glob.startsWith('!'))) {
      if ((await this.#hash([glob])).length === 0) say(`No file matches the protected glob ${glob}`)
    }
    if (plan.checks.length === 0) {
      return [{ plan, protection: protect(before, before), findings: '' }, await this.#runner.run([], signal)]
    }

    await this.#ctx.get('workflowSandbox')?.foresee(folder, plan.checks)
    say(`Running ${count(plan.checks.length, 'check')} before round 1`)
    const checked = await aside(() => this.#runner.run(plan.checks, signal))
    const checks = checked.results
    const broken = checks.find(({ status }) => status === 'missing' || status === 'not-run')
    if (broken) {
      const message = `No round was started: ${describeCheck(broken)} (${oneLine(broken.output, 400)}). Correct the check and start again.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    for (const check of checks) say(`Before round 1, ${describeCheck(check)}`)
    const wrote = checked.before && checked.after ? this.#checkpoints.changes(checked.before.id, checked.after.id) : []
    const outputs = wrote.filter(({ status, ignored }) => ignored || status === 'added').map(({ path }) => path)
    const protection = protect(before, await this.#hash(plan.protect))
    return [{ plan, protection, findings: explainBaseline(checks), checks, outputs }, checked]
  }

  /** What a person has edited while the loop was stopped is the new baseline. What its worker had done to other files is not. */
  async #adoptEdits(stored: Baseline): Promise<Baseline> {
    const { agent, plan, past, seesAll, say } = this.#options
    // A goal's agent can be at work between two attempts, in a chat.
    if (!past || (seesAll && past.end && hasUsedToolsSince(agent, past.end.at))) return stored
    const last = past.rounds.at(-1)
    const left = last?.wentBack?.checkpoint ?? last?.checkpoint
    const now = await this.#options.take()
    const since = left && now && this.#checkpoints.has(left) ? this.#checkpoints.changes(left, now.id) : undefined
    const changed = since?.map(({ path }) => path)
    // After a crash the last round's files may be the worker's, and only the runs service can tell which are not.
    const outside = new Set(past.editedOutside ?? (past.end ? changed : []))
    const paths = (changed ?? [...outside]).filter(path => outside.has(path))
    if (paths.length === 0) return stored

    const { protection, taken } = adopt(stored.protection, await this.#hash(plan.protect), paths)
    if (taken.length > 0)
      say(
        `These protected files were changed while the loop was stopped, and are now protected as they are: ${listPaths(taken)}`,
      )
    return {
      ...stored,
      protection,
      adopted: [...(stored.adopted ?? []), ...(now ? [{ checkpoint: now.id, paths }] : [])],
    }
  }

  #hash(globs: string[]): ReturnType<typeof hashMatches> {
    return hashMatches(this.#options.folder, globs, environmentOf(this.#ctx))
  }
}

function whyChecksShowNothing(plan: Plan, { checks }: Baseline): [string] | undefined {
  if (plan.checks.length === 0) return ['there is no check']
  return checks?.every(({ status }) => status === 'passed') ? ['the checks passed before round 1 already'] : undefined
}
