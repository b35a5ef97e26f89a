// The field suite has a config of its own because it needs the package registries, which `npm test` does not.
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

const MINUTE = 60_000

export default defineConfig({
  test: {
    root: join(import.meta.dirname, '../..'),
    include: ['test/field/*.test.ts'],
    globalSetup: 'test/support/built-cli.ts',
    reporters: 'verbose',
    maxWorkers: 2,
    testTimeout: 15 * MINUTE,
    hookTimeout: 15 * MINUTE,
  },
})
