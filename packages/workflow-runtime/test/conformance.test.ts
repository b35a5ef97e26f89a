// The engines share all but their transport. conformance.long.test.ts runs the rest on the process engine too.
import { expect, test } from 'vitest'
import { EngineConfigSchema } from '../src/host/config.ts'
import { conform } from './conformance/harness.ts'
import * as transport from './conformance/transport.ts'

conform('worker-thread', import.meta.glob(['./conformance/*.ts', '!**/harness.ts'], { eager: true }))
conform('ptc', [transport])

test('the keys that dsh’s engines take have dsh’s defaults', () => {
  expect(EngineConfigSchema({})).toMatchObject({
    provider: 'spawn',
    maxConcurrentAgents: 0,
    maxTotalAgents: 1000,
    maxItemsPerCall: 4096,
    syncTimeoutMs: 5000,
    disposeGraceMs: 5000,
  })
})
