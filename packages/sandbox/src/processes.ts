// The machine's processes and ports. Programs that run outside the host embed this, so it imports nothing from Node.
import { attempt } from './raw-files.ts'

const fs = process.getBuiltinModule('node:fs')

/** A file of /proc. Empty if its process has gone or lets nobody read it, and off Linux. */
export const readProc = (path: string): string => attempt(() => fs.readFileSync(`/proc/${path}`, 'latin1')) ?? ''

export const listProc = (path: string): string[] => attempt(() => fs.readdirSync(`/proc/${path}`)) ?? []

/** What one thread of a process has started, oldest first. Linux hands orphans to the first thread. */
export const childrenOf = (pid: number, thread: number | string = pid): number[] =>
  readProc(`${pid}/task/${thread}/children`).split(' ').filter(Boolean).map(Number)

/** `roots` and their descendants, parents first. */
export function withDescendants(roots: number[]): number[] {
  const found = [...roots]
  for (const pid of found) found.push(...listProc(`${pid}/task`).flatMap(thread => childrenOf(pid, thread)))
  return found
}

export const ownDescendants = (): number[] => withDescendants([process.pid]).slice(1)

/** Those that are gone are passed over. A negative id is a process group. */
export function killAll(pids: number[], signal: NodeJS.Signals = 'SIGKILL'): void {
  for (const pid of pids) attempt(() => process.kill(pid, signal))
}

/** Kills what `find` gives until `done`, because a process may start another just as it is killed. */
export async function killUntil(find: () => number[], done = () => find().length === 0): Promise<void> {
  for (let pause = 1; !done(); pause++) {
    killAll(withDescendants(find()))
    await new Promise(resolve => setTimeout(resolve, Math.min(pause, 100)))
  }
}

/** Of the user's own processes. A zombie stays for good where the first process of a container does not collect it. */
export const isRunning = (pid: number): boolean =>
  attempt(() => process.kill(pid, 0)) === true && !/\) Z [^)]*$/.test(readProc(`${pid}/stat`))

/** The TCP ports that something listens on, in the caller's network. Empty but on Linux. */
export function listeningPorts(): number[] {
  const found = (readProc('net/tcp') + readProc('net/tcp6')).matchAll(/^ *\d+: \w+:(\w{4}) \w+:\w{4} 0A /gm)
  return [...new Set([...found].map(([, port = '']) => parseInt(port, 16)))]
}
