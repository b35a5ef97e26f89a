// What one name in a folder holds. Names are relative, and in Latin-1, which keeps every byte.
import * as fs from 'node:fs'
import { open } from 'node:fs/promises'
import { locate, parentsOf } from '../files.ts'
import { decode } from '../programs.ts'

const PERMISSIONS = 0o7777
const SYNCS_AT_ONCE = 32

export interface Entry {
  kind: 'file' | 'link' | 'folder'
  mode: number
  /** A file's bytes or a link's target. Empty for a folder. */
  content: Buffer
  /** Without it, a new entry is this process's. */
  owner?: { uid: number; gid: number }
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code

/** '' for a name at the top. */
export const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('/')))

/** Whether `name` can be reached through folders alone. Nothing is ever read or written through a link. */
export const isReachable = (top: string, name: string): boolean =>
  parentsOf(name).every(folder => fs.lstatSync(locate(top, folder), { throwIfNoEntry: false })?.isDirectory())

/** Undefined only if nothing is there. What cannot be looked at is an error, and is not taken for absent. */
export const statEntry = (top: string, name: string): fs.Stats | undefined =>
  isReachable(top, name) ? fs.lstatSync(locate(top, name), { throwIfNoEntry: false }) : undefined

export const childrenOf = (top: string, folder: string): string[] =>
  fs.readdirSync(locate(top, folder), 'latin1').map(name => `${folder}/${name}`)

export function readEntry(top: string, name: string): Entry | undefined {
  const [path, stats] = [locate(top, name), statEntry(top, name)]
  if (!stats) return
  const status = { mode: stats.mode & PERMISSIONS, owner: { uid: stats.uid, gid: stats.gid } }
  if (stats.isFile()) return { kind: 'file', content: fs.readFileSync(path), ...status }
  if (stats.isSymbolicLink()) return { kind: 'link', content: fs.readlinkSync(path, 'buffer'), ...status }
  if (stats.isDirectory()) return { kind: 'folder', content: Buffer.alloc(0), ...status }
  throw new Error(`${decode(name)} is not a file, a link or a folder`)
}

export const sameContent = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a && b ? a.kind === b.kind && a.content.equals(b.content) : a === b

export const sameEntry = (a: Entry | undefined, b: Entry | undefined): boolean =>
  sameContent(a, b) && (a?.kind !== 'file' || a.mode === b?.mode)

/** Makes a name that does not exist. A folder that has no owner is a new one, and `umask` applies to its mode. */
export function createEntry(top: string, name: string, { kind, mode, content, owner }: Entry): void {
  const path = locate(top, name)
  if (kind === 'link') fs.symlinkSync(content, path)
  else if (kind === 'folder') fs.mkdirSync(path, mode)
  else fs.writeFileSync(path, content, { flag: 'wx', mode: 0o600 })
  // Only root may give a file away, but anyone may give it to a group of their own.
  for (const uid of owner ? [owner.uid, -1] : []) {
    try {
      fs.lchownSync(path, uid, owner?.gid ?? -1)
      break
    } catch (error) {
      if (!['EPERM', 'EINVAL', 'ENOTSUP'].includes(codeOf(error) ?? '')) throw error
    }
  }
  if (kind === 'file' || (kind === 'folder' && owner)) fs.chmodSync(path, mode)
}

/** Renames, but gives false sooner than replace what `to` holds, or follow a link to either name. */
export function moveEntry(top: string, from: string, to: string): boolean {
  const [source, target, stats] = [locate(top, from), locate(top, to), statEntry(top, from)]
  if (!stats || !isReachable(top, to) || statEntry(top, to)) return false
  if (stats.isFile() && hardLink(source, target)) fs.unlinkSync(source)
  else if (statEntry(top, to)) return false
  else fs.renameSync(source, target)
  return true
}

/** Unlike a rename, this fails if an editor has just saved a file there. Some file systems cannot do it at all. */
export function hardLink(source: fs.PathLike, target: fs.PathLike): boolean {
  try {
    fs.linkSync(source, target)
    return true
  } catch {
    return false
  }
}

/** Waits until files' bytes and folders' names would survive a power cut. */
export async function sync(paths: readonly fs.PathLike[]): Promise<void> {
  for (let at = 0; at < paths.length; at += SYNCS_AT_ONCE) {
    await Promise.all(
      paths.slice(at, at + SYNCS_AT_ONCE).map(async path => {
        const file = await open(path)
        await file.sync().finally(() => file.close())
      }),
    )
  }
}
