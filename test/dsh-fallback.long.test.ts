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
