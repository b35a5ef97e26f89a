import { count } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { CallRow, CallView } from '../src/api.ts'
import { Diff } from './changes.tsx'
import { StopAgent } from './controls.tsx'
import { duration, textOf, timeOfDay, visible } from './format.ts'
import { Await, Facts, Notice, Scroller, Text, TextSection, useKeys } from './parts.tsx'
import { hrefOf, type TabProps } from './route.ts'
import { now, report } from './source.ts'
import { Badge } from './status.tsx'
import { activityOf, agentOf, SHOWN_WAIT_MS, stateOf, timeOf } from './timeline-cells.tsx'
import { CallTranscript } from './transcript.tsx'
import { useCall } from './use-data.ts'

type Props = TabProps & { call: CallRow }

export function CallPanel(props: Props): VNode {
  const { view, route, go, call } = props
  const loaded = useCall(view, 'call', call)
  const agent = agentOf(view, call)
  const branch = loaded.data?.branch
  const panes = ['overview', call.hook === 'agent' && 'transcript', branch !== undefined && 'changes'].filter(
    name => name !== false,
  )
  const pane = panes.find(name => name === route.pane) ?? 'overview'
  const close = () => go({ call: undefined, pane: undefined })
  useKeys({ Escape: close })

  const closer = useRef<HTMLButtonElement>(null)
  // In a narrow window the panel takes the place of the list, which had the focus.
  useLayoutEffect(() => {
    if (!document.activeElement?.checkVisibility({ visibilityProperty: true })) closer.current?.focus()
  }, [])

  return (
    <aside class="panel column" aria-label="The selected call">
      <header class="row">
        <h2 class="grow">{visible(call.label)}</h2>
        <button ref={closer} class="plain" aria-label="Close" onClick={close}>
          ✕
        </button>
      </header>
      <div class="standing row">
        <Badge state={stateOf(call, agent)} />
        <span class="muted grow">{agent && visible(activityOf(agent, now()))}</span>
        {agent && !report && <StopAgent key={call.index} runId={view.run.runId} seq={agent.seq} call={call} />}
      </div>
      <nav class="tabs" aria-label="Parts of the call">
        {panes.map(name => (
          <a key={name} href={hrefOf({ ...route, pane: name })} aria-current={name === pane && 'page'}>
            {name}
          </a>
        ))}
      </nav>
      {pane === 'transcript' ? (
        <CallTranscript key={call.index} view={view} call={call} />
      ) : (
        <Scroller key={`${pane} ${call.index}`} label={`The call's ${pane}`}>
          {pane === 'changes' && branch !== undefined ? (
            <Diff view={view} index={branch} />
          ) : (
            <Await loaded={loaded}>{details => <Overview call={call} details={details} />}</Await>
          )}
        </Scroller>
      )}
    </aside>
  )
}

function Overview({ call, details }: { call: CallRow; details: CallView }): VNode {
  const { prompt, model, result, spend, rejected = [] } = details
  const { startedAt, askedAt, phase } = call
  const wait = startedAt && askedAt ? startedAt - askedAt : 0
  return (
    <>
      {call.state === 'interrupted' && (
        <Notice state="interrupted">
          It was cut short and may have done part of its work. A resume{' '}
          {call.hook === 'agent' ? 'goes on from its last step' : 'starts it again'}.
        </Notice>
      )}
      {rejected.length > 0 && <Notice state="partial">{count(rejected.length, 'answer')} rejected.</Notice>}
      {call.state === 'reused' && <Notice state="reused">An earlier run did this work, and paid for it.</Notice>}
      {result && 'failure' in result && <Failure code={result.failure.code} text={result.failure.reason} />}
      {result && 'error' in result && <Failure code={result.error.code} text={result.error.message} />}
      <Facts
        facts={{
          Phase: phase && visible(phase),
          Started: startedAt && timeOfDay(startedAt),
          Queued: wait >= SHOWN_WAIT_MS && duration(wait),
          Time: timeOf(call, now()),
          Model: model && visible(model),
          Spent: spend.tokens > 0 && spend.text,
        }}
      />
      <TextSection
        title={call.hook === 'exec' || call.hook === 'merge' ? 'Command' : call.hook === 'ask' ? 'Question' : 'Prompt'}
        text={prompt}
      />
      {rejected.map(({ by, reason }, n) => (
        <TextSection key={n} title={`Answer ${n + 1}, rejected by its ${by}`} text={reason} />
      ))}
      {result && 'value' in result && call.hook === 'exec' && <CommandResult {...(result.value as Executed)} />}
      {result && 'value' in result && call.hook !== 'exec' && (
        <TextSection title="Result" text={textOf(result.value)} />
      )}
    </>
  )
}

function Failure({ code, text }: { code: string; text: string }): VNode {
  return (
    <Notice state="failed">
      {!text.includes(code) && <code>{visible(code)}</code>}
      <Text text={text} prose />
    </Notice>
  )
}

type Executed = { exitCode: number | null; timedOut?: boolean; stdout: string; stderr: string }

function CommandResult({ exitCode, timedOut, stdout, stderr }: Executed): VNode {
  const title = timedOut ? 'Output, until it timed out' : `Output, with exit code ${exitCode ?? 'none'}`
  return (
    <>
      <TextSection title={title} text={stdout} />
      {stderr && <TextSection title="Error output" text={stderr} />}
    </>
  )
}
