import { count } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import type { RoundView } from '../src/api.ts'
import { compact, visible } from './format.ts'
import { Await, Empty, Fold, Message, Notice, Scroller, Section, Text } from './parts.tsx'
import { hrefOf, type Route } from './route.ts'
import type { TabProps } from './run-page.tsx'
import { Badge, type State } from './status.tsx'
import { usePart } from './use-data.ts'

const OUTCOMES: Record<RoundView['outcome'], [State, string]> = {
  running: ['running', 'Running'],
  continued: ['queued', 'Work remains'],
  accepted: ['done', 'Complete'],
  rejected: ['failed', 'Claim rejected'],
  blocked: ['stopped', 'Blocked'],
  interrupted: ['interrupted', 'Interrupted'],
  failed: ['failed', 'Failed'],
}

export function Rounds({ view, route }: TabProps): VNode {
  return (
    <Scroller label="Rounds">
      <Await loaded={usePart(view, 'rounds')}>
        {rounds =>
          rounds.length === 0 ? (
            <Empty title="No round has ended" />
          ) : (
            rounds.toReversed().map(round => <Round key={round.round} round={round} route={route} />)
          )
        }
      </Await>
    </Scroller>
  )
}

function Round({ round: view, route }: { round: RoundView; route: Route }): VNode {
  const { round, call, summary, handoff, outcome, note, tokens, changed, findings } = view
  const [state, word] = OUTCOMES[outcome]
  return (
    <article class="round">
      <header class="row">
        <h2>{round === 0 ? 'Before round 1' : `Round ${round}`}</h2>
        {round > 0 && <Badge state={state} word={word} />}
        <span class="grow" />
        {!!tokens && <span class="muted">{compact(tokens)} tokens</span>}
        {call !== undefined && <a href={hrefOf({ ...route, call, pane: 'transcript' })}>Transcript</a>}
      </header>
      {summary && <Text text={summary} prose />}
      {note && (
        <Notice state={state}>
          <Message text={note} />
        </Notice>
      )}
      <div class="handoff">
        <List title="Evidence" items={handoff?.evidence} />
        <List title="Handed to the next round" items={handoff?.nextSteps} />
        <List title="Blocker" items={handoff?.blocker ? [handoff.blocker] : []} />
      </div>
      {findings && (
        <Fold name="What the checks showed" gist="" open={round === 0}>
          <Text text={findings} />
        </Fold>
      )}
      {changed?.length === 0 && <p class="muted">No file changed.</p>}
      {!!changed?.length && (
        <Fold name={`${count(changed.length, 'file')} changed`} gist={changed.join(', ')}>
          <Text text={changed.join('\n')} />
        </Fold>
      )}
    </article>
  )
}

function List({ title, items = [] }: { title: string; items?: string[] }): VNode | null {
  return items.length === 0 ? null : (
    <Section title={title}>
      <ul>
        {items.map((item, n) => (
          <li key={n}>{visible(item)}</li>
        ))}
      </ul>
    </Section>
  )
}
