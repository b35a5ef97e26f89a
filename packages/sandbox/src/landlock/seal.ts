// Runs in a Node that restricts itself and then becomes the sealed program. Landlock binds one thread, and only
// `exec` ends the others.
import type { Rule } from '../backend.ts'
import { F } from './constants.ts'
import { installFilter, sealPolicy } from './filter.ts'
import { dropCapabilities, fail, fs, koffi, loadKoffi, pathOf, sys } from './kernel.ts'
import { restrictSelf, Rules, Ruleset } from './ruleset.ts'

export interface SealOptions {
  koffi: string
  abi: number
  rules: Rule[]
}

export function main(): void {
  const [json = '', ...argv] = process.argv.slice(1)
  const options = JSON.parse(json) as SealOptions
  loadKoffi(options.koffi)
  // Node marks what it inherited as close-on-exec. Its own descriptors come after those, and begin with an epoll.
  for (let fd = 0; !pathOf(fd).startsWith('anon_inode:'); fd++) sys('fcntl', fd, F.SETFD, 0)
  const rules = new Rules([
    { path: '/dev', access: 'none' },
    { path: '/proc', access: 'none' },
    ...[fs.realpathSync('/proc/self'), '/dev/urandom'].map(path => ({ path, access: 'read' as const })),
    { path: '/dev/null', access: 'write' },
    ...options.rules.map(({ path, access }) => ({ path, access: access === 'none' ? access : ('read' as const) })),
  ])
  dropCapabilities()
  restrictSelf(new Ruleset(rules, options.abi).fd)
  installFilter(sealPolicy())
  koffi.load(null).func('int execv(const char *, const char **)')(argv[0], [...argv, null])
  fail(koffi.errno(), `Starting ${argv[0] ?? ''}`)
}
