import { constants } from 'node:fs'
import { copyFile, lutimes, readlink, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { oneLine } from '@rondo/workflow'
import { locate, statOf } from './files.ts'
import { decode } from './git.ts'
import { runUtility } from './program.ts'

/** A copy is at least this many seconds old, so that what is written next is newer however coarse the clock is. */
export const BACKDATE = 2
/** Keeps links, modes and times, and clones where the file system can. */
const CP_FLAGS = process.platform === 'darwin' ? ['-cRPp'] : ['-RP', '--preserve=mode,timestamps', '--reflink=auto']
/** What the user cannot read, or has just deleted, their own commands do without too. */
const HARMLESS = /: (Permission denied|No such file or directory)$|is a socket/

/** Copies the file or link `name` from one folder to another, where it does not exist yet. */
export async function copyEntry(from: string, to: string, name: string): Promise<void> {
  const [source, copy, stats] = [locate(from, name), locate(to, name), statOf(from, name)]
  if (stats?.isSymbolicLink()) return symlink(await readlink(source, 'buffer'), copy)
  if (!stats?.isFile()) return
  await copyFile(source, copy, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL)
  await lutimes(copy, stats.atime, Math.min(stats.mtimeMs / 1000, Date.now() / 1000 - BACKDATE))
}

/** As {@link copyEntry}, for a folder. It is done in another process, which is several times as quick. */
export async function copyFolder(from: string, to: string, name: string): Promise<void> {
  const [source, copy] = [join(from, decode(name)), join(to, decode(name))]
  const { code, signal, stderr } = await runUtility('cp', [...CP_FLAGS, source, copy])
  const problem = stderr.split('\n').find(line => line && !HARMLESS.test(line)) ?? signal
  if (code !== 0 && problem) throw new Error(`${source} could not be copied: ${oneLine(problem, 300)}`)
}
