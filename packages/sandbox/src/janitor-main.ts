// What the janitor does once the host has died.
import { GitGuard } from './git/guard.ts'
import { isRunning } from './processes.ts'
import { attempt, list, remove, toBytes } from './raw-files.ts'

/** A process that is stuck, or a new one with the same id, must not put the restore off for ever. */
const PATIENCE_MS = 30_000

/** Its arguments are the folder, and the ids of the processes to wait for. */
export async function main(): Promise<void> {
  const [folder = '', ...pids] = process.argv.slice(1)
  const deadline = Date.now() + PATIENCE_MS
  while (pids.map(Number).some(isRunning) && Date.now() < deadline) await new Promise(done => setTimeout(done, 10))
  for (const name of list(toBytes(folder)).keys()) {
    if (name.startsWith('git-')) attempt(() => GitGuard.finishStored(`${folder}/${name}`))
  }
  remove(toBytes(folder))
}
