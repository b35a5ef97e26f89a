import { Budget, watchAgent } from '@rondo/children'
import { NO_USAGE, totalTokens } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { call, startAcpHost } from './harness.ts'

const ENDLESS = `for (;;) await ${call([[{ tell: 'model' }]])}`

test('agents over ACP stop starting at the budget, and the answer that reached it is kept', async () => {
  const host = await startAcpHost()
  const result = await host.run(ENDLESS, { budget: 150 })
  expect([result.errorCode, totalTokens(result.usage)]).toEqual(['BUDGET_EXHAUSTED', 200])
  expect(host.seen('agent-end').map(({ outcome }) => outcome)).toEqual(['completed', 'completed'])
})

test('they count against the budget of a run around theirs, and are stopped by it', async () => {
  const host = await startAcpHost()
  const outer = new Budget({ limit: 150, usage: NO_USAGE, slots: 1, exhausted() {} })
  const account = outer.open(() => inner.cancel())
  watchAgent(host.parent, { outageWaitMs: 0, account, spend: account.spend })
  const inner = host.start(ENDLESS)
  await inner.result
  expect(totalTokens(outer.usage)).toBe(300)
})
