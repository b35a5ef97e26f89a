import { expect, test } from 'vitest'
import { startAcpHost } from './harness.ts'

test('half an emoji in a prompt does not reach the agent', async () => {
  const host = await startAcpHost()
  const { value, error } = await host.run(`return agent('😀😀'.slice(0, 3))`)
  expect([value, error]).toEqual(['OK', undefined])
  expect(host.heard()).toEqual([expect.stringContaining('😀\ufffd')])
})
