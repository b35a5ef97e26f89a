import type { Context } from '@deepseek-ai/cordis'
import { observeAgents, watchCommands } from '@rondo/dsh-host/standalone'
import type {} from '@rondo/goal-round-driver'
import { describeRound } from '@rondo/loops'
import type { RunProgress, Usage, WorkflowMeta } from '@rondo/workflow'
import { boardOf } from './progress/board.ts'
import { display, LIVE } from './progress/display.ts'
import { describeSpend, Narrator } from './progress/narrator.ts'

/** `1.5 s, 2,300 tokens`. */
export function describeCost(since: number, usage: Usage): string {
  return describeSpend(performance.now() - since, usage)
}

/** Shows every run and goal in the host while it goes on: its log, and what it is doing now. */
export function showProgress(ctx: Context): void {
  const narrator = narrate(ctx, new Narrator(LIVE))
  const commands = watchCommands(ctx)
  const shown = new Map<string, () => void>()
  function show(id: string, meta: Pick<WorkflowMeta, 'name' | 'phases'>, read: () => RunProgress | undefined): void {
    const startedAt = Date.now()
    const source = () => boardOf(meta, startedAt, read(), commands())
    if (!shown.has(id)) shown.set(id, display(source))
  }
  function hide(id: string): void {
    narrator.settle()
    shown.get(id)?.()
    shown.delete(id)
  }

  ctx.on('workflow/start', ({ id, meta }) => show(id, meta, () => ctx.get('workflowEngine')?.progress?.(id)))
  ctx.on('workflow/end', ({ id }) => hide(id))
  ctx.on('goal/changed', ({ agent }) => show(agent.id, { name: 'goal' }, () => ctx.get('goalRounds')?.progress(agent)))
  ctx.on('goal-rounds/end', agent => hide(agent.id))
}

/** Writes a line for each phase, log message, child and round in the host. A chat, which has a prompt, shows no more. */
export function narrate(ctx: Context, narrator = new Narrator(false)): Narrator {
  const running = new Map<string, { since: number; tools: Set<string> }>()
  observeAgents(ctx, (id, activity) => {
    if (activity.kind === 'tool') running.get(id)?.tools.add(activity.name)
  })
  ctx.on('loop/notice', (_agent, text) => narrator.say({ kind: 'notice', text }))
  ctx.on('loop/round', (_agent, round) => narrator.write(describeRound(round).join('\n')))
  ctx.on('workflow/phase', (_run, text) => narrator.say({ kind: 'phase', text }))
  ctx.on('workflow/log', (_run, text, source) => narrator.say({ kind: source === 'engine' ? 'notice' : 'log', text }))
  ctx.on('workflow/agent-start', (_run, { childId, label }) => {
    running.set(childId, { since: performance.now(), tools: new Set() })
    narrator.started(label)
  })
  ctx.on('workflow/agent-end', (_run, end) => {
    const { since = performance.now(), tools = [] } = running.get(end.childId) ?? {}
    running.delete(end.childId)
    narrator.ended({ ...end, ms: performance.now() - since, tools: [...tools] })
  })
  return narrator
}
