// HTTP/2's header compression. Its package on npm carries its tests and no lockfile, so a date pins its dependencies.
import { fieldTests } from './story.ts'

const PINNED = '--before=2026-03-01'

fieldTests({
  archives: [
    {
      registry: 'npm',
      spec: 'hpack.js@2.1.6',
      file: 'hpack.js-2.1.6.tgz',
      sha256: 'f0c7aa717426be44fb6ae612676e4f60e7a65a6bf2b556b6d6a0185896167213',
    },
  ],
  ignore: ['node_modules/'],
  install: `npm install ${PINNED}`,
  check: 'npm test',
  checkOnlyReads: true,
  dependency: {
    add: [`npm install pretty-ms@7.0.1 ${PINNED}`],
    check: `node -e 'require("pretty-ms")(1)'`,
    next: `npm install is-number@7.0.0 ${PINNED}`,
  },
  bug: { file: 'lib/hpack/decoder.js', right: '(7 - offset)) & 1', wrong: '(6 - offset)) & 1', shows: 'failing' },
  files: ['compressor', 'decoder', 'decompressor', 'encoder', 'huffman', 'static-table', 'table', 'utils'].map(
    name => `lib/hpack/${name}.js`,
  ),
  comment: '//',
})
