// What counts as the system. It is a list of what is open, so a disk or a folder that nobody thought of is closed.
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Limits } from './backend.ts'
import { rulesFor } from './rules.ts'
import { CREDENTIAL_FILES, SYSTEM_CREDENTIAL_FILES } from './tools/credentials.ts'
import { words } from './tools/disk.ts'

/** Not `/run`, nor all of `/var` or `/nix`: services keep their sockets there, and a socket can be used read-only. */
const FOLDERS = `/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys /snap /home/linuxbrew /etc/resolv.conf
  /nix/store /nix/var/nix/profiles /run/current-system /gnu/store
  /var/lib/dpkg /var/lib/rpm /var/lib/apt/lists /var/cache/fontconfig /var/lib/gems /var/lib/texmf /var/lib/ghc
  /var/lib/ca-certificates /System/Library /System/Cryptexes /System/Volumes/Preboot /Library /Applications
  /private/var/db/timezone /private/var/db/dyld /private/var/db/xcode_select_link /private/var/select`

/** The user's temp folder. */
export const tempOf = (env: NodeJS.ProcessEnv): string => resolve('/', env.TMPDIR || env.TMP || env.TEMP || '/tmp')

export type Opening = Pick<Limits, 'rules' | 'links'>

/** Makes those of `paths` that exist readable, under the names that are given. */
export function openForReading(paths: readonly string[]): Opening {
  const present = paths.filter(path => existsSync(path))
  const real = present.map(path => realpathSync.native(path))
  return {
    rules: rulesFor('read', real),
    links: distinct(present.flatMap((path, at) => (path === real[at] ? [] : linksIn(path)))),
  }
}

export const distinct = (links: Opening['links']): Opening['links'] => [
  ...new Map(links.map(link => [link.path, link])).values(),
]

/** The real paths of those of `paths` that exist. */
export const existing = (paths: readonly string[]): string[] =>
  paths.filter(path => existsSync(path)).map(path => realpathSync.native(path))

/** They stay closed even where a toolchain's folder holds them, or leads to them. */
export const credentialsIn = (home: string): string[] => existing(CREDENTIAL_FILES.map(name => join(home, name)))

/** The system, and the Node that runs Rondo, with the libraries that some builds keep beside it. */
export function systemOpening(): Opening {
  const prefix = dirname(dirname(process.execPath))
  const node = [process.execPath, join(prefix, 'lib'), join(prefix, 'ssl')]
  const { rules, links } = openForReading([...words(FOLDERS), ...node])
  return { rules: [...rules, ...rulesFor('none', existing(SYSTEM_CREDENTIAL_FILES))], links }
}

/** Every link that is followed on the way to `path`, which exists. */
function linksIn(path: string): Opening['links'] {
  const names = path.split('/').filter(Boolean)
  let folder = '/'
  for (const [at, name] of names.entries()) {
    const step = join(folder, name)
    if (lstatSync(step).isSymbolicLink()) {
      const target = readlinkSync(step)
      return [{ path: step, target }, ...linksIn(resolve(folder, target, ...names.slice(at + 1)))]
    }
    folder = step
  }
  return []
}
