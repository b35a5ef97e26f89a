import type { TestProjectConfiguration } from 'vitest/config'

/** Each keeps a core busy for a long time with other people's programs, or by repeating itself. CI runs them. */
const LONG = [
  'test/*.long.test.ts',
  'packages/*/test/**/*.long.test.ts',
  'test/{git-url,tarball,temporal-sdk,dsh-setup,docs-examples}.test.ts',
  'packages/cli/test/{chaos,soak}.test.ts',
  'packages/subagent-acp/test/real-agents.test.ts',
  'packages/subagent-temporal/test/{recovery,stopping}.test.ts',
]

const support = (...names: string[]) => names.map(name => `test/support/${name}.ts`)
const common = {
  server: { deps: { external: [/\/test\/dist\//] } },
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 180_000,
  setupFiles: support('fresh-modules'),
}
const packed = {
  ...common,
  globalSetup: support('artifacts'),
  setupFiles: support('fresh-modules', 'await-artifacts'),
}

export default [
  { test: { ...common, name: 'packages', include: ['packages/*/test/**/*.test.ts'], exclude: LONG } },
  { test: { ...packed, name: 'product', include: ['test/*.test.ts'], exclude: LONG } },
  { test: { ...packed, name: 'long', include: LONG } },
] satisfies TestProjectConfiguration[]
