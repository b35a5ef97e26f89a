import { digits } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { CallRow, RunRow } from '../src/api.ts'

export type State = RunRow['status'] | CallRow['state'] | 'queued' | 'waiting'

const TICK = 'M3 8.5l3.2 3.2L13 4.8'
const CROSS = 'M4 4l8 8M12 4l-8 8'
const PAUSE = 'M5.5 3.5v9M10.5 3.5v9'
const CLOCK = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5'

/** Each state has a shape and a word of its own, so that its colour is never all there is to go by. */
const LOOKS: Record<State, [word: string, tone: string, path: string]> = {
  running: ['Running', 'busy', 'M8 2.5A5.5 5.5 0 1 1 2.5 8'],
  queued: ['Queued', 'quiet', CLOCK],
  waiting: ['Waiting', 'warn', CLOCK],
  done: ['Done', 'good', TICK],
  completed: ['Completed', 'good', TICK],
  reused: ['Reused', 'reuse', 'M6 2.5L3 5.5l3 3M3 5.5h6a4 4 0 0 1 0 8H6'],
  failed: ['Failed', 'bad', CROSS],
  error: ['Error', 'bad', CROSS],
  crashed: ['Crashed', 'bad', 'M9 2L4 9h4l-1 5 5-7H8z'],
  partial: ['Partial', 'warn', 'M8 2.2l6.2 11H1.8zM8 6.8v2.4M8 11.2v.1'],
  stopped: ['Stopped', 'warn', PAUSE],
  interrupted: ['Interrupted', 'warn', PAUSE],
  cancelled: ['Cancelled', 'quiet', 'M4 4h8v8H4z'],
}

export const wordFor = (state: State): string => LOOKS[state][0]
export const toneOf = (state: State): string => LOOKS[state][1]

export function Icon({ state, label = wordFor(state) }: { state: State; label?: string }): VNode {
  return (
    <svg class={`icon ${toneOf(state)}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={LOOKS[state][2]} />
    </svg>
  )
}

export function Badge({ state, word = wordFor(state) }: { state: State; word?: string }): VNode {
  return (
    <span class={`badge ${toneOf(state)}`}>
      <Icon state={state} label="" />
      {word}
    </span>
  )
}

export type Tally = Partial<Record<State, number>>

/** In the order that they are shown. */
export const CALL_STATES = ['running', 'done', 'reused', 'failed', 'interrupted'] as const

export function Counts({ tally }: { tally: Tally }): VNode {
  return (
    <span class="counts">
      {CALL_STATES.filter(state => tally[state]).map(state => (
        <span key={state} class="row" title={wordFor(state)}>
          <Icon state={state} />
          {digits(tally[state] ?? 0)}
        </span>
      ))}
    </span>
  )
}
