import { digits } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import { useLayoutEffect, useMemo, useState } from 'preact/hooks'
import { Empty, Search, useKeys } from './parts.tsx'
import type { TabProps } from './route.ts'
import { now } from './source.ts'
import { CALL_STATES, Icon, wordFor } from './status.tsx'
import { agentOf, CallCells, PhaseCells, Ruler } from './timeline-cells.tsx'
import { axisOf, isPhase, keyOf, type Line, linesOf, tallyOf } from './timeline-model.ts'
import { ROW_PX, useWindow } from './use-window.ts'

export function Timeline(props: TabProps): VNode {
  const { view, route, go } = props
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set())
  /** The key of the line that the keyboard is on. */
  const [cursor, setCursor] = useState<string>()
  const changing = view.live ? view : view.calls
  const lines = useMemo(() => linesOf(view, route, folded), [changing, route.show, route.find, folded])
  const [at, axis] = useMemo(() => [now(), axisOf(view.calls, now())] as const, [changing])
  const position = useMemo(() => lines.findIndex(line => keyOf(line) === cursor), [lines, cursor])
  const { ref, first, end, page, reveal } = useWindow(lines)
  const current = lines[position]

  // The selection can also come from a link, or from the browser's Back.
  useLayoutEffect(() => {
    const selected = lines.findIndex(line => !isPhase(line) && line.index === route.call)
    if (selected >= 0) moveTo(selected)
    else if (cursor && route.call === undefined) ref.current?.focus()
  }, [route.call])

  function moveTo(wanted: number): void {
    const next = Math.max(0, Math.min(lines.length - 1, wanted))
    const line = lines[next]
    if (!line) return
    setCursor(keyOf(line))
    reveal(next)
    if (route.call !== undefined && !isPhase(line) && line.index !== route.call) go({ call: line.index })
  }
  function fold(title: string, shut: boolean): void {
    setFolded(new Set(shut ? [...folded, title] : [...folded].filter(other => other !== title)))
  }
  function open(line: Line): void {
    setCursor(keyOf(line))
    if (isPhase(line)) fold(line.title, !line.folded)
    else go({ call: line.index }, route.call === undefined ? 'push' : 'replace')
  }
  const step = (by: number) => () => {
    ref.current?.focus()
    moveTo(position + by)
  }
  function press(event: KeyboardEvent): void {
    const phase = current && isPhase(current) ? current : undefined
    const heading = lines.slice(0, position + 1).findLastIndex(isPhase)
    const action = {
      ArrowDown: step(1),
      ArrowUp: step(-1),
      PageDown: step(page),
      PageUp: step(-page),
      Home: step(-Infinity),
      End: step(Infinity),
      ArrowLeft: () => (phase ? fold(phase.title, true) : heading >= 0 && moveTo(heading)),
      ArrowRight: () => phase && fold(phase.title, false),
      Enter: () => current && open(current),
    }[event.key === ' ' ? 'Enter' : event.key]
    if (!action || event.altKey || event.metaKey) return
    event.preventDefault()
    action()
  }
  useKeys({ j: step(1), k: step(-1), f: () => go({ show: route.show === 'failed' ? undefined : 'failed' }) })

  return (
    <div class="timeline column">
      <div class="toolbar row">
        <Filters {...props} />
        <Search
          label="Search calls"
          value={route.find}
          onInput={find => go({ find })}
          onLeave={step(position < 0 ? 1 : 0)}
        />
      </div>
      {lines.length > 0 ? <Ruler axis={axis} /> : <NoLines {...props} />}
      <div
        ref={ref}
        class="lines"
        role="tree"
        aria-label="Calls by phase"
        aria-activedescendant={position >= first && position < end ? cursor : undefined}
        tabIndex={0}
        onKeyDown={press}
      >
        <div role="none" style={{ height: `${lines.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
          {lines.slice(first, end).map(line => (
            <div
              key={keyOf(line)}
              id={keyOf(line)}
              class={`line ${isPhase(line) ? 'phase' : 'call'} ${line === current ? 'cursor' : ''}`}
              role="treeitem"
              aria-level={!isPhase(line) && lines[0] && isPhase(lines[0]) ? 2 : 1}
              aria-expanded={isPhase(line) ? !line.folded : undefined}
              aria-selected={!isPhase(line) && line.index === route.call}
              onClick={() => open(line)}
            >
              {isPhase(line) ? (
                <PhaseCells phase={line} live={view.live} />
              ) : (
                <CallCells call={line} agent={agentOf(view, line)} axis={axis} now={at} />
              )}
            </div>
          ))}
        </div>
      </div>
    </div>
  )
}

function Filters({ view: { calls, live }, route, go }: TabProps): VNode {
  const tally = useMemo(() => tallyOf(calls), [calls])
  return (
    <div class="filters row" role="group" aria-label="Show only">
      <button class="row" aria-pressed={!route.show} onClick={() => go({ show: undefined })}>
        All <b>{digits(calls.length)}</b>
      </button>
      {CALL_STATES.filter(state => tally[state] || state === route.show).map(state => (
        <button
          key={state}
          class="row"
          aria-pressed={route.show === state}
          onClick={() => go({ show: route.show === state ? undefined : state })}
        >
          <Icon state={state} label="" /> {wordFor(state)} <b>{digits(tally[state] ?? 0)}</b>
        </button>
      ))}
      {!!live?.queued && (
        <span class="muted row">
          <Icon state="queued" label="" /> Queued <b>{digits(live.queued)}</b>
        </span>
      )}
    </div>
  )
}

function NoLines({ view: { calls, live }, route }: TabProps): VNode {
  if (calls.length === 0) return <Empty title={live ? 'No call has begun yet' : 'This run made no calls'} />
  return <Empty title={route.show === 'failed' && !route.find ? 'No call has failed' : 'No call matches'} />
}
