import {
  clockTime,
  compact,
  describeDollars,
  describeQuotaWait,
  digits,
  duration,
  oneLine,
  type RunProgress,
  totalTokens,
  type Usage,
  type WorkflowMeta,
} from '@rondo/workflow'
import type { Span } from '../terminal.ts'

/** A shorter silence is just an agent at work. Ranking by it would shuffle the rows in every frame. */
const NOTABLE_SILENCE_MS = 5000

/** A run or a goal at one moment, as the terminal shows it. */
export interface Board extends RunProgress {
  name: string
  /** The titles of the phases that it has declared. */
  phases: string[]
  startedAt: number
}

export type RunningAgent = RunProgress['running'][number]

/** Undefined while there is no progress to show. */
export function boardOf(
  { name, phases = [] }: Pick<WorkflowMeta, 'name' | 'phases'>,
  startedAt: number,
  progress: RunProgress | undefined,
): Board | undefined {
  return progress && { ...progress, name, phases: phases.map(({ title }) => title), startedAt }
}

/** In whole seconds, as a clock that ticks shows it. */
export const since = (time: number, now: number): string => duration(Math.floor((now - time) / 1000) * 1000)

/** With a tilde if any are an estimate. */
export const tokensOf = (usage: Usage): string => (usage.estimatedTokens ? '~' : '') + compact(totalTokens(usage))

/** Time, tokens and, where it is known, cost. */
export function spending({ startedAt, usage }: Board, now: number): string[] {
  const cost = usage.costUsd === undefined ? [] : [describeDollars(usage.costUsd)]
  return [since(startedAt, now), `${tokensOf(usage)} tokens`, ...cost]
}

/** The counts that are not 0. Failures come first, where a narrow terminal does not cut them off. */
export function counts({ failed, done, reused, running, queued }: Board): { n: number; span: Span }[] {
  const all = [
    [failed, 'failed', 'red'],
    [done, 'done', 'green'],
    [reused, 'reused', 'blue'],
    [running.length, 'running', 'cyan'],
    [queued, 'queued', 'dim'],
  ] as const
  return all.flatMap(([n, state, style]) => (n > 0 ? { n, span: [`${digits(n)} ${state}`, style] as const } : []))
}

/** The tool that it is in, or else what it waits for. Nothing is known of an agent in another program. */
export function doing({ tool, waiting, waitsUntil, fallback, activeAt }: RunningAgent): string {
  if (tool !== undefined) return oneLine(tool, 40)
  if (waitsUntil) return `until ${clockTime(waitsUntil)}`
  if (waiting) return 'held back'
  if (fallback) return 'on fallback'
  return activeAt === undefined ? 'working' : 'thinking'
}

/** The longest silent first, and then the oldest. */
export function bySilence(agents: RunningAgent[], now: number): RunningAgent[] {
  const silence = ({ activeAt = now }: RunningAgent) => Math.max(now - activeAt, NOTABLE_SILENCE_MS)
  return agents.toSorted((a, b) => silence(b) - silence(a) || a.seq - b.seq)
}

/** The whole board in one line, for a log. */
export function statusLine(board: Board, now: number): string {
  const [quietest] = bySilence(board.running, now)
  const [command] = board.commands ?? []
  const facts = [
    spending(board, now).join(', '),
    counts(board)
      .map(({ span }) => span[0])
      .join(', '),
    describeQuotaWait(board.running, now),
    quietest?.activeAt &&
      !quietest.waitsUntil &&
      `${oneLine(quietest.label, 60)} (${doing(quietest)}) silent for ${since(quietest.activeAt, now)}`,
    command && `${oneLine(command.label, 60)} running for ${since(command.startedAt, now)}`,
  ]
  const where = [board.name, board.phase].flatMap(text => (text ? oneLine(text, 60) : [])).join(', ')
  return `… ${where}: ${facts.filter(Boolean).join('; ')}`
}
