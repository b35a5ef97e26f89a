// Which processes belong to a box. macOS has no namespace for them, and a daemon can shed its parent, its group and its
// variables. It cannot shed its sandbox, so the kernel is asked which processes can read the box's badge.
import type Koffi from 'koffi'
import { killUntil } from '../processes.ts'

const { rmSync } = process.getBuiltinModule('node:fs')

const [ALL_PIDS, BY_PARENT] = [1, 6]
const LAUNCHD = 1
const MOST_PIDS = 100_000
/** SANDBOX_FILTER_PATH, and SANDBOX_CHECK_NO_REPORT. */
const QUIETLY_BY_PATH = 1 | (1 << 30)
/** A process that is stuck in the kernel must not hold a run up for ever. */
const PATIENCE_MS = 10_000

/** The two files in a box's folder. Its processes can read only the first, and any other process both or neither. */
export const [BADGE, CONTROL] = ['badge', 'control']

interface Kernel {
  /** All processes, or those that launchd has started or adopted. */
  pids(which: 'all' | 'orphans'): number[]
  /** Undefined if the process is gone. */
  canRead(pid: number, path: string): boolean | undefined
}

/** @param koffi the path of that package. */
export function loadKernel(koffi: string): Kernel {
  const ffi = process.getBuiltinModule('node:module').createRequire(koffi)(koffi) as typeof Koffi
  const system = ffi.load('/usr/lib/libSystem.B.dylib')
  const list = system.func('int proc_listpids(uint32_t, uint32_t, void *, int)')
  const check = system.func('int sandbox_check(int, const char *, int, ...)')
  const found = new Int32Array(MOST_PIDS)
  return {
    pids(which) {
      const filter = which === 'all' ? [ALL_PIDS, 0] : [BY_PARENT, LAUNCHD]
      const bytes = list(...filter, found, found.byteLength) as number
      return [...found.subarray(0, Math.max(0, bytes) / found.BYTES_PER_ELEMENT)].filter(pid => pid > LAUNCHD)
    },
    canRead: (pid, path) =>
      [true, false][check(pid, 'file-read-data', QUIETLY_BY_PATH, 'const char *', path) as number],
  }
}

export function isMember(kernel: Kernel, folder: string, pid: number): boolean {
  const fits = (id: number) =>
    kernel.canRead(id, `${folder}/${CONTROL}`) === false && kernel.canRead(id, `${folder}/${BADGE}`) === true
  // If one of the files has been deleted, a process outside might fit too, and then this one does.
  return fits(pid) && !fits(process.pid)
}

/** Kills until none is left. What a killed process had started is an orphan on the next pass. */
export function killMembers(kernel: Kernel, folder: string, which: 'all' | 'orphans'): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS
  return killUntil(() => (Date.now() < deadline ? kernel.pids(which).filter(pid => isMember(kernel, folder, pid)) : []))
}

/** The last thing that is done for a box, in a process that outlives the host. Its arguments are koffi and the folder. */
export async function main(): Promise<void> {
  const [koffi = '', folder = ''] = process.argv.slice(1)
  await killMembers(loadKernel(koffi), folder, 'all')
  rmSync(folder, { recursive: true, force: true })
}
