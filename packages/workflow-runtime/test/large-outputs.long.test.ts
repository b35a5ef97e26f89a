import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'

test('300 MB of output that the script drops is run and replayed with a heap of 256 MB', async () => {
  const script = `const print = () => exec('yes | head -c 5000000 | tr -c y y')
    const sizes = await pipeline(Array(60).fill(0), print, ({ stdout }) => stdout.length)
    throw String(sizes.reduce((sum, size) => sum + size))`
  const host = ['--max-old-space-size=256', join(import.meta.dirname, 'resuming-host.ts'), script]
  const env = { ...process.env, HOME: scratch(), RONDO_HOME: scratch() }
  const { stdout } = await promisify(execFile)(process.execPath, host, { cwd: scratch(), env })
  expect(JSON.parse(stdout)).toEqual(['300000000', '300000000', 60])
})
