// Gives a worktree the checkout's ignored files, as overlays or as copies. The checkout's own are never written.
import { lutimes, mkdir, rename, symlink, writeFile } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { SYSTEM_PATH, type WorktreeView } from '@rondo/workflow'
import { z } from 'zod'
import { BACKDATE, copyEntry, copyFolder } from './copy.ts'
import { find, locate, makeParents, parentsOf, statDirect, statOf } from './files.ts'
import { decode } from './git.ts'
import { type Ignored, isAmong } from './ignored.ts'
import { writeOverlayCommands } from './overlay-commands.ts'
import { writePythonHook } from './python.ts'
import { Relocation } from './relocation.ts'
import type { Repository } from './repository.ts'

/** Each is a mount, which adds to a sandbox's start. */
const MAX_OVERLAYS = 64
const COPIES_AT_ONCE = 4

/** One ignored file or folder that a worktree has. Its name is in Latin-1. */
export const GivenShape = z.object({
  name: z.string(),
  isFolder: z.boolean(),
  isPackages: z.boolean(),
  isOverlay: z.boolean(),
})
export type Given = z.infer<typeof GivenShape>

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

/** The ignored files of one worktree. */
export class Provision {
  /** Has what was written to each overlay, under the overlay's name. */
  readonly uppers: string
  readonly #folder: string
  readonly #files: string
  readonly #repository: Repository
  readonly #given: readonly Given[]

  /** @param folder the worktree's own, out of the child's reach. */
  constructor(folder: string, files: string, repository: Repository, given: readonly Given[]) {
    this.uppers = join(folder, 'upper')
    this.#folder = folder
    this.#files = files
    this.#repository = repository
    this.#given = given
  }

  /**
   * Makes what the sandbox needs to show a worktree at the checkout's path. That hides the repository's git folder,
   * so `origin` is another way to it.
   */
  async viewInPlace(): Promise<{ view: WorktreeView; origin: string }> {
    const { top, commonDir } = this.#repository
    const origin = join(this.#folder, 'origin')
    await symlink(commonDir, origin)
    const overlays: WorktreeView['overlays'] = []
    for (const { name } of this.#given.filter(({ isOverlay }) => isOverlay)) {
      if (!statDirect(top, name)?.isDirectory()) continue
      const path = decode(name)
      const [upper, work] = [join(this.uppers, path), join(this.#folder, 'work', String(overlays.length))]
      await Promise.all([join(this.#files, path), upper, work].map(folder => mkdir(folder, { recursive: true })))
      // It may be the only reason why git ignores what is written there.
      await copyEntry(top, this.uppers, `${name}/.gitignore`)
      overlays.push({ path, upper, work })
    }
    const view = { folder: this.#files, original: top, overlays, readable: [origin] }
    if (overlays.length === 0) return { view, origin }
    const commands = join(this.#folder, 'commands')
    await writeOverlayCommands(
      commands,
      overlays.map(({ path }) => join(top, path)),
    )
    const env: WorktreeView['env'] = given => ({ ...given, PATH: commands + delimiter + (given.PATH ?? SYSTEM_PATH) })
    return { view: { ...view, readable: [origin, commands], env }, origin }
  }

  /** The same, for a worktree that is seen at its own path. */
  async viewApart(): Promise<{ view: WorktreeView; origin: string }> {
    const { top, commonDir } = this.#repository
    const python = join(this.#folder, 'python')
    await writePythonHook(python, top, this.#files)
    // A prompt or a script may name their interpreters.
    const virtualenvs = this.#given.filter(({ name }) => statDirect(top, `${name}/pyvenv.cfg`))
    const readable = [commonDir, python, ...virtualenvs.map(({ name }) => join(top, decode(name)))]
    const env: WorktreeView['env'] = given => {
      const moved = new Relocation(top, this.#files).env(given)
      return { ...moved, PYTHONPATH: [python, moved.PYTHONPATH].filter(Boolean).join(delimiter) }
    }
    return { view: { folder: this.#files, original: top, readable, env }, origin: commonDir }
  }

  /** Makes the copies, once the other files are there. All of them are older than those, so a build sees what is stale. */
  async copy({ relocate }: { relocate: boolean }): Promise<void> {
    const { top } = this.#repository
    const copies = { folders: [] as string[], files: [] as string[] }
    const queue = this.#given.filter(({ isOverlay }) => !isOverlay).values()
    const work = async () => {
      for (const { name, isFolder } of queue) {
        if (!statDirect(top, name) || !makeParents(this.#files, name) || statOf(this.#files, name)) continue
        await (isFolder
          ? copyFolder(top, this.#files, name)
          : copyEntry(top, this.#files, name).catch(unlessUnreadable))
        copies[isFolder ? 'folders' : 'files'].push(name)
      }
    }
    // All have ended before a failure has the worktree deleted.
    const results = await Promise.allSettled(Array.from({ length: COPIES_AT_ONCE }, work))
    for (const result of results) if (result.status === 'rejected') throw result.reason
    await this.#backdate(copies)
    if (relocate) await new Relocation(top, this.#files).mend(copies)
  }

  /** Once nothing is mounted: puts what was written to each overlay where the child saw it, if that place is still there. */
  async gather(): Promise<void> {
    for (const { name, isOverlay } of this.#given) {
      if (!isOverlay || !statDirect(this.#files, name)?.isDirectory()) continue
      await rename(locate(this.uppers, name), locate(this.#files, name)).catch(() => undefined)
    }
  }

  /** The user's own build may have run since the snapshot, and a clock may have been wrong. */
  async #backdate({ folders, files }: { folders: string[]; files: string[] }): Promise<void> {
    if (folders.length + files.length === 0) return
    const mark = join(this.#folder, 'older')
    const time = (statOf(this.#folder, 'git/HEAD')?.mtimeMs ?? 0) / 1000 - BACKDATE
    await writeFile(mark, '')
    await lutimes(mark, time, time)
    const newer = files.filter(name => (statOf(this.#files, name)?.mtimeMs ?? 0) / 1000 > time)
    const names = [...newer, ...(await find(this.#files, folders, '-type', 'f', '-newer', mark))]
    await Promise.all(names.map(name => lutimes(locate(this.#files, name), time, time)))
  }
}

/** Those of the host's variables that `view` changes or adds. Those that a shell sets by itself are left out. */
export function changedVariables(view: WorktreeView): Record<string, string> {
  const all = Object.entries(view.env?.(process.env as Record<string, string>) ?? {})
  const isOwn = (name: string) => /^(?!(OLD)?PWD$|_$)[A-Za-z_]\w*$/.test(name)
  return Object.fromEntries(all.filter(([name, value]) => isOwn(name) && value !== process.env[name]))
}

function unlessUnreadable(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'EACCES') throw error
}
