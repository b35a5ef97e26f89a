// Fastify's plugin loader. Its package on npm carries its tests, and no lockfile, so a date pins what it depends on.
import { fieldTests } from './story.ts'

const PINNED = '--before=2026-03-01'

fieldTests({
  archives: [
    {
      registry: 'npm',
      spec: 'avvio@9.2.0',
      file: 'avvio-9.2.0.tgz',
      sha256: '42fbe46d1edc1c5037b47815f57d9abd156f71d1c90ff3273569e32ed9a81bf0',
    },
  ],
  ignore: ['node_modules/'],
  install: `npm install ${PINNED}`,
  check: 'npm run test:unit',
  checkOnlyReads: true,
  dependency: {
    add: [`npm install pretty-ms@7.0.1 ${PINNED}`],
    check: `node -e 'require("pretty-ms")(1)'`,
    next: `npm install is-number@7.0.0 ${PINNED}`,
  },
  bug: {
    file: 'lib/is-promise-like.js',
    right: "then === 'function'",
    wrong: "then !== 'function'",
    shows: 'isPromiseLike',
  },
  files: ['create-promise', 'debug', 'errors', 'get-plugin-name', 'plugin', 'symbols', 'thenify', 'time-tree'].map(
    name => `lib/${name}.js`,
  ),
  comment: '//',
})
