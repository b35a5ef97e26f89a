import { sleep, startSeamHost } from '@rondo/testkit'
import { expect, test } from 'vitest'

test.each([
  `'x'.repeat(2 ** 28).split('')`,
  `for (const all = []; ; ) all.push({ n: all.length })`,
  `for (const all = new Map(); ; ) all.set(all.size, 'x'.repeat(100) + all.size)`,
  `new Array(2 ** 27).fill(1.5)`,
  `for (const all = []; all.length < 64; ) all.push(new Uint8Array(2 ** 25).fill(1)); await agent('wait')`,
])('`%s` ends its run, and not the host', async script => {
  const reply = child => sleep(child.prompt === 'wait' ? 20_000 : 0, { output: [], stopReason: 'completed' })
  const host = await startSeamHost({ engine: 'ptc', ptc: { maxHeapMb: 64, maxResidentMb: 256 }, reply })
  expect(await host.run(`await agent('a'); ${script}`)).toMatchObject({
    errorCode: 'GUEST_FAILED',
    error: expect.stringContaining('ran out of memory'),
  })
  expect((await host.run('return 1')).value).toBe(1)
})
