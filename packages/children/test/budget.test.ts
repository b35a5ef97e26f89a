import { NO_USAGE } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { Budget } from '../src/index.ts'

const tokens = inputTokens => ({ ...NO_USAGE, inputTokens })

function ungated(limit) {
  const heard = []
  const exhausted = ({ code }) => heard.push(code)
  const budget = new Budget({ limit, usage: NO_USAGE, slots: 32, ungated: true, exhausted })
  return { budget, heard, open: name => budget.open(() => heard.push(name)) }
}

test('agents that cannot be held back start only while the rest covers the dearest one for each', () => {
  const { budget } = ungated(600_000)
  expect([0, 1, 2].map(running => budget.admits(running))).toEqual([true, true, false])
  for (const cost of [10_000, 100_000]) budget.sample(tokens(cost))
  expect([5, 6].map(running => budget.admits(running))).toEqual([true, false])
})

test('the report that reaches the limit stops the other agents, and its own only if that goes on spending', () => {
  const { heard, open } = ungated(1000)
  const [first] = [open('first'), open('second')]
  first.spend(tokens(999))
  expect(heard).toEqual([])
  first.spend(tokens(1))
  expect(heard).toEqual(['BUDGET_EXHAUSTED', 'second'])
  first.spend(tokens(1))
  expect(heard).toContain('first')
})

test('a report without a cost stops a budget in dollars', () => {
  const { budget, heard, open } = ungated({ usd: 5 })
  open('only').spend(tokens(10))
  expect([budget.admits(0), heard]).toEqual([false, ['PRICE_UNKNOWN']])
})
