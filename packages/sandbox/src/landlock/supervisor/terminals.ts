// A box may open the terminals that it has made. The user's own are in the same folder, so Landlock allows none.
import { AT, closing, list, O, readProc, reopen } from '../kernel.ts'
import { rootsOf, withDescendants } from '../processes.ts'
import { type Answer, type Call, CONTINUE } from './call.ts'

/** @param path `/dev/pts/` and a number. */
export function openTerminal(call: Call, tag: number, path: string, flags: number): Answer {
  const line = `\ntty-index:\t${path.slice('/dev/pts/'.length)}\n`
  const holdsMaster = (pid: number) =>
    list(`/proc/${pid}/fdinfo`).some(fd => readProc(`${pid}/fdinfo/${fd}`).includes(line))
  // The terminal is held first: if its number is given to another after that, opening it fails.
  return call.with({ from: AT.FDCWD, path }, O.O_NOFOLLOW, terminal => {
    if (!holdsMaster(call.thread) && !withDescendants(rootsOf(process.pid, tag)).some(holdsMaster)) return CONTINUE
    const kept = flags & (O.O_WRONLY | O.O_RDWR | O.O_NONBLOCK | O.O_APPEND)
    return closing(reopen(terminal, kept | O.O_NOCTTY), fd => call.give(fd, flags))
  })
}
