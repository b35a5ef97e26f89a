import type { Agent } from '@deepseek-ai/dsh-agent'
import { runCommand } from '@rondo/dsh-host/command'
import { oneLine, WorkflowError } from '@rondo/workflow'
import {
  type CheckResult,
  describeCheck,
  endOfOutput,
  nameCheck,
  runChecksAs,
  showCheck,
  unknownProgram,
} from './check.ts'
import { type CheckSpec, type ChildOutcome, failed } from './child-spec.ts'
import type { Progress } from './progress.ts'

/** The code of a child whose work did not pass its check. */
export const CHECK_FAILED = 'CHECK_FAILED'
const MAX_RUNS = 4
/** The first program of a command line, if it is looked up in PATH and nothing before it can have changed PATH. */
const FIRST_PROGRAM = /^\s*(?:cd [\w./-]+ *&& *)?(?:(?!PATH=)\w+=[\w.:/-]* +)*(\w[\w.+-]*)(?=$|[\s;|&])(?!\s*\()/

/** Tells a child how its work will be tested. */
export const explainCheck = ({ command, timeoutMs }: CheckSpec): string =>
  `When you answer, the host ends your background processes and runs the check below in your folder. Your work counts ` +
  `only if it exits with 0 within ${timeoutMs / 1000} s. Run it yourself first, and do not weaken what it tests.\n` +
  command.replace(/^/gm, '    ')

/** Holds one child's work to its check, and decides when the child has had its chances. */
export class ChildCheck {
  state: 'waiting' | 'running' | 'passed' = 'waiting'
  readonly #spec: CheckSpec
  readonly #agent: Agent
  readonly #signal: AbortSignal
  readonly #end: (outcome: ChildOutcome) => void
  readonly #progress: Progress
  #lastStatus?: CheckResult['status']

  /** @param agent the child's parent, as seen in the child's folder. */
  constructor(
    spec: CheckSpec,
    agent: Agent,
    signal: AbortSignal,
    progress: Progress,
    end: (outcome: ChildOutcome) => void,
  ) {
    this.#spec = spec
    this.#agent = agent
    this.#signal = signal
    this.#progress = progress
    this.#end = end
  }

  /**
   * Without running the check, ends the child if no work could make it pass: it does not parse, or its first program
   * does not exist. Rejects as `runCommand` does.
   */
  async vet(): Promise<void> {
    const { command } = this.#spec
    const program = command.includes('||') ? undefined : FIRST_PROGRAM.exec(command)?.[1]
    const lookUp = program
      ? `command -v ${program} >/dev/null || { echo '${program}: command not found' >&2; exit 1; }; `
      : ''
    // After `set -n`, the shell reads commands and runs none.
    const { exitCode, stderr } = await runCommand(this.#agent, `${lookUp}set -n\n${command}`, { signal: this.#signal })
    if (exitCode === 0) return
    const message =
      `No agent was started for ${nameCheck(command)}, which cannot run in its worktree (${oneLine(stderr, 300)}). ` +
      'Correct the check, or install what it needs.'
    this.#end({ kind: 'fault', error: new WorkflowError(message, 'INVALID_ARGUMENT') })
  }

  /**
   * Runs the check. Gives what to tell the child, or undefined if it passed. If the child gets no further chance, it
   * has been ended by then. Rejects if the child is stopped meanwhile.
   */
  readonly run = async ({ lastChance = false } = {}): Promise<string | undefined> => {
    const { command, timeoutMs } = this.#spec
    this.state = 'running'
    const [result] = await runChecksAs(this.#agent, [command], { signal: this.#signal, timeoutMs }).finally(
      () => (this.state = 'waiting'),
    )
    if (result.status === 'passed') {
      this.state = 'passed'
      return undefined
    }
    const hopeless = this.#isHopeless(result)
    this.#lastStatus = result.status
    const runs = this.#progress.reject('check', describeCheck(result))
    if (lastChance || hopeless || runs >= MAX_RUNS) {
      const tries = runs > 1 ? `after ${runs} tries, ` : ''
      const advice = result.status === 'timed-out' ? ' (checkTimeoutMs sets the limit)' : ''
      this.#end(failed(CHECK_FAILED, `${tries}${describeCheck(result)}${advice}${endOfOutput(result)}`))
    }
    return (
      `Your answer is not accepted yet:\n${showCheck(result)}\n` +
      `Mend the cause, then answer again in full. This was try ${runs} of ${MAX_RUNS}.`
    )
  }

  /** A program that the project's own scripts lack may be the child's to install, so that goes back to it once. */
  #isHopeless({ status, command, output }: CheckResult): boolean {
    if (status !== 'missing') return status === 'not-run'
    return unknownProgram(command, output) !== undefined || this.#lastStatus === 'missing'
  }
}
