// Gives a worktree the checkout's ignored files, as overlays or as copies. The checkout's own are never written.
import { lutimes, mkdir, rename, symlink, writeFile } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { oneLine, quoteForShell, SYSTEM_PATH, type WorktreeView } from '@rondo/workflow'
import { isAmong, BACKDATE, copyEntry, find, locate, makeParents, parentsOf, statDirect, statOf } from '../files.ts'
import { decode, runUtility } from '../programs.ts'
import type { Ignored } from './ignored.ts'
import type { Given, Layout } from './layout.ts'
import { relocateCopies, relocateVariables, writePythonHook } from './relocation.ts'

/** Each is a mount, which adds to a sandbox's start. */
const MAX_OVERLAYS = 64
/** Keeps links, modes and times, and clones where the file system can. */
const CP_FLAGS = process.platform === 'darwin' ? ['-cRPp'] : ['-RP', '--preserve=mode,timestamps', '--reflink=auto']
/** What the user cannot read, or has just deleted, their own commands do without too. */
const HARMLESS = /: (Permission denied|No such file or directory)$|is a socket/

// An overlay is a mount point, which can be emptied and not deleted. So that `rm -rf build && mkdir build` works all the
// same, these two commands take an empty overlay for a folder that is not there.
const START = `#!/bin/sh
set -f; IFS=:; rest=
for folder in $PATH; do [ "$folder/\${0##*/}" -ef "$0" ] || rest=$rest\${rest:+:}$folder; done
PATH=$rest; unset IFS
`

const RM = `
{ errors=$(LC_ALL=C rm "$@" 2>&1 >&3); status=$?; } 3>&1
only_mounts_are_left() {
  printf '%s\\n' "$errors" | grep -qv 'esource busy$' && return 1
  for path; do
    case $path in /*) ;; *) path=./$path; esac
    [ ! -e "$path" ] || [ -z "$(find "$path" ! -type d 2>&1)" ] || return 1
  done
}
[ $status != 0 ] && only_mounts_are_left "$@" && exit 0
[ -z "$errors" ] || printf '%s\\n' "$errors" >&2
exit $status
`

const MKDIR = (overlays: string) => `
is_empty_overlay() {
  for overlay in ${overlays}; do [ "$1" -ef "$overlay" ] && [ -z "$(ls -A "$overlay")" ] && return; done
  return 1
}
for word; do is_empty_overlay "$word" && exec mkdir -p "$@"; done
exec mkdir "$@"
`

/**
 * Decides what a worktree gets, and how. A small folder is a copy even where there are overlays, because a build often
 * begins by deleting it, and a mount cannot be deleted.
 */
export function planProvision(ignored: readonly Ignored[], overlays: boolean): Given[] {
  const depth = ({ name }: Ignored) => parentsOf(name).length
  const given: Given[] = []
  const names = new Set<string>()
  let spare = overlays ? MAX_OVERLAYS : 0
  for (const { size, ...entry } of ignored.toSorted((a, b) => depth(a) - depth(b))) {
    if (isAmong(entry.name, names)) continue
    const isOverlay = entry.isFolder && size !== 'small' && spare-- > 0
    if (size === 'large' && !isOverlay) continue
    given.push({ ...entry, isOverlay })
    names.add(entry.name)
  }
  return given
}

/** How a sandbox is to show a worktree, and the path by which the repository's git folder is reached from in there. */
type Shown = Promise<{ view: WorktreeView; origin: string }>

/** Whether the worktree has been shown at the checkout's path. Its `.git` and its ignored files then work only so. */
export const wasInPlace = ({ folder }: Layout): boolean => statOf(folder, 'origin') !== undefined

/** Makes what the sandbox needs to show a worktree at the checkout's path, which hides the repository's git folder. */
export async function viewInPlace(layout: Layout): Shown {
  const { repository, folder, files, uppers, given } = layout
  const { top, commonDir } = repository
  const [origin, again] = [join(folder, 'origin'), wasInPlace(layout)]
  if (!again) await symlink(commonDir, origin)
  const overlays: WorktreeView['overlays'] = []
  for (const { name } of given.filter(({ name, isOverlay }) => isOverlay && statDirect(top, name)?.isDirectory())) {
    // The child may have moved the folder above it, or have put a link there.
    if (again && !statDirect(files, name)?.isDirectory()) continue
    const path = decode(name)
    const [upper, work] = [join(uppers, path), join(folder, 'work', String(overlays.length))]
    await Promise.all([join(files, path), upper, work].map(each => mkdir(each, { recursive: true })))
    // It may be the only reason why git ignores what is written there.
    if (!again) await copyEntry(top, uppers, `${name}/.gitignore`)
    overlays.push({ path, upper, work })
  }
  const view = { folder: files, original: top, overlays, readable: [origin] }
  if (overlays.length === 0) return { view, origin }
  const [commands, mounts] = [join(folder, 'commands'), overlays.map(({ path }) => quoteForShell(join(top, path)))]
  await mkdir(commands, { recursive: true })
  await writeFile(join(commands, 'rm'), START + RM, { mode: 0o755 })
  await writeFile(join(commands, 'mkdir'), START + MKDIR(mounts.join(' ')), { mode: 0o755 })
  const env: WorktreeView['env'] = own => ({ ...own, PATH: commands + delimiter + (own.PATH ?? SYSTEM_PATH) })
  return { view: { ...view, readable: [origin, commands], env }, origin }
}

/** The same, for a worktree that is seen at its own path. */
export async function viewApart(layout: Layout): Shown {
  const { top, commonDir } = layout.repository
  const python = join(layout.folder, 'python')
  if (!statOf(layout.folder, 'python')) await writePythonHook(layout, python)
  // A prompt or a script may name their interpreters.
  const virtualenvs = layout.given.filter(({ name }) => statDirect(top, `${name}/pyvenv.cfg`))
  const readable = [commonDir, python, ...virtualenvs.map(({ name }) => join(top, decode(name)))]
  const env: WorktreeView['env'] = own => {
    const moved = relocateVariables(layout, own)
    return { ...moved, PYTHONPATH: [python, moved.PYTHONPATH].filter(Boolean).join(delimiter) }
  }
  return { view: { folder: layout.files, original: top, readable, env }, origin: commonDir }
}

/** Makes the copies, once the other files are there. All of them are older than those, so a build sees what is stale. */
export async function copyIgnored(layout: Layout, { relocate }: { relocate: boolean }): Promise<void> {
  const { repository, folder, files, given } = layout
  const copies = { folders: [] as string[], files: [] as string[] }
  for (const { name, isFolder } of given.filter(({ isOverlay }) => !isOverlay)) {
    if (!statDirect(repository.top, name) || !makeParents(files, name) || statOf(files, name)) continue
    await (isFolder ? copyFolder(layout, name) : copyEntry(repository.top, files, name).catch(unlessUnreadable))
    copies[isFolder ? 'folders' : 'files'].push(name)
  }
  // The user's own build may have run since the snapshot, and a clock may have been wrong.
  const [mark, time] = [join(folder, 'older'), (statOf(folder, 'git/HEAD')?.mtimeMs ?? 0) / 1000 - BACKDATE]
  await writeFile(mark, '')
  await lutimes(mark, time, time)
  const newer = copies.files.filter(name => (statOf(files, name)?.mtimeMs ?? 0) / 1000 > time)
  const names = [...newer, ...(await find(repository.environment, files, copies.folders, '-type', 'f', '-newer', mark))]
  await Promise.all(names.map(name => lutimes(locate(files, name), time, time)))
  if (relocate) await relocateCopies(layout, copies)
}

/** Another process does this several times as quickly. */
async function copyFolder({ repository: { top, environment }, files }: Layout, name: string): Promise<void> {
  const [source, copy] = [join(top, decode(name)), join(files, decode(name))]
  const { code, signal, stderr } = await runUtility(environment, ['cp', ...CP_FLAGS, source, copy])
  const problem = stderr.split('\n').find(line => line && !HARMLESS.test(line)) ?? signal
  if (code !== 0 && problem) throw new Error(`${source} could not be copied: ${oneLine(problem, 300)}`)
}

function unlessUnreadable(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'EACCES') throw error
}

/** Once nothing is mounted: puts what was written to each overlay where the child saw it, if that place is still there. */
export async function gatherOverlays({ files, uppers, given }: Layout): Promise<void> {
  for (const { name } of given.filter(({ name, isOverlay }) => isOverlay && statDirect(files, name)?.isDirectory())) {
    await rename(locate(uppers, name), locate(files, name)).catch(() => undefined)
  }
}

/** Undoes {@link gatherOverlays}, so that they can be mounted again. */
export async function scatterOverlays({ files, uppers, given }: Layout): Promise<void> {
  for (const { name } of given.filter(({ name, isOverlay }) => isOverlay && statDirect(files, name)?.isDirectory())) {
    if (!statOf(uppers, name)) {
      await mkdir(uppers, { recursive: true })
      if (makeParents(uppers, name)) await rename(locate(files, name), locate(uppers, name))
    }
  }
  // Each needs its mount point.
  for (const { name } of given.filter(({ name, isOverlay }) => isOverlay && statOf(uppers, name))) {
    if (statDirect(files, dirname(name))?.isDirectory() && !statOf(files, name)) await mkdir(locate(files, name))
  }
}
