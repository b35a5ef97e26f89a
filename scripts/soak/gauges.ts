// What this process holds, read from Linux and from the disk.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { Context } from '@deepseek-ai/cordis'
import { processesIn } from '../../packages/testkit/src/processes.ts'
import { StoredRuns } from '../../packages/runs/src/stored.ts'
import { createEnvironment } from '../../packages/workflow/src/index.ts'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void

export interface Places {
  cwd: string
  home: string
  temp: string
}

/** Everything of each kind that is held, by name, so that a leak can be shown. */
export function holdings({ cwd, home, temp }: Places, hosts: Context[]): Record<string, string[]> {
  const children = readdirSync('/proc/self/task').flatMap(id => words(`/proc/self/task/${id}/children`))
  return {
    descriptors: readdirSync('/proc/self/fd').flatMap(fd => unlessGone(() => readlinkSync(`/proc/self/fd/${fd}`))),
    threads: readdirSync('/proc/self/task'),
    processes: [...new Set([...children, ...processesIn(cwd)])]
      .filter(pid => Number(pid) !== process.pid)
      .map(pid => words(`/proc/${pid}/cmdline`).join(' ').slice(-80)),
    agents: hosts.flatMap(ctx => ctx.agents.list().map(({ id }) => id)),
    locks: new StoredRuns(createEnvironment())
      .list()
      .flatMap(({ status, runId }) => (status === 'running' ? runId : [])),
    worktrees: existsSync(join(home, 'worktrees')) ? readdirSync(join(home, 'worktrees')) : [],
    refs: execFileSync('git', ['for-each-ref', 'refs/rondo'], { cwd, encoding: 'utf8' }).split('\n').filter(Boolean),
    // dsh keeps the long output of commands in one folder of these, which goes when its host does.
    'temp folders': readdirSync(temp),
  }
}

/** In MB: what JavaScript can still reach, and what the process has of the machine's memory. */
export function memory(): { reachable: number; resident: number } {
  collectGarbage()
  const { heapUsed, external, rss } = process.memoryUsage()
  return { reachable: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 }
}

const words = (path: string) =>
  unlessGone(() => readFileSync(path, 'utf8')).flatMap(text => text.split(/[\s\0]/).filter(Boolean))

function unlessGone(read: () => string): string[] {
  try {
    return [read()]
  } catch {
    return []
  }
}
