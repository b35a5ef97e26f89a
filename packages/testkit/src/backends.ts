import { spawnSync } from 'node:child_process'
import { testNeeding } from './needs.ts'

const hasBubblewrap = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0

/** The values of `RONDO_SANDBOX`, each with the `test` for what needs it. */
export const BACKENDS = [
  { name: 'bubblewrap', test: testNeeding('bubblewrap', !hasBubblewrap && 'Install the package bubblewrap.') },
  { name: 'landlock', test: testNeeding('Landlock', process.platform !== 'linux' && 'It is part of Linux.') },
]
