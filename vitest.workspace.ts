import type { TestProjectConfiguration } from 'vitest/config'

const files = (name: string) => [`test/${name}`, `packages/*/test/**/${name}`]
const support = (...names: string[]) => names.map(name => `test/support/${name}.ts`)

/** These are slow by nature: they install the product, run other people's programs, or repeat themselves. */
const LONG = files('*.long.test.ts')

const common = {
  // The built command is loaded by Node itself, once for each worker.
  server: { deps: { external: [/\/test\/dist\//] } },
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 180_000,
}

export default [
  {
    test: {
      ...common,
      name: 'quick',
      include: files('*.test.ts'),
      exclude: LONG,
      setupFiles: support('keep-variables'),
    },
  },
  {
    test: {
      ...common,
      name: 'long',
      include: LONG,
      globalSetup: support('artifacts'),
      setupFiles: support('keep-variables', 'await-artifacts'),
    },
  },
] satisfies TestProjectConfiguration[]
