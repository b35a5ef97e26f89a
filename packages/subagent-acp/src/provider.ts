import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { SandboxExecutionPolicy } from '@deepseek-ai/dsh-sandbox'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { SubagentResult, SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import {
  compileAnswerSchema,
  DEFAULT_CHILD_LIMITS,
  DEFAULT_WAIT_POLICY,
  linkOf,
  outOfAttempts,
  patienceFor,
} from '@rondo/children'
import type { ChildLink, ChildSpec, ExternalProvider } from '@rondo/children'
import { checkGrants } from '@rondo/sandbox'
import { describeThrown, environmentOf, type JsonObject, untraced, WorkflowError } from '@rondo/workflow'
import { restrictionOf, scopeOf } from './access.ts'
import { findAgent } from './agents.ts'
import { Conversation } from './conversation.ts'
import { Ending } from './failures.ts'
import type { Setup } from './launch.ts'
import { Sandboxes } from './sandboxes.ts'
import { missingModel } from './settings.ts'
import { UNOBSERVED } from './turn.ts'

export type Settings = Pick<Setup, 'stateFolders' | 'hosts' | 'startTimeoutMs'> & {
  providerName: string
  agent: string
  model?: string
}

/** Starts each child as a new process of one agent, with one session in it. */
export class AcpProvider implements ExternalProvider {
  readonly name: string
  readonly title: string
  readonly inheritsParentContext = false
  readonly capabilities = { outputSchema: true, depthLimit: false, toolFilter: false, persona: false }
  readonly ownModels = true
  readonly resumes = true
  readonly unmetered: boolean
  readonly #ctx: Context
  readonly #policies: Context['sandboxPolicy']
  readonly #setup: Setup

  constructor(ctx: Context, { providerName, agent: wanted, ...settings }: Settings) {
    const agent = findAgent(wanted)
    const environment = environmentOf(ctx)
    checkGrants({ hosts: settings.hosts }, { ...environment, source: 'the row subagent-acp' })
    this.#ctx = ctx
    this.name = providerName
    this.title = `The agent ${agent.name}`
    this.unmetered = agent.undercounts !== undefined
    this.#policies = untraced(ctx.sandboxPolicy)
    this.#setup = { ...settings, agent, environment, sandboxes: new Sandboxes(ctx), successes: 0 }
  }

  lacks(spec: ChildSpec): string | undefined {
    const { models, sandboxes } = this.#setup
    const restriction = restrictionOf(spec)
    if (restriction === 'other') return 'have its tools restricted, other than to reading'
    if (spec.provider && !spec.model) return 'choose a model provider without a model'
    try {
      if (restriction !== 'none') sandboxes.ofHost()
    } catch (error) {
      return `be kept from writing (${describeThrown(error)})`
    }
    return models && missingModel(models, spec)
  }

  /**
   * Starts the agent once under `policy`, and spends nothing.
   * @throws WorkflowError `AGENT_START` if it is missing, wants a login or lacks the model, saying what to do.
   */
  async check(policy: SandboxExecutionPolicy, signal: AbortSignal): Promise<void> {
    const link = plainLink({ prompt: '', label: 'check' })
    const task = { prompt: '', scope: scopeOf(link.spec, policy), link, signal }
    await new Conversation(this.#setup, task).rehearse().catch((cause: unknown) => {
      throw new WorkflowError(describeThrown(cause), signal.aborted ? 'CANCELLED' : 'AGENT_START', { cause })
    })
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- a refusal has to be a rejection
  async start(request: SubagentStartRequest): Promise<SubagentRun> {
    request.signal.throwIfAborted()
    const prompt = request.prompt.map(block =>
      block.type === 'text' ? block.text : refuse(`a prompt's ${block.type}`),
    )
    if (request.agentOptions?.maxTokens !== undefined) refuse('maxTokens')
    const link = linkOf(request) ?? plainLink(specOf(request))
    const { session } = request.parent
    // The session in the request names the child's folder, and the stored one the run's.
    const origin = this.#policies.resolve({ session: this.#ctx.get('sessions')?.get(session.id) ?? session })
    const policy = this.#policies.resolve({ session })
    // The policy has followed links, and an agent can have made one of its worktree's folder.
    const workspaceRoot = session.header.cwd ?? policy.workspaceRoot
    const scope = scopeOf(link.spec, { ...policy, workspaceRoot }, origin.workspaceRoot)
    const disposal = new AbortController()
    const signal = AbortSignal.any([request.signal, disposal.signal])
    const { name, undercounts, canLoseShell, reportsTools } = this.#setup.agent
    if (undercounts) link.notice(`${name} ${undercounts}, so the counts of tokens are too low`)
    if (scope.access === 'look' && !canLoseShell) {
      link.notice(
        `${name} cannot be made to go without its shell. It runs read-only, and is refused what it asks to run`,
      )
    }

    const result = new Conversation(this.#setup, { prompt: prompt.join('\n\n'), scope, link, signal }).run().then(
      (ended): SubagentResult => {
        // This tells stall detection that a child of which it heard nothing else used no tool.
        if (reportsTools) link.used({ tool: 'answer', kind: 'bookkeeping', text: '' })
        return ended
      },
      (error: unknown): SubagentResult => {
        if (signal.aborted) return { stopReason: 'aborted', output: [] }
        if (error instanceof Ending) link.end(error.outcome)
        return { stopReason: 'error', output: [], diagnostic: describeThrown(error) }
      },
    )
    async function dispose(): Promise<void> {
      disposal.abort()
      await result
    }
    return { id: randomUUID() as SessionId, localAgent: undefined, result, dispose }
  }
}

function refuse(what: string): never {
  throw new WorkflowError(`An agent cannot be given ${what} through this provider.`, 'UNSUPPORTED_OPTION')
}

function specOf({ label = '', agentOptions, outputSchema }: SubagentStartRequest): ChildSpec {
  const schema = outputSchema && compileAnswerSchema(outputSchema as unknown as JsonObject)
  return { prompt: '', label, provider: agentOptions?.provider, model: agentOptions?.model, schema }
}

/** For a request that did not come from a workflow, whose caller hears only the result. */
function plainLink(spec: ChildSpec): ChildLink {
  const check = (answer: unknown) => spec.schema?.check(answer)
  const patience = () => patienceFor(Infinity, DEFAULT_WAIT_POLICY)
  let attempts = 0
  const reject = (violation: string) => outOfAttempts(++attempts, violation)
  const unrecorded = { save: () => Promise.resolve(), startsAfresh: () => undefined, end: () => undefined }
  return { ...UNOBSERVED, ...unrecorded, spec, limits: DEFAULT_CHILD_LIMITS, check, reject, patience }
}
