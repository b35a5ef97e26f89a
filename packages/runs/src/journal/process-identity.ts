import { spawnSync } from 'node:child_process'
import { readFileSync, readlinkSync } from 'node:fs'
import { hostname } from 'node:os'
import { SYSTEM_PATH } from '@rondo/workflow'

const IS_LINUX = process.platform === 'linux'

/** Where process ids mean what they mean here. */
export function processSpace(): string {
  return IS_LINUX ? `${hostname()} ${readlinkSync('/proc/self/ns/pid')}` : hostname()
}

/** Tells a process from a later one that has its id. Undefined if there is no such process, or it has died. */
export function birthOf(pid: number): string | undefined {
  try {
    if (IS_LINUX) {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
      const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
      const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
      return state === 'Z' ? undefined : `${boot} ${fields[18] ?? ''}`
    }
    process.kill(pid, 0)
    // Without ps, as on Windows, the id alone has to do.
    const ps = spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], {
      encoding: 'utf8',
      env: { PATH: SYSTEM_PATH, TZ: 'UTC' },
    })
    return ps.error ? '' : ps.stdout.trim()
  } catch {
    return undefined
  }
}
