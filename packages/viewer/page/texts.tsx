// The tabs that are mostly text.
import { count } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { parse } from 'sugar-high/core'
import { tokenize } from 'sugar-high/lang/javascript'
import { textOf, timeOfDay, visible } from './format.ts'
import { Await, Empty, Scroller, Section, Text, TextSection } from './parts.tsx'
import type { TabProps } from './route.ts'
import { Icon } from './status.tsx'
import { usePart } from './use-data.ts'

const COLOURED = ['keyword', 'string', 'comment']
const MAX_COLOURED_CHARS = 200_000

export function Result({ view }: TabProps): VNode {
  const finished = ['completed', 'partial'].includes(view.run.status)
  return (
    <Scroller label="Result">
      <Await loaded={usePart(view, 'result')}>
        {({ value = null, lost, kept, sandbox, fallbacks }) => (
          <>
            {lost && <TextSection title="What was lost" text={lost} prose />}
            {kept && <TextSection title="Kept files" text={kept} prose />}
            {fallbacks && <TextSection title="Fallbacks" text={fallbacks} prose />}
            {sandbox && <TextSection title="Sandbox" text={sandbox} prose />}
            {finished || value !== null ? (
              <TextSection title="Value" text={textOf(value)} />
            ) : (
              <Empty title={view.live ? 'No result yet' : 'The run ended without a result'} />
            )}
          </>
        )}
      </Await>
    </Scroller>
  )
}

export function Log({ view }: TabProps): VNode {
  const loaded = usePart(view, 'log')
  return (
    <Scroller label="Log" follow={view.live !== undefined}>
      <Await loaded={loaded}>
        {({ lines, omitted }) => (
          <>
            {lines.length === 0 && <Empty title="Nothing has been logged" />}
            {omitted > 0 && <p class="muted">After {count(omitted, 'earlier line')}:</p>}
            {lines.map(({ at, type, text }, n) => (
              <div key={omitted + n} class={`logged row is-${type}`}>
                <time>{timeOfDay(at)}</time>
                {type === 'notice' && <Icon state="partial" label="Notice" />}
                {type === 'phase' && <span class="tag">phase</span>}
                <Text text={text} prose />
              </div>
            ))}
          </>
        )}
      </Await>
    </Scroller>
  )
}

export function Script({ view }: TabProps): VNode {
  return (
    <Scroller label="Script">
      <Await loaded={usePart(view, 'script')}>
        {({ script, args }) => (
          <>
            {args !== undefined && <TextSection title="Arguments" text={textOf(args)} />}
            <Section title="Script">
              {script.length > MAX_COLOURED_CHARS ? <Text text={script} /> : <Code script={script} />}
            </Section>
          </>
        )}
      </Await>
    </Scroller>
  )
}

/** Its lines are numbered as in an error message. */
function Code({ script }: { script: string }): VNode {
  return useMemo(
    () => (
      <div class="code text mono">
        {parse(visible(script), { tokenize: code => tokenize(code, { jsx: false }) }).lines.map(({ index, tokens }) => (
          <div key={index}>
            {tokens.map(({ type, value }) => (COLOURED.includes(type) ? <span class={type}>{value}</span> : value))}
          </div>
        ))}
      </div>
    ),
    [script],
  )
}
