import { describeQuotaWait } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { RunView } from '../src/api.ts'
import { CallPanel } from './call-panel.tsx'
import { Changes } from './changes.tsx'
import { Commands, RunControls } from './controls.tsx'
import { compact, dateTime, dollars, duration, shortId, visible } from './format.ts'
import { Await, Facts, Notice, Trouble, useKeys, useTitle } from './parts.tsx'
import { Rounds } from './rounds.tsx'
import { type Go, hrefOf, type Route, type TabProps } from './route.ts'
import { now, report } from './source.ts'
import { Badge, wordFor } from './status.tsx'
import { awaitsReply, Messages, Questions, Unread } from './talk.tsx'
import { Log, Result, Script } from './texts.tsx'
import { Timeline } from './timeline.tsx'
import { Tokens } from './tokens.tsx'
import { Conversation } from './transcript.tsx'
import { useRun } from './use-data.ts'

interface Tab {
  name: string
  Content: (props: TabProps) => VNode
  when?: (view: RunView) => boolean
}

const scripted = (view: RunView) => view.conversation === undefined

const TABS: Tab[] = [
  { name: 'rounds', Content: Rounds, when: view => view.objective !== undefined },
  { name: 'timeline', Content: Timeline, when: scripted },
  { name: 'transcript', Content: Conversation, when: view => view.conversation === 'own' },
  { name: 'result', Content: Result },
  { name: 'changes', Content: Changes, when: view => view.branches > 0 },
  { name: 'tokens', Content: Tokens },
  { name: 'log', Content: Log },
  { name: 'script', Content: Script, when: scripted },
  { name: 'messages', Content: Messages, when: view => view.messages.length > 0 },
]

export function RunPage({ route, go }: { route: Route & { runId: string }; go: Go }): VNode {
  const loaded = useRun(route.runId)
  return (
    <main class="run column">
      {loaded.data && loaded.problem && <Trouble problem={loaded.problem} />}
      <Await loaded={loaded}>{view => <Run view={view} route={route} go={go} />}</Await>
    </main>
  )
}

function Run(props: TabProps): VNode {
  const { view, route, go } = props
  const tabs = TABS.filter(({ when }) => when?.(view) ?? true)
  const tab = tabs.find(({ name }) => name === route.tab) ?? tabs[0]
  const call = view.calls[route.call ?? -1]
  useTitle(`${view.questions.length > 0 ? 'Needs an answer' : wordFor(view.run.status)}: ${view.run.name}`)
  useKeys(Object.fromEntries(tabs.map(({ name }, n) => [n + 1, () => go({ tab: name, call: undefined }, 'push')])))
  return (
    <>
      <Heading view={view} />
      <nav class="tabs" aria-label="Parts of the run">
        {tabs.map(({ name }) => (
          <a
            key={name}
            href={hrefOf({ ...route, tab: name, call: undefined })}
            aria-current={name === tab?.name && 'page'}
          >
            {name}
          </a>
        ))}
      </nav>
      <div class="split">
        <div class="content column">{tab && <tab.Content {...props} />}</div>
        {call && <CallPanel {...props} call={call} />}
      </div>
    </>
  )
}

function Heading({ view }: { view: RunView }): VNode {
  const { run, live, failures, objective, halt } = view
  const link = (runId: string | undefined) =>
    runId && (report ? shortId(runId) : <a href={hrefOf({ runId })}>{shortId(runId)}</a>)
  const limit = run.budget === null ? '' : ` of ${compact(run.budget)}`
  const crashed = run.status === 'crashed' && 'Its process died before the run ended. Finished work is kept.'
  const wait = describeQuotaWait(live?.agents ?? [], now())
  const about = run.spend.estimatedTokens ? '~' : ''
  const estimate =
    run.spend.estimatedTokens &&
    `Tokens and costs here include an estimate: no count was reported for ${compact(run.spend.estimatedTokens)} tokens.`
  const notes = [
    run.damage,
    crashed,
    wait,
    estimate,
    ...(halt ? [!awaitsReply(view) && halt] : [run.errorCode !== 'ANSWER_NEEDED' && run.error, failures]),
  ].filter(note => typeof note === 'string')
  return (
    <header class="heading">
      <div class="title row">
        <h1 class="cut">{visible(run.name)}</h1>
        <span role="status">
          <Badge state={run.status} />
        </span>
        <span class="grow" />
        <RunControls view={view} />
      </div>
      <p class="muted description">{visible(objective ?? run.description)}</p>
      <Facts
        facts={{
          Started: dateTime(run.createdAt),
          Elapsed: duration((live ? now() : run.updatedAt) - run.createdAt),
          Tokens: <span title={run.spend.text}>{about + compact(run.spend.tokens) + limit}</span>,
          Cost: run.budgetUsd
            ? `${dollars(run.spend.costUsd) || '$0'} of ${dollars(run.budgetUsd)}`
            : dollars(run.spend.costUsd),
          Deadline: live && run.deadline ? dateTime(run.deadline) : undefined,
          Model: run.model && visible(run.model),
          Folder: run.cwd && <span title={run.cwd}>{visible(run.cwd)}</span>,
          Run: <span title={run.runId}>{shortId(run.runId)}</span>,
          Continues: link(run.parent),
          'Continued in': link(run.fork),
        }}
      />
      {notes.length > 0 && <Notice state={run.status}>{visible(notes.join('\n'))}</Notice>}
      {view.stale && <Notice state="partial">{visible(view.stale)}</Notice>}
      <Unread view={view} />
      <Questions view={view} />
      <Commands view={view} />
    </header>
  )
}
