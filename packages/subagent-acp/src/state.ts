// A session's private copy of its agent's state. Whatever its commands change there, no other session reads.
import { randomBytes } from 'node:crypto'
import { copyFileSync, existsSync, globSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { copyFile, mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises'
import { hostname } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { isRunning } from '@rondo/sandbox/processes'
import { realPath } from '@rondo/workflow'
import { follow, isFile, type Surroundings } from './install.ts'
import { type Needs, TRANSCRIPTS } from './needs.ts'

const KEEP_TRANSCRIPTS_MS = 30 * 24 * 3600 * 1000
const IN_USE = /^(.*)\.open-(\d+)@(.*)$/

/** Makes an empty folder among Rondo's records. Its name says which process uses it. */
export function makeStateFolder(records: string, agent: string): string {
  const name = `${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-${agent.replace(/\W/g, '')}`
  const folder = join(records, 'agents', `${name}-${randomBytes(3).toString('hex')}.open-${process.pid}@${hostname()}`)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}

/** Copies the user's settings files, and links their folders. Gives the paths of the user's that have to be readable. */
export function fillState(top: string, { folders, files = {} }: Needs, isWork: Surroundings['isWork']): string[] {
  const shown = folders.flatMap(({ real, copy, settings }) => {
    mkdirSync(join(top, copy), { recursive: true })
    const names = existsSync(real) && settings.length > 0 ? globSync(settings, { cwd: real }) : []
    return [...new Set(names)].flatMap(name => {
      const [from, to] = [join(real, name), join(top, copy, name)]
      if (follow([from], isWork).length === 0) return []
      mkdirSync(dirname(to), { recursive: true })
      if (isFile(from)) {
        copyFileSync(from, to)
        return [from]
      }
      symlinkSync(realPath(from), to)
      const links = readdirSync(from, { withFileTypes: true }).filter(entry => entry.isSymbolicLink())
      return [from, ...links.flatMap(link => follow([join(from, link.name)], isWork))]
    })
  })
  for (const [name, content] of Object.entries(files)) writeFileSync(join(top, name), content)
  return shown
}

/** The name that a session's folder has once it is closed. */
export const nameOfState = (folder: string): string => basename(folder).replace(IN_USE, '$1')

/** Gives an empty folder the transcripts of an earlier session, so that its agent can load that. The originals stay. */
export async function copyTranscripts(name: string, folder: string): Promise<void> {
  const top = dirname(folder)
  const earlier = (await readdir(top)).find(each => nameOfState(each) === name)
  if (earlier) await copyOnly(join(top, earlier), folder, TRANSCRIPTS)
}

/** Follows no link, since commands have had the folder. */
async function copyOnly(from: string, to: string, starts: string[]): Promise<void> {
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)]
    const isWanted = starts.some(start => entry.name.startsWith(start))
    const below = isWanted ? [''] : startsBelow(entry.name, starts)
    if (entry.isFile() && isWanted) await copyFile(source, copy)
    if (!entry.isDirectory() || below.length === 0) continue
    await mkdir(copy)
    await copyOnly(source, copy, below)
  }
}

const startsBelow = (name: string, starts: string[]) =>
  starts.flatMap(start => (start.startsWith(`${name}/`) ? start.slice(name.length + 1) : []))

/** Deletes all of a folder but its transcripts. No process may be left in it. Never rejects. */
export async function closeStateFolder(folder: string, kept = TRANSCRIPTS): Promise<void> {
  try {
    if (await keepOnly(folder, kept)) await rename(folder, folder.replace(IN_USE, '$1'))
  } catch {
    // A later run tries again.
  }
}

/** Closes the folders that a host left when it was killed, and deletes old transcripts. Never rejects. */
export async function tidyStateFolders(records: string): Promise<void> {
  const top = join(records, 'agents')
  for (const name of await readdir(top).catch(() => [])) {
    const [, , pid, host] = IN_USE.exec(name) ?? []
    const isOld = Date.now() - Date.parse(name.slice(0, 10)) > KEEP_TRANSCRIPTS_MS
    if (pid ? host === hostname() && !isRunning(Number(pid)) : isOld) {
      await closeStateFolder(join(top, name), isOld ? [] : TRANSCRIPTS)
    }
  }
}

/** Follows no link, since commands have had the folder. Gives whether anything is left. */
async function keepOnly(folder: string, starts: string[]): Promise<boolean> {
  let isLeft = false
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name)
    const below = startsBelow(entry.name, starts)
    if (starts.some(start => entry.name.startsWith(start))) isLeft = true
    else if (entry.isDirectory() && below.length > 0) isLeft = (await keepOnly(path, below)) || isLeft
    else await rm(path, { recursive: true, force: true })
  }
  if (!isLeft) await rmdir(folder)
  return isLeft
}
