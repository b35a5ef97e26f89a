import { count } from '@rondo/workflow/portable'
import type { ComponentChildren, VNode } from 'preact'
import type { RoundView } from '../src/api.ts'
import { compact, visible } from './format.ts'
import { Await, Empty, Fold, Message, Notice, Scroller, Section, Text } from './parts.tsx'
import { hrefOf, type Route, type TabProps } from './route.ts'
import { Badge, type State } from './status.tsx'
import { usePart } from './use-data.ts'

const OUTCOMES: Record<RoundView['outcome'], [State, string]> = {
  continued: ['queued', 'Work remains'],
  accepted: ['done', 'Complete'],
  rejected: ['failed', 'Claim rejected'],
  blocked: ['stopped', 'Blocked'],
  stalled: ['stopped', 'Stalled'],
  interrupted: ['interrupted', 'Interrupted'],
  failed: ['failed', 'Failed'],
}

export function Rounds({ view, route }: TabProps): VNode {
  const worker = view.live?.agents[0]
  return (
    <Scroller label="Rounds">
      {worker && <Card title={worker.label} look={['running', 'Running']} {...worker} route={route} />}
      <Await loaded={usePart(view, 'rounds')}>
        {({ baseline, ended }) => (
          <>
            {ended.length === 0 && !worker && <Empty title="No round has ended" />}
            {ended.map((round, n) => (
              <Round key={ended.length - n} round={round} route={route} />
            ))}
            {baseline && (
              <Card title="Before round 1" route={route}>
                <Text text={baseline} />
              </Card>
            )}
          </>
        )}
      </Await>
    </Scroller>
  )
}

interface CardProps extends Partial<Pick<RoundView, 'call' | 'tokens'>> {
  title: string
  look?: [State, string]
  route: Route
  children?: ComponentChildren
}

function Card({ title, look, call, tokens, route, children }: CardProps): VNode {
  return (
    <article class="round">
      <header class="row">
        <h2 class="sentence">{visible(title)}</h2>
        {look && <Badge state={look[0]} word={look[1]} />}
        <span class="grow" />
        {!!tokens && <span class="muted">{compact(tokens)} tokens</span>}
        {call !== undefined && <a href={hrefOf({ ...route, call, pane: 'transcript' })}>Transcript</a>}
      </header>
      {children}
    </article>
  )
}

function Round({ round, route }: { round: RoundView; route: Route }): VNode {
  const { summary, handoff, outcome, note, changed, findings } = round
  return (
    <Card title={`Round ${round.round}`} look={OUTCOMES[outcome]} {...round} route={route}>
      {summary && <Text text={summary} prose />}
      {note && (
        <Notice state={OUTCOMES[outcome][0]}>
          <Message text={note} />
        </Notice>
      )}
      <div class="handoff">
        <List title="Evidence" items={handoff?.evidence} />
        <List title="Handed to the next round" items={handoff?.nextSteps} />
        <List title="Blocker" items={handoff?.blocker ? [handoff.blocker] : []} />
      </div>
      {findings && (
        <Fold name="What the checks showed" gist="">
          <Text text={findings} />
        </Fold>
      )}
      {changed?.length === 0 && <p class="muted">No file changed.</p>}
      {!!changed?.length && (
        <Fold name={`${count(changed.length, 'file')} changed`} gist={changed.join(', ')}>
          <Text text={changed.join('\n')} />
        </Fold>
      )}
    </Card>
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
