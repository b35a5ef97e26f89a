// What a Mac has on its ports and in its temp folders, which no box can have its own of.
import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { realPath } from '@rondo/workflow'
import type { Machine } from './profile.ts'

/** Each takes a statement, and a profile has a limited size. A folder that has more stays closed. */
const MOST_TAKEN = 500

const output = async (file: string, ...args: string[]) =>
  (await promisify(execFile)(file, args, { env: {}, maxBuffer: Infinity })).stdout

/** @param isOurs says whether a process is in a box, whose servers are not the machine's. */
export async function servicePorts(isOurs: (pid: number) => boolean): Promise<number[]> {
  const [all, users] = await Promise.all([
    output('/usr/sbin/netstat', '-an'),
    // It fails if it finds nothing.
    output('/usr/sbin/lsof', '-nP', '-iTCP', '-sTCP:LISTEN', '-Fpn').catch(() => ''),
  ])
  return portsIn(all, users, isOurs)
}

/** `netstat` lists every user's sockets, and `lsof` tells whose the user's own are. */
export function portsIn(netstat: string, lsof: string, isOurs: (pid: number) => boolean): number[] {
  const bound = netstat.matchAll(/^(?:tcp\S*(?=.*LISTEN)|udp\S*) +\d+ +\d+ +\S+\.(\d+) +\*\.\*/gm)
  const ports = new Set([...bound].map(([, port]) => Number(port)))
  const processes = Map.groupBy(lsof.split(/^p/m), listing => isOurs(parseInt(listing)))
  const portsOf = (ours: boolean) =>
    processes
      .get(ours)
      ?.join('')
      .match(/(?<=^n.*:)\d+$/gm)
      ?.map(Number) ?? []
  for (const port of portsOf(true)) ports.delete(port)
  for (const port of portsOf(false)) ports.add(port)
  return [...ports]
}

/** `/tmp`, where the system's `mktemp` makes its files, and where its bash keeps a here-document. */
export async function findScratch(): Promise<Pick<Machine, 'scratch' | 'taken'>> {
  const users = realPath((await output('/usr/bin/getconf', 'DARWIN_USER_TEMP_DIR')).trim())
  return scratchIn([
    ['/private/tmp', ''],
    [users, 'tmp.'],
    ['/private/var/tmp', 'sh-thd'],
  ])
}

export function scratchIn(places: [folder: string, start: string][]): Pick<Machine, 'scratch' | 'taken'> {
  const open = places
    .map(([folder, start]) => ({ folder, start, names: readdirSync(folder).filter(name => name.startsWith(start)) }))
    .filter(({ names }) => names.length <= MOST_TAKEN)
  const taken = open.flatMap(({ folder, names }) => names.map(name => join(folder, name)))
  return { scratch: open.map(({ folder, start }) => `${folder}/${start}`), taken }
}
