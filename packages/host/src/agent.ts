// `--agent`: a run's children are sessions of the user's own coding agent, and the host needs no model.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { AcpProvider } from '@rondo/subagent-acp'
import { oneLine } from '@rondo/workflow'
import { badInput } from './refusal.ts'
import type { ModelChoice, ModelFlags } from './models.ts'
import { ENGINES } from './plugins.ts'
import { configure, type Row } from './preset.ts'

const PLUGIN = '@rondo/subagent-acp'
/** The agent takes the usual route's name. A journal knows calls by their route, so a resume can then switch. */
const ROUTE = 'spawn'
/** Each is a process of several hundred MB, and they share one subscription's limits. */
const CONCURRENCY = 4

/** The value of `--agent` that goes back to Rondo's own agents. */
export const NO_AGENT = 'none'

export function chooseAgent(agent: string, { model, baseUrl, contextWindow }: ModelFlags): ModelChoice {
  if (baseUrl !== undefined || contextWindow) {
    throw badInput(
      "--base-url and --context-window do not go with --agent. Set its server in the agent's own settings.",
    )
  }
  const name = oneLine(agent, 60)
  return {
    label: model ? `${name} (${model})` : name,
    provider: 'agent',
    model: model ?? name,
    flags: { agent, model },
  }
}

/** Changes a preset's rows so that the agent starts every child. */
export function routeToAgent(rows: Row[], { agent, model }: ModelFlags): void {
  const enabled = rows.filter(row => row.disabled !== true)
  const configOf = (row: Row | undefined) => (row?.config ?? {}) as Record<string, unknown>
  // A row of the preset's own may say more, such as where the agent keeps its state.
  const own = enabled.find(row => row.name === PLUGIN)
  const config = { ...configOf(own), providerName: ROUTE, agent, model }
  for (const row of enabled) {
    if (row === own || configOf(row).providerName === ROUTE) rows.splice(rows.indexOf(row), 1)
    if (row.name === '@rondo/tool-ralph') configure(row, { over: { subagentProvider: ROUTE } })
    if (ENGINES.includes(row.name))
      configure(row, { under: { maxConcurrentAgents: CONCURRENCY }, over: { provider: ROUTE } })
  }
  rows.push({ id: 'agent-provider', name: PLUGIN, config })
}

/** @throws WorkflowError if the agent is missing, wants a login or lacks the model. */
export function checkAgent(ctx: Context, signal: AbortSignal): Promise<void> {
  return (ctx.subagents.getProvider(ROUTE) as AcpProvider).check(ctx.sandboxPolicy.resolve(), signal)
}
