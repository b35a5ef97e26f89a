import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { descendantsOf } from '@rondo/workflow/reaper'

const IS_LINUX = process.platform === 'linux'
/** Elsewhere a reading costs a process. */
const PERIOD_MS = IS_LINUX ? 100 : 1000

async function residentKb(pid: number): Promise<number> {
  if (IS_LINUX) return Number(/^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1])
  return Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])).stdout)
}

/** Calls `exceeded` when a process, with those that it started, holds more than `maxMb`. V8's heap limit does not cover typed arrays. */
export function watchMemory(pid: number, maxMb: number, exceeded: () => void): () => void {
  const timer = setInterval(() => {
    Promise.all([pid, ...descendantsOf(pid)].map(residentKb)).then(
      sizes => sizes.reduce((sum, kb) => sum + (kb || 0), 0) > maxMb * 1024 && exceeded(),
      () => undefined, // It has just exited.
    )
  }, PERIOD_MS).unref()
  return () => clearInterval(timer)
}
