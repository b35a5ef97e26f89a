import type { KnipConfig } from 'knip'

export default {
  ignoreExportsUsedInFile: { interface: true, type: true },
  // These two list what presets and bundled code load at run time. The build checks that they lack nothing.
  ignoreIssues: { 'package.json': ['dependencies'], 'packages/dsh-rondo/package.json': ['dependencies'] },
  // Tests get a terminal and a small disk from util-linux, make a certificate, and look for bubblewrap.
  ignoreBinaries: ['script', 'unshare', 'openssl', 'bwrap'],
  // Workflow scripts are read as text.
  ignore: ['.agents/**', 'packages/workflow-library/workflows/**', 'packages/testkit/dialect/**'],
  workspaces: {
    '.': {
      entry: [
        'scripts/bench/**/*.ts',
        'scripts/pictures/*.ts',
        'scripts/*.ts',
        'scripts/live/index.ts',
        'test/{field,live}/vitest.config.ts',
        'test/support/{visitor,artifacts,await-artifacts,keep-variables}.ts',
      ],
      // scripts/toolchain.js runs Prettier.
      ignoreDependencies: ['prettier'],
    },
    // A test may start any file beside it as a process.
    'packages/*': { entry: ['test/*.{ts,cjs,mjs}'] },
    // It reads the price list of the copy that dsh's adapter brings.
    'packages/dsh-host': { ignoreDependencies: ['@earendil-works/pi-ai'] },
    // Temporal loads the workflows by their path, and the SDK is found from the root.
    'packages/subagent-temporal': { entry: ['src/workflows.ts', 'test/*.ts'], ignoreDependencies: [/^@temporalio\//] },
    'packages/subagent-temporal/sdk': { ignoreDependencies: [/^@temporalio\//] },
    // A detached run's process is started by its path.
    'packages/cli': { entry: ['src/holder.ts', 'test/*.{ts,cjs}'] },
    'packages/viewer': { entry: ['page/main.tsx', 'test/*.ts'] },
    'packages/dsh-rondo': { entry: ['src/{load,check}.ts'] },
  },
} satisfies KnipConfig
