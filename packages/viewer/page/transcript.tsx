import type { VNode } from 'preact'
import type { CallRow, RunView, TranscriptEntry } from '../src/api.ts'
import { textOf, timeOfDay, visible } from './format.ts'
import { Await, Empty, Fold, Notice, Scroller, Text, TextSection } from './parts.tsx'
import { report } from './source.ts'
import { Icon } from './status.tsx'
import { type Loaded, useCall, usePart } from './use-data.ts'

const SPEAKERS = { prompt: 'Prompt', answer: 'Agent', context: 'Context', reasoning: 'Reasoning' }

export function CallTranscript({ view, call }: { view: RunView; call: CallRow }): VNode {
  return <Transcript loaded={useCall(view, 'transcript', call)} running={call.state === 'running'} />
}

export function Conversation({ view }: { view: RunView }): VNode {
  return <Transcript loaded={usePart(view, 'conversation')} running={view.live !== undefined} />
}

function Transcript({ loaded, running }: { loaded: Loaded<TranscriptEntry[] | null>; running: boolean }): VNode {
  if (report && !report.transcripts) return <Empty title="Transcripts were left out of this report" />
  return (
    <Scroller label="Transcript" follow={running}>
      <Await loaded={loaded}>
        {entries =>
          entries?.map((entry, n) => <Entry key={n} entry={entry} running={running} />) ?? (
            <Empty title={running ? 'Nothing has been stored yet' : 'No transcript was found'}>
              {!running && 'The agent never began, was lost in a crash, or has its session stored somewhere else.'}
            </Empty>
          )
        }
      </Await>
    </Scroller>
  )
}

function Entry({ entry, running }: { entry: TranscriptEntry; running: boolean }): VNode {
  if (entry.kind === 'tool') {
    const fields = fieldsOf(entry.input)
    const state = entry.output !== undefined ? (entry.failed ? 'failed' : 'done') : running ? 'running' : 'interrupted'
    return (
      <Fold icon={<Icon state={state} />} name={entry.name} gist={fields[0]?.[1] ?? ''}>
        {fields.map(([name, text]) => (
          <TextSection key={name} title={name} text={text} />
        ))}
        <TextSection title={entry.failed ? 'error' : 'output'} text={entry.output} />
      </Fold>
    )
  }
  const { kind, text, at } = entry
  if (kind === 'failure') return <Notice state="failed">{visible(text)}</Notice>
  if (kind === 'context' || kind === 'reasoning') {
    return (
      <Fold name={SPEAKERS[kind]} gist={text}>
        <Text text={text} />
      </Fold>
    )
  }
  return (
    <div class={`message ${kind}`}>
      <h3>
        {SPEAKERS[kind]} <time>{timeOfDay(at)}</time>
      </h3>
      <Text text={text} prose />
    </div>
  )
}

/** A tool's arguments, each as text. A model may have written anything in their place. */
function fieldsOf(input: string): [name: string, text: string][] {
  try {
    const parsed: unknown = JSON.parse(input)
    if (parsed?.constructor === Object) return Object.entries(parsed).map(([name, value]) => [name, textOf(value)])
  } catch {
    // It is shown as it was written.
  }
  return [['input', input]]
}
