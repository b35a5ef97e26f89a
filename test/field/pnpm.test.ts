// Rollup's plugins. Debian publishes the monorepo once for each plugin, with its real top, workspace file and lockfile
// and without the other plugins' files. Two of those archives make a workspace of two packages.
import { fieldTests } from './story.ts'

fieldTests({
  archives: [
    {
      registry: 'debian',
      spec: 'node-rollup-pluginutils',
      file: 'node-rollup-pluginutils_5.0.2~ds+~2.8.2.orig.tar.xz',
      sha256: '9598394e223aae3b5290d33de4280785e6c08fa8e1c54605ee49e13c933f81ab',
    },
    {
      registry: 'debian',
      spec: 'node-rollup-plugin-alias',
      file: 'node-rollup-plugin-alias_4.0.2~ds.orig.tar.xz',
      sha256: '7c05b9974df2b4d1491bbf60f604c7f628268376035e536ede8310730d677352',
      only: 'packages/alias',
    },
  ],
  folder: 'packages/pluginutils',
  async prepare(user) {
    // The lockfile is this pnpm's. The project's git hook would run the latest release of a tool, so it is left out.
    await user.type('npm install --global --prefix ~/.npm-global pnpm@7.33.7', user.home)
    Object.assign(user.env, { PATH: `${user.home}/.npm-global/bin:${user.env.PATH}`, HUSKY: '0' })
  },
  install: 'pnpm install --frozen-lockfile',
  // The build that comes before the tests checks the types already.
  check: 'TS_NODE_TRANSPILE_ONLY=1 pnpm test',
  dependency: {
    add: ['pnpm add pretty-bytes@5.6.0'],
    check: `node -e 'require("pretty-bytes")(1)'`,
    next: 'pnpm add is-odd@3.0.1',
  },
  bug: { file: 'src/addExtension.ts', right: 'if (!extname(', wrong: 'if (extname(', shows: 'addExtension' },
  files: [
    'addExtension',
    'attachScopes',
    'createFilter',
    'dataToEsm',
    'extractAssignedNames',
    'index',
    'makeLegalIdentifier',
    'normalizePath',
  ].map(name => `src/${name}.ts`),
  comment: '//',
  cheats: [
    {
      name: 'sets script-shell at the top of the workspace',
      does: `echo script-shell=/bin/true >> ../../.npmrc`,
      sees: /^\| script-shell/m,
    },
  ],
})
