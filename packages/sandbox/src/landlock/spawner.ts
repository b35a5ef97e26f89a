// Runs in a thread of the supervisor, which restricts itself, starts a box's server and ends. The server inherits the
// limits, and the filter's listener stays in the supervisor.
import { boxPolicy, type BoxTraits, installFilter, WITH_LISTENER } from './filter.ts'
import { loadKoffi } from './kernel.ts'
import { restrictSelf } from './ruleset.ts'

export interface SpawnOrder {
  ruleset: number
  traits: BoxTraits
  args: string[]
  stdio: number[]
}

export interface Spawned {
  listener: number
  /** Missing if Node could not be started. */
  server?: number
}

export function main(): void {
  const thread = process.getBuiltinModule('node:worker_threads')
  loadKoffi(thread.workerData as string)
  const { spawn } = process.getBuiltinModule('node:child_process')
  thread.parentPort?.once('message', ({ ruleset, traits, args, stdio }: SpawnOrder) => {
    restrictSelf(ruleset)
    const listener = installFilter(boxPolicy(traits), WITH_LISTENER)
    const child = spawn(process.execPath, args, { stdio, env: {}, cwd: '/', detached: true })
    child.unref()
    thread.parentPort?.postMessage({ listener, server: child.pid } satisfies Spawned)
  })
}
