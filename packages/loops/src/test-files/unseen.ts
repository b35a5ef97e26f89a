// What a checkpoint leaves out and a check can still depend on: installed packages, large ignored folders, the folders
// above the loop's own, and programs on the PATH.
import { closeSync, constants, lstatSync, openSync, readdirSync, readlinkSync, readSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { runCommand } from '@rondo/dsh-host/command'
import { type Environment, isInside, quoteForShell, realPath } from '@rondo/workflow'
import { gitTopOf } from '@rondo/workspace'
import { isCache, isInstalled, roleOf } from './names.ts'

const FILES_PER_TURN = 500

export interface Written {
  path: string
  /** When its inode last changed, which no program can set back. */
  at: number
  executable: boolean
}

/**
 * The files written after `since` that are not among `known`, and the empty folders made since, with a slash at the end.
 * It follows no link, and costs a look at each of the rest.
 */
export async function writtenSince(
  given: string,
  { since, known, environment }: { since: number; known: ReadonlySet<string>; environment: Environment },
): Promise<Written[]> {
  const folder = realPath(given)
  const [top, home] = [gitTopOf(folder) ?? folder, realPath(environment.rondoHome)]
  const above: string[] = []
  for (let at = folder; at !== top && isInside(at, top);) above.push(`${relative(folder, (at = dirname(at)))}/`)

  const written: Written[] = []
  const prefixes = ['', ...above]
  let looked = 0
  for (const prefix of prefixes) {
    const entries = entriesOf(join(folder, prefix))
    // No checkpoint has an empty folder. One that the tests fill and empty again is as old as it was.
    const made = prefix && entries.length === 0 ? statusOf(join(folder, prefix))?.birthtimeMs : undefined
    if (made && made > since) written.push({ path: prefix, at: made, executable: false })
    for (const entry of entries) {
      if (++looked % FILES_PER_TURN === 0) await setImmediate()
      const path = prefix + entry.name
      if (entry.isDirectory()) {
        const isOthers = (above.includes(prefix) && !isInstalled(`${path}/`)) || join(folder, path) === home
        if (!isOthers && !isCache(`${path}/`)) prefixes.push(`${path}/`)
      } else if (!known.has(path) && !isCache(path)) {
        const stats = statusOf(`${folder}/${path}`)
        // pnpm and uv link one file into many projects, and each new link counts as a change of the inode.
        const at = stats ? (stats.nlink > 1 ? Math.min(stats.mtimeMs, stats.ctimeMs) : stats.ctimeMs) : 0
        if (stats && at > since) written.push({ path, at, executable: stats.isFile() && (stats.mode & 0o100) !== 0 })
      }
    }
  }
  return written
}

/**
 * Those that may run the checks, the likeliest to have been edited by hand first: an install writes a package whole.
 * @param named the files that the checks name.
 */
export function runnersAmong(folder: string, written: Written[], named: ReadonlySet<string>): string[] {
  const runners = written.filter(
    ({ path, executable }) =>
      !path.endsWith('/') &&
      (roleOf(path) === 'runner' || named.has(path) || (executable && startOf(join(folder, path), 2) === '#!')),
  )
  const packages = Map.groupBy(runners, ({ path }) => packageOf(path))
  const sizeOf = ({ path }: Written) => packages.get(packageOf(path))?.length ?? 0
  return runners.toSorted((a, b) => sizeOf(a) - sizeOf(b) || b.at - a.at).map(({ path }) => path)
}

/** The installed package that a file belongs to, or else the file itself. */
export const packageOf = (path: string): string =>
  /^.*(node_modules\/(@[^/]+\/)?(?!\.bin)|site-packages\/)[^/]+/.exec(path)?.[0] ?? path

/** The first bytes of a file as text, or where a link leads. Undefined if it cannot be read. */
export function startOf(path: string, bytes: number): string | undefined {
  let fd: number | undefined
  try {
    if (lstatSync(path).isSymbolicLink()) return `(a link to ${readlinkSync(path)})`
    const buffer = Buffer.alloc(bytes)
    fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    return buffer.toString('utf8', 0, readSync(fd, buffer))
  } catch {
    return undefined
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

/** Where the agent's shell finds each program, with a checksum of those that it could overwrite. */
export async function locatePrograms(
  agent: Agent,
  names: string[],
  signal: AbortSignal,
): Promise<Record<string, string>> {
  if (names.length === 0) return {}
  const describe = 'f=$(type -P -- "$p") && echo "$p $f$([ -w "$f" ] && echo " (checksum $(cksum < "$f"))")"'
  const { stdout } = await runCommand(agent, `for p in ${names.map(quoteForShell).join(' ')}; do ${describe}; done`, {
    signal,
  })
  const places = new Map([...stdout.matchAll(/^(\S+) (.+)$/gm)].map(([, name, place]) => [name, place]))
  return Object.fromEntries(names.map(name => [name, places.get(name) ?? 'missing']))
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

function statusOf(path: string) {
  try {
    return lstatSync(path)
  } catch {
    return undefined
  }
}
