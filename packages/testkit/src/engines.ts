import type { Context, Fiber } from '@deepseek-ai/cordis'
import NodePtcRuntime from '@rondo/ptc-runtime-node'
import type { WorkflowEvents, WorkflowResult, WorkflowRun, WorkflowStartRequest } from '@rondo/workflow'
import Journal from '@rondo/runs/journal/plugin'
import PtcEngine from '@rondo/workflow-ptc'
import type { EngineConfig } from '@rondo/workflow-runtime'
import WorkerThreadEngine from '@rondo/workflow-worker-thread'
import { onTestFinished } from 'vitest'

export const ENGINES = ['worker-thread', 'ptc'] as const
export const META = { name: 'case', description: 'A test' }

const EVENTS = ['start', 'phase', 'log', 'agent-start', 'agent-end', 'end'] as const
type EventType = (typeof EVENTS)[number]
type Payload<T extends EventType> = Parameters<WorkflowEvents[`workflow/${T}`]>[1]

export interface EngineOptions {
  engine?: (typeof ENGINES)[number]
  config?: Partial<EngineConfig>
  /** Mounts the journal, keeping runs in this folder. */
  journal?: string
  /** For the process engine's runtime. */
  ptc?: Partial<ConstructorParameters<typeof NodePtcRuntime>[1]>
}

export interface MountedEngine {
  fiber: Fiber
  /** Every workflow event so far. */
  events: { type: EventType; info: { id: string }; data: unknown }[]
  /** The payloads of the events of one type. */
  seen: <T extends EventType>(type: T) => Payload<T>[]
  /** The run is disposed of when the test ends. */
  start: (script: string, request?: Partial<WorkflowStartRequest>) => WorkflowRun
  run: (script: string, request?: Partial<WorkflowStartRequest>) => Promise<WorkflowResult>
}

/** Mounts an engine, by default the worker thread's. For the process engine, `ctx` must have a sandbox and a policy. */
export async function mountEngine(
  ctx: Context,
  parent: WorkflowStartRequest['parent'],
  { engine = 'worker-thread', config = {}, ptc = {}, journal }: EngineOptions,
): Promise<MountedEngine> {
  if (journal) await ctx.plugin(Journal, { root: journal })
  if (engine === 'ptc') await ctx.plugin(NodePtcRuntime, ptc)
  const fiber = await (engine === 'ptc' ? ctx.plugin(PtcEngine, config) : ctx.plugin(WorkerThreadEngine, config))
  const events: MountedEngine['events'] = []
  for (const type of EVENTS) {
    ctx.on(`workflow/${type}`, (info: { id: string }, data?: unknown) => void events.push({ type, info, data }))
  }
  const runs: WorkflowRun[] = []
  onTestFinished(async () => {
    await Promise.all(runs.map(run => run.dispose()))
  })
  const start: MountedEngine['start'] = (script, request) => {
    const run = ctx.workflowEngine.start({ meta: META, script, parent, ...request })
    runs.push(run)
    return run
  }
  return {
    fiber,
    events,
    seen: <T extends EventType>(type: T) =>
      events.filter(event => event.type === type).map(({ data }) => data as Payload<T>),
    start,
    async run(script, request) {
      const run = start(script, request)
      return run.result.finally(() => run.dispose())
    },
  }
}
