// Runs in a thread of the supervisor, which restricts itself, starts a box's server and ends. The server inherits the
// limits, and the filter's listener stays in the supervisor.
import { E } from './constants.ts'
import { boxPolicy, type BoxTraits, installFilter, type Policy, WITH_LISTENER } from './filter.ts'
import { loadKoffi } from './kernel.ts'
import { restrictSelf } from './ruleset.ts'

export interface SpawnOrder {
  ruleset: number
  traits: BoxTraits
  args: string[]
  stdio: number[]
}

/** The listener comes first, because starting the server makes calls that wait for an answer. */
export type SpawnNews = { listener: number } | { server: number }

function confine(policy: Policy): number {
  try {
    return installFilter(policy, WITH_LISTENER)
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).errno !== -E.EBUSY) throw cause
    const problem = 'another program already supervises this one through seccomp, and Linux allows one'
    const remedy = 'Run Rondo outside that program, or install bubblewrap and allow it user namespaces'
    throw new Error(`${problem}. ${remedy}`, { cause })
  }
}

export function main(): void {
  const thread = process.getBuiltinModule('node:worker_threads')
  loadKoffi(thread.workerData as string)
  const { spawn } = process.getBuiltinModule('node:child_process')
  const tell = (news: SpawnNews) => thread.parentPort?.postMessage(news)
  thread.parentPort?.once('message', ({ ruleset, traits, args, stdio }: SpawnOrder) => {
    restrictSelf(ruleset)
    tell({ listener: confine(boxPolicy(traits)) })
    const child = spawn(process.execPath, args, { stdio, env: {}, cwd: '/', detached: true })
    child.unref()
    if (child.pid) tell({ server: child.pid })
  })
}
