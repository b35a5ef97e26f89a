import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { ChildLauncher, type ChildSpec, compileAnswerSchema } from '@rondo/children'
import { READ_ONLY_TOOLS } from '@rondo/dsh-host/tool-access'
import { describeThrown, type HolderHookCall, type Verdict, WorkflowError } from '@rondo/workflow'
import { briefsFor, type Case } from './judge-brief.ts'

const RULING = {
  type: 'object',
  properties: {
    reason: { type: 'string', pattern: '\\S', maxLength: 4000, description: 'What you found, or what is missing.' },
    met: { type: 'boolean', description: 'Whether every part of the objective is met.' },
  },
  required: ['reason', 'met'],
  additionalProperties: false,
}

export type JudgeCall = Pick<HolderHookCall, 'signal' | 'spend' | 'account'>

type Ruling = NonNullable<Verdict['ruling']>

/**
 * Gives a launcher for children that know nothing of their parent's conversation and answer with structured data.
 * @throws WorkflowError if `route` does not exist or cannot start such children.
 */
export function freshLauncher(ctx: Context, parent: Agent, route: string): ChildLauncher {
  const subagents = ctx.get('subagents')
  if (!subagents) throw new WorkflowError('This host cannot start agents. Mount dsh-subagent.', 'UNSUPPORTED_OPTION')
  const launcher = new ChildLauncher(ctx.extend({ subagents }), { route, parent })
  const { inheritsParentContext, capabilities } = launcher.provider
  const fault =
    (inheritsParentContext && "gives its children their parent's conversation") ||
    (launcher.remoteWorktrees &&
      'runs its children on other machines, where no round would see the work of the last') ||
    (!capabilities.outputSchema && 'cannot give structured answers')
  if (!fault) return launcher
  throw new WorkflowError(
    `The subagent provider "${route}" ${fault}. Configure one like "spawn".`,
    'UNSUPPORTED_OPTION',
  )
}

/** Asks a fresh agent, which can change nothing and never hears the worker's account, whether an objective is met. */
export class Judge {
  readonly #launcher: ChildLauncher

  /** @throws WorkflowError if `route` cannot start such an agent. */
  constructor(ctx: Context, parent: Agent, route: string) {
    try {
      this.#launcher = freshLauncher(ctx, parent, route)
      this.#launcher.assertSupports(specOf(''))
    } catch (cause) {
      const advice = "To take the worker's word instead, use --no-judge, or /check --no-judge in a chat."
      const message = `This loop needs a judge, and none can be started. ${describeThrown(cause)} ${advice}`
      throw new WorkflowError(message, cause instanceof WorkflowError ? cause.code : 'UNSUPPORTED_OPTION', { cause })
    }
  }

  /**
   * Changes that are too long for one agent go to several in turn, and all must agree.
   * @throws WorkflowError `PROVIDER_UNAVAILABLE` in an outage, or why the judge could not be started.
   */
  async rule(theCase: Case, call: JudgeCall, notice?: (text: string) => void): Promise<Ruling> {
    let ruling: Ruling = { met: null, reason: 'It was not asked.' }
    for (const prompt of await briefsFor(theCase)) {
      ruling = await this.#ask(prompt, call, notice)
      if (!ruling.met) break
    }
    return ruling
  }

  async #ask(prompt: string, { signal, spend, account }: JudgeCall, notice?: (text: string) => void): Promise<Ruling> {
    signal.throwIfAborted()
    const child = this.#launcher.start(specOf(prompt), { spend, account, notice })
    const stop = () => child.stop()
    signal.addEventListener('abort', stop)
    const outcome = await child.outcome
    signal.removeEventListener('abort', stop)
    switch (outcome.kind) {
      case 'completed':
        return outcome.value as Ruling
      case 'failed':
        return { met: null, reason: outcome.reason }
      case 'outage':
        throw new WorkflowError(outcome.reason, 'PROVIDER_UNAVAILABLE')
      case 'fault':
        throw outcome.error
      case 'stopped':
        throw new WorkflowError('The judge was stopped.', 'CANCELLED')
    }
  }
}

function specOf(prompt: string): ChildSpec {
  const tools = [...READ_ONLY_TOOLS, 'bash']
  return { prompt, label: 'judge', schema: compileAnswerSchema(RULING), tools, readOnly: true }
}
