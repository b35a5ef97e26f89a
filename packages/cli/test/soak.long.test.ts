import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const SOAK = fileURLToPath(new URL('../../../scripts/soak.ts', import.meta.url))

test.runIf(process.platform === 'linux')(
  'mixed runs with faults and cancels leave nothing behind in a host that lives on',
  { timeout: 180_000 },
  async ({ signal }) => {
    const { stdout } = await promisify(execFile)(process.execPath, [SOAK, '--runs', '24', '--seed', '1'], { signal })
    expect(stdout).toMatch(/\n24 runs, [1-9]\d* cancelled.*nothing leaked/)
  },
)
