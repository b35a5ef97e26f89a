import { randomUUID } from 'node:crypto'
import { Context, type Plugin } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { SessionId } from '@deepseek-ai/dsh-session'
import type { ModelScript } from './scripted-model/index.ts'
import { onTestFinished, vi } from 'vitest'
import { type EngineOptions, type MountedEngine, mountEngine } from './engines.ts'
import { startModel, type TestModel } from './model.ts'
import { scratch } from './scratch.ts'

/** dsh's plugins by their names without `@deepseek-ai/dsh-`, each with its config. */
type Rows = Record<string, object>

export interface LeanHostOptions extends EngineOptions {
  /** The model of the parent and of every child. */
  model: ModelScript
  /** That of a loop's judge, which agrees by default. */
  judge?: ModelScript
  adapter?: 'deepseek' | 'pi-ai'
  /** The parent's folder. A new empty one by default. */
  cwd?: string
  /** Where sessions are stored. Give the same folder to a second host to load them again. */
  sessions?: string
  /** More of dsh's plugins, or other config for the usual ones. */
  rows?: Rows
}

export interface LeanHost extends MountedEngine {
  ctx: Context
  cwd: string
  sessions: string
  model: TestModel
  parent: Agent
  createAgent: (cwd?: string) => Promise<Agent>
  /** Sends a person's message, by default to the parent, and waits until that agent is idle. */
  say: (text: string, agent?: Agent) => Promise<void>
}

export async function mountRows(ctx: Context, rows: Rows): Promise<void> {
  const fibers = []
  for (const [name, config] of Object.entries(rows)) {
    const module = (await import(`@deepseek-ai/dsh-${name}`)) as Plugin & { default?: Plugin }
    fibers.push(ctx.plugin(module.default ?? module, config))
  }
  // A row waits for the services of later ones, and each pass wakes at least one more.
  for (let pass = 0; pass < fibers.length; pass++) await Promise.all(fibers.map(fiber => fiber.await()))
}

/** dsh's real agent loop, tools, sandbox and session store with one of our engines. Only the model is scripted. */
export async function startLeanHost(options: LeanHostOptions): Promise<LeanHost> {
  const { adapter = 'deepseek', cwd = scratch(), sessions = scratch() } = options
  const model = await startModel(options.model, options.judge)
  vi.stubEnv('DSH_HOME', scratch()).stubEnv('RONDO_HOME', scratch()).stubEnv('SCRIPTED_API_KEY', 'scripted-secret')
  const ctx = new Context()
  onTestFinished(async () => {
    await ctx.fiber.dispose()
    vi.unstubAllEnvs()
  })

  const route = { apiKeyEnv: 'SCRIPTED_API_KEY', baseURL: model.url }
  const agentOptions =
    adapter === 'deepseek'
      ? { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
      : { provider: 'local', model: 'scripted' }
  const plain = `llm llm-retry session session-checkpoint-policy agent tools system-prompt subagent commands
    subprocess-local sandbox-local bash-sandbox shell-env tool-bash fs-sandbox fs-observation-policy tool-fs`
  await mountRows(ctx, {
    ...Object.fromEntries(plain.split(/\s+/).map(name => [name, {}])),
    [`llm-${adapter}`]:
      adapter === 'deepseek'
        ? route
        : { providers: { local: { ...route, api: 'openai-completions', models: [{ id: 'scripted' }] } } },
    'session-persistence-jsonl': { root: sessions },
    'agent-loop': { agents: [] },
    'subagent-spawn-in-process': { providerName: 'spawn' },
    'sandbox-policy': { mode: 'workspace-write', workspaceRoot: cwd },
    'tool-fs-search': { sampleOverCapGlobResults: false },
    ...options.rows,
  })

  const createAgent = async (folder = cwd) =>
    (await ctx.agents.create({ sessionId: SessionId(randomUUID()), meta: { cwd: folder }, agentOptions })).agent
  const parent = await createAgent()
  async function say(text: string, agent = parent): Promise<void> {
    agent.followup(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }))
    await agent.whenIdle()
  }
  return { ctx, cwd, sessions, model, parent, createAgent, say, ...(await mountEngine(ctx, parent, options)) }
}
