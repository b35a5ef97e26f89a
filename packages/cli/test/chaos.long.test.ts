import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { CLI, NODE } from '@rondo/testkit'
import { expect, test } from 'vitest'

const CHAOS = fileURLToPath(new URL('../../../scripts/chaos.ts', import.meta.url))

test.runIf(process.platform === 'linux')(
  'runs that are killed at random on both engines lose nothing, repeat nothing and leave no process',
  { timeout: 300_000 },
  async ({ signal }) => {
    const { stdout } = await promisify(execFile)(NODE, [CHAOS, '--entry', CLI, '--kills', '8', '--seed', '1'], {
      signal,
    })
    expect(stdout).toMatch(/\(default\)[^]*\(worker-thread\)[^]*\n8 kills .*: [1-9]\d* recorded .* [1-9]\d* processes/)
    expect(stdout).toMatch(
      /interrupted an agent [1-9][^]* [1-9]\d* stops at the budget[^]*\n[1-9]\d* tool calls finished/,
    )
  },
)
