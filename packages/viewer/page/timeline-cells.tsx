import { describeWait } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { CallRow, LiveAgent, RunView } from '../src/api.ts'
import { compact, duration, percent, phaseName, visible } from './format.ts'
import { Counts, Icon, type State, toneOf } from './status.tsx'
import { type Axis, type PhaseLine, spanOf, ticksOf } from './timeline-model.ts'

/** An agent that has done nothing for this long may be stuck, so the silence is shown. */
const QUIET_MS = 10_000
/** Every call waits for a moment. */
export const SHOWN_WAIT_MS = 250

export const agentOf = ({ live }: RunView, { index }: CallRow): LiveAgent | undefined =>
  live?.agents.find(({ call }) => call === index)

export const stateOf = (call: CallRow, agent: LiveAgent | undefined): State => (agent?.waiting ? 'waiting' : call.state)

export function activityOf({ waiting, waitsUntil, tool, activeAt }: LiveAgent, now: number): string {
  if (waitsUntil) return `waiting for a quota ${describeWait(waitsUntil, now)}`
  if (waiting) return 'waiting for the provider'
  const quiet = now - (activeAt ?? now)
  if (tool) return quiet < QUIET_MS ? `in ${tool}` : `in ${tool} for ${duration(quiet)}`
  return quiet < QUIET_MS ? 'thinking' : `silent for ${duration(quiet)}`
}

export function Ruler({ axis }: { axis: Axis }): VNode {
  return (
    <div class="line ruler" aria-hidden="true">
      <span class="label row">
        Call
        <span class="legend row">
          <i class="wait" /> queued
        </span>
      </span>
      <span class="track row">
        {ticksOf(axis, 5).map(ms => (
          <span key={ms} class="tick" style={{ left: percent(ms, axis.length) }}>
            {duration(ms)}
          </span>
        ))}
        <Pauses axis={axis} />
      </span>
      <span class="number">Time</span>
      <span class="number">Tokens</span>
    </div>
  )
}

function Pauses({ axis }: { axis: Axis }): VNode {
  return (
    <>
      {axis.pauses.map(({ place, ms }) => (
        <i
          key={place}
          class="pause"
          title={`Nothing ran for ${duration(ms)}`}
          style={{ left: percent(place, axis.length) }}
        />
      ))}
    </>
  )
}

export function PhaseCells({ phase, live }: { phase: PhaseLine; live: RunView['live'] }): VNode {
  const begun = Object.keys(phase.tally).length > 0
  return (
    <>
      <span class="label row">
        <i class="chevron" />
        <span class="cut">{visible(phaseName(phase.title))}</span>
        <Counts tally={phase.tally} />
        {!begun && <span class="note cut">{live ? 'no calls yet' : 'no calls'}</span>}
      </span>
      <span class="number muted">{phase.tokens > 0 && compact(phase.tokens)}</span>
    </>
  )
}

interface CallCellsProps {
  call: CallRow
  agent: LiveAgent | undefined
  axis: Axis
  now: number
}

export function CallCells({ call, agent, axis, now }: CallCellsProps): VNode {
  const state = stateOf(call, agent)
  const span = spanOf(call, now)
  const note = agent ? activityOf(agent, now) : call.reason
  const fallbacks = call.fallbacks ?? agent?.fallback
  const { tokens } = call
  const between = (from: number, to: number) => ({
    left: percent(axis.place(from), axis.length),
    width: percent(to - from, axis.length),
  })
  return (
    <>
      <span class="label row" title={[call.label, note].filter(Boolean).join('\n')}>
        <Icon state={state} />
        {call.hook !== 'agent' && <span class="tag">{call.hook}</span>}
        <span class="cut">{visible(call.label)}</span>
        {fallbacks && (
          <span class="tag" title={visible(fallbacks)}>
            fallback
          </span>
        )}
        {note && <span class={`note cut ${toneOf(state)}`}>{visible(note)}</span>}
      </span>
      <span class="track row">
        {span && span[1] - span[0] >= SHOWN_WAIT_MS && <i class="wait" style={between(span[0], span[1])} />}
        {span && <i class={`bar ${toneOf(state)}`} style={between(span[1], span[2])} />}
        {call.state === 'reused' && <span class="note cut reuse">reused</span>}
        <Pauses axis={axis} />
      </span>
      <span class="number muted">{timeOf(call, now)}</span>
      <span class="number muted">{tokens > 0 && compact(tokens)}</span>
    </>
  )
}

/** How long it has worked. Empty if that is not known. */
export function timeOf({ state, startedAt, endedAt }: CallRow, now: number): string {
  const end = state === 'running' ? now : endedAt
  return startedAt === undefined || end === undefined ? '' : duration(end - startedAt)
}
