import { count } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { RunRow } from '../src/api.ts'
import { compact, dateTime, dollars, duration, shortId, visible } from './format.ts'
import { Empty, Search, Trouble, useKeys, useTitle } from './parts.tsx'
import { type Go, hrefOf, type Route } from './route.ts'
import { now } from './source.ts'
import { Badge, Counts } from './status.tsx'
import { useData } from './use-data.ts'

const PAGE = 100

export function RunList({ route, go }: { route: Route; go: Go }): VNode {
  const { data: runs, problem } = useData<RunRow[]>('runs', 'live')
  const [limit, setLimit] = useState(PAGE)
  const body = useRef<HTMLTableSectionElement>(null)
  const step = (by: number) => () => {
    const links = [...(body.current?.querySelectorAll('a') ?? [])]
    links[Math.max(0, links.findIndex(link => link === document.activeElement) + by)]?.focus()
  }
  useKeys({ j: step(1), ArrowDown: step(1), k: step(-1), ArrowUp: step(-1) })
  useTitle('Runs')

  const sought = route.find?.toLowerCase() ?? ''
  const found = (runs ?? []).filter(run =>
    [run.name, run.description, run.runId, run.status, run.kind, run.cwd].join('\n').toLowerCase().includes(sought),
  )
  return (
    <main class="runs">
      <header class="row">
        <h1 class="grow">Runs</h1>
        {!!runs?.length && (
          <Search label="Search runs" value={route.find} onInput={find => go({ find })} onLeave={step(1)} />
        )}
      </header>
      {problem && <Trouble problem={problem} />}
      {runs?.length === 0 && (
        <Empty title="No runs yet">
          Start one with <code>rondo run</code>, <code>rondo ralph</code> or <code>rondo goal</code>, and it appears
          here.
        </Empty>
      )}
      {!!runs?.length && found.length === 0 && <Empty title="No run matches" />}
      {found.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Status</th>
              <th>Run</th>
              <th class="wide">Agents</th>
              <th class="number">Tokens</th>
              <th class="number wide">Started</th>
            </tr>
          </thead>
          <tbody ref={body}>
            {found.slice(0, limit).map(run => (
              <Row key={run.runId} run={run} />
            ))}
          </tbody>
        </table>
      )}
      {found.length > limit && (
        <button onClick={() => setLimit(limit + PAGE)}>Show more of {count(found.length - limit, 'older run')}</button>
      )}
    </main>
  )
}

function Row({ run }: { run: RunRow }): VNode {
  return (
    <tr>
      <td>
        <Badge state={run.status} />
        {run.questions && !run.fork && (
          <div>
            <Badge state="waiting" word="Needs an answer" />
          </div>
        )}
      </td>
      <td class="name">
        <div class="cut">
          <a href={hrefOf({ runId: run.runId })}>{visible(run.name)}</a> <code class="muted">{shortId(run.runId)}</code>
          {run.fork && <span class="muted"> continued in {shortId(run.fork)}</span>}
        </div>
        <div class="muted cut">{visible(run.description)}</div>
        {run.error && <div class="muted cut">{visible(run.error)}</div>}
      </td>
      <td class="wide">
        <Counts tally={run.agents} />
      </td>
      <td class="number" title={run.spend.text}>
        {(run.spend.estimatedTokens ? '~' : '') + compact(run.spend.tokens)}
        <div class="muted">{dollars(run.spend.costUsd)}</div>
      </td>
      <td class="number wide">
        {dateTime(run.createdAt)}
        <div class="muted">{duration((run.status === 'running' ? now() : run.updatedAt) - run.createdAt)}</div>
      </td>
    </tr>
  )
}
