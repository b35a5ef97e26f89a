import { closeSync, fstatSync, lstatSync, openSync, readSync } from 'node:fs'

/** A run's log and its JSON both name it this early. */
const HEAD_BYTES = 2048
const STDOUT_AND_STDERR = [1, 2]

/** Whether a file holds what Rondo printed about one of these runs, or is about to get what this process prints. */
export function isOwnOutput(path: string, runIds: Iterable<string>): boolean {
  try {
    const file = lstatSync(path)
    if (!file.isFile()) return false
    if (STDOUT_AND_STDERR.map(fd => fstatSync(fd)).some(({ dev, ino }) => dev === file.dev && ino === file.ino))
      return true
    const [fd, head] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)]
    try {
      readSync(fd, head)
    } finally {
      closeSync(fd)
    }
    return [...runIds].some(runId => head.includes(runId))
  } catch {
    return false
  }
}
