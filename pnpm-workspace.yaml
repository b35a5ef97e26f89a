packages:
  - packages/*
  - packages/subagent-temporal/sdk

# The SDK is an optional peer, so it has to be found from the root, as in an install.
publicHoistPattern:
  - '@temporalio/*'

# Cordis and dsh's packages are peers of our plugins and come from the root, so that there is one copy of each.
autoInstallPeers: false

# Packages test with the testkit, which mounts them.
ignoreWorkspaceCycles: true

# dsh's caret ranges reach Cordis builds that crash it at boot.
overrides:
  '@deepseek-ai/cordis': 4.0.1
  '@deepseek-ai/cosmokit': 1.8.2
  '@deepseek-ai/schemastery': 3.18.1
  '@deepseek-ai/cordis-plugin-loader': 1.0.2

# Each ships its binaries in its package.
ignoredBuiltDependencies:
  - '@deepseek-ai/dsh-subprocess-local'
  - '@google/genai'
  - '@swc/core'
  - koffi
  - node-pty
  - protobufjs
