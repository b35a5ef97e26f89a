// `npm run live` runs this, once it has chosen a model and fetched what serves it.
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

const MINUTE = 60_000

export default defineConfig({
  test: {
    root: join(import.meta.dirname, '../..'),
    include: ['test/live/*.test.ts'],
    globalSetup: 'test/support/built-cli.ts',
    reporters: 'verbose',
    testTimeout: 45 * MINUTE,
    hookTimeout: 5 * MINUTE,
  },
})
