import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { Context, type Plugin } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Subagents from '@deepseek-ai/dsh-subagent'
import { type ChildBehaviour, MemoryChildren } from '../../packages/testkit/src/memory-provider.ts'
import type { WorkflowRun } from '../../packages/workflow/src/index.ts'
import type { Sample } from './measure.ts'

/** Long enough for an engine to finish whatever it prepares in the background. */
export const PAUSE_MS = 300

export interface Host {
  ctx: Context
  children: Pick<MemoryChildren, 'started' | 'live'>
  start: (script: string, args?: unknown) => WorkflowRun
  run: (script: string, args?: unknown) => Promise<unknown>
}

/** Gives a host that has run one script, over in-memory children that answer at once. */
export type WarmHost = (behaviour?: ChildBehaviour, config?: object) => Promise<Host>

/** Gives one sample, or one for each of its runs. */
export type Workload = (warmHost: WarmHost) => Promise<Sample[]>

/** @param journal the folder to keep journals in, if any are kept. */
export const hostsOf =
  (engine: Plugin, journal: string | undefined): WarmHost =>
  async (behaviour = {}, config = {}) => {
    const ctx = new Context()
    await ctx.plugin(Subagents)
    const children = new MemoryChildren({ ...behaviour, forget: true })
    ctx.subagents.registerProvider(children.provider('spawn'))
    if (journal) {
      const { default: Journal } = await import('../../packages/runs/src/journal/plugin.ts')
      await ctx.plugin(Journal, { root: journal })
    }
    await ctx.plugin(engine, { maxConcurrentAgents: 16, maxTotalAgents: 5000, ...config })
    const parent = { id: 'parent', options: {} } as Agent
    const start: Host['start'] = (script, args) =>
      ctx.workflowEngine.start({ meta: { name: 'bench', description: 'A workload' }, script, args, parent })
    const run: Host['run'] = async (script, args) => {
      const started = start(script, args)
      const { stopReason, error, value } = await started.result
      await started.dispose()
      assert.equal(stopReason, 'completed', error)
      return value
    }
    await run('')
    await sleep(PAUSE_MS)
    return { ctx, children, start, run }
  }
