import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { LongestFirst } from './test/support/longest-first.ts'
import projects from './vitest.workspace.ts'

export default defineConfig({
  test: {
    projects,
    // For tests that do not start the command, this saves building it.
    globalSetup: ['test/support/shared-folder.ts', ...(process.env.RONDO_NO_CLI ? [] : ['test/support/built-cli.ts'])],
    // Many tests wait for a timer or a disk, so two workers would leave two cores idle.
    maxWorkers: Math.max(4, availableParallelism()),
    sequence: { sequencer: LongestFirst },
  },
})
