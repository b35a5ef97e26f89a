import { expect, test } from 'vitest'
import { callTool, META } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

test("in dsh, a row names the fallbacks of a workflow's agents", async () => {
  const models = ['deepseek-official/deepseek-v4-pro']
  const dsh = await installRealDsh({
    patch: [{ insert: [{ id: 'rondo-fallback', name: 'dsh-rondo/fallback', config: { models } }] }],
    model({ prompt, model, exchanges }) {
      if (prompt !== 'one')
        return exchanges[0]?.result ?? callTool('workflow', { meta: META, script: `return agent('one')` })
      return model.endsWith('pro') ? 'ok' : { status: 429, headers: { 'retry-after': '18000' } }
    },
  })
  const { code, stdout } = await dsh.ask('Use a workflow.')
  expect([code, stdout]).toEqual([0, expect.stringContaining(`- one: ${models[0]}`)])
})

test("in dsh, a workflow's agent gets whole answers and its errors are read, though Rondo mounts no adapter", async () => {
  const stream = (...events) => ({
    raw: [...events.map(e => JSON.stringify(e)), '[DONE]'].map(e => `data: ${e}\n\n`).join(''),
  })
  const replies = [
    stream({ choices: [{ delta: { content: 'No finish reason' } }] }),
    { text: 'The first ha', ending: 'length' },
    'lf and the second.',
    stream({ error: { code: 'credit_balance_exhausted', message: 'Top up.' } }),
  ]
  const script = `return agent('two: ' + await agent('one'))`
  let asked
  const dsh = await installRealDsh({
    model({ prompt, exchanges }) {
      if (!/^(one|two)/.test(prompt)) return exchanges[0]?.result ?? callTool('workflow', { meta: META, script })
      asked = prompt
      return replies.shift()
    },
  })
  const { stdout } = await dsh.ask('Use a workflow.')
  expect([asked, stdout]).toEqual(['two: The first half and the second.', expect.stringContaining('QUOTA: Top up.')])
})
