import { digits } from '@rondo/workflow/portable'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { Spend } from '../src/api.ts'
import { dollars, phaseName, visible } from './format.ts'
import { Empty, Scroller, Section } from './parts.tsx'
import { hrefOf, type TabProps } from './route.ts'
import { Icon } from './status.tsx'

const COSTLIEST = 10

export function Tokens({ view: { run, phases, calls }, route }: TabProps): VNode {
  const costliest = useMemo(
    () =>
      calls
        .filter(({ tokens }) => tokens > 0)
        .sort((a, b) => b.tokens - a.tokens)
        .slice(0, COSTLIEST),
    [calls],
  )
  const total = run.spend.tokens
  const elsewhere = phases.reduce((left, { spend }) => left - spend.tokens, total)
  if (total === 0) return <Empty title="No tokens have been spent" />
  return (
    <Scroller label="Tokens">
      <Section title="By phase">
        <table class="spending">
          <thead>
            <tr>
              <th>Phase</th>
              <th class="share">Share</th>
              {['Calls', 'Input', 'Cached', 'Output'].map(name => (
                <th key={name} class="number wide">
                  {name}
                </th>
              ))}
              <th class="number">Tokens</th>
              <th class="number">Cost</th>
            </tr>
          </thead>
          <tbody>
            {phases.map(({ title, calls, spend }) => (
              <tr key={title}>
                <td>{visible(phaseName(title))}</td>
                <Share tokens={spend.tokens} total={total} />
                <Figures calls={calls} spend={spend} />
              </tr>
            ))}
            {elsewhere >= 1 && phases.length > 0 && (
              <tr>
                <td>Not reused from earlier runs</td>
                <Share tokens={elsewhere} total={total} />
                <td class="wide" colSpan={4} />
                <td class="number">{digits(elsewhere)}</td>
                <td />
              </tr>
            )}
          </tbody>
          <tfoot>
            <tr>
              <td colSpan={2}>Total</td>
              <Figures calls={calls.length} spend={run.spend} />
            </tr>
          </tfoot>
        </table>
      </Section>
      {costliest.length > 0 && (
        <Section title="The calls that used most">
          <table class="spending">
            <tbody>
              {costliest.map(({ index, state, label, phase = '', tokens }) => (
                <tr key={index}>
                  <td>
                    <Icon state={state} /> <a href={hrefOf({ ...route, call: index })}>{visible(label)}</a>{' '}
                    <span class="muted">{visible(phase)}</span>
                  </td>
                  <Share tokens={tokens} total={total} />
                  <td class="number">{digits(tokens)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Section>
      )}
    </Scroller>
  )
}

function Share({ tokens, total }: { tokens: number; total: number }): VNode {
  return (
    <td class="share">
      <div class="row">
        <span class="number muted">{Math.round((100 * tokens) / total)}%</span>
        <i class="meter" style={{ flexGrow: tokens / total }} />
      </div>
    </td>
  )
}

function Figures({ calls, spend }: { calls: number; spend: Spend }): VNode {
  return (
    <>
      {[calls, spend.inputTokens + spend.cacheWriteTokens, spend.cacheReadTokens, spend.outputTokens].map((n, at) => (
        <td key={at} class="number wide">
          {digits(n)}
        </td>
      ))}
      <td class="number">{digits(spend.tokens)}</td>
      <td class="number">{dollars(spend.costUsd)}</td>
    </>
  )
}
