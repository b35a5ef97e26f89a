import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'

const IS_LINUX = process.platform === 'linux'
/** Elsewhere a reading costs a process. */
const PERIOD_MS = IS_LINUX ? 100 : 1000

/** Of a process and, on Linux, of all that it has started. Rejects if it has just exited. */
async function residentKb(pid: string): Promise<number> {
  if (!IS_LINUX) return Number((await promisify(execFile)('/bin/ps', ['-o', 'rss=', '-p', pid], { env: {} })).stdout)
  let kb = Number(/^VmRSS:\s*(\d+)/m.exec(readProc(`${pid}/status`))?.[1] ?? 0)
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    const children = readProc(`${pid}/task/${thread}/children`)
    for (const child of children.split(' ').filter(Boolean)) kb += await residentKb(child).catch(() => 0)
  }
  return kb
}

/** Empty for what has just ended. Synchronous, because the thread pool costs many times what these reads do. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8')
  } catch {
    return ''
  }
}

/** Calls `exceeded` when a process holds more than `maxMb`. V8's heap limit does not cover typed arrays. */
export function watchMemory(pid: number, maxMb: number, exceeded: () => void): () => void {
  const check = async () => (await residentKb(String(pid)).catch(() => 0)) > maxMb * 1024 && exceeded()
  const timer = setInterval(() => void check(), PERIOD_MS).unref()
  return () => clearInterval(timer)
}
