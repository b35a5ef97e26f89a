// The sandbox for Linux machines without user namespaces. docs/landlock.md says how it works.
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { release } from 'node:os'
import type { Backend, Unusable } from '../backend.ts'
import { readProc } from '../processes.ts'
import { SEAL, SPAWNER } from '../programs.embed.ts'
import { E } from './constants.ts'
import { loadKoffi } from './kernel.ts'
import { landlockAbi, LOWEST_ABI } from './ruleset.ts'
import type { SealOptions } from './seal.ts'
import { Supervisor } from './supervisor-client.ts'
import { LOWEST_TAG, NO_TAG, tagOf } from './protocol.ts'

const BUBBLEWRAP = 'install bubblewrap and allow it user namespaces'

/** The addon itself, which loads in a fraction of the time that koffi's JavaScript takes to choose it. */
function findKoffi(): string {
  const require = createRequire(import.meta.url)
  const { version } = require('koffi') as { version: string }
  const isAddon = (path: string) =>
    path.endsWith('/koffi.node') && (require(path) as { version: string }).version === version
  return Object.keys(require.cache).find(isAddon) ?? require.resolve('koffi')
}

const unusable = (problem: string, remedy: string): Unusable => ({ problem, remedy: `${remedy}, or ${BUBBLEWRAP}.` })

function obstacle(abi: number): Unusable | undefined {
  if (abi === -E.EOPNOTSUPP) {
    return unusable('Landlock is turned off in this kernel', 'Add `landlock` to the `lsm=` boot parameter')
  }
  if (abi < 0) {
    const problem = `Linux ${release()} has no Landlock here, or a container's seccomp profile hides it`
    return unusable(problem, 'Use Linux 6.2 or later, with a profile that allows the `landlock_` system calls')
  }
  if (abi < LOWEST_ABI) {
    const problem = `Linux ${release()} has version ${abi} of Landlock, which cannot stop a command from truncating any file`
    return unusable(problem, 'Use Linux 6.2 or later')
  }
  if (!existsSync(`/proc/self/task/${process.pid}/children`)) {
    return unusable("This kernel does not list a process's children in /proc", 'Use one with CONFIG_PROC_CHILDREN')
  }
  if (Number(readProc('sys/kernel/yama/ptrace_scope')) > 1) {
    const problem = 'kernel.yama.ptrace_scope is above 1, so Rondo cannot read what its commands ask of the kernel'
    return unusable(problem, 'Set it to 1 with `sysctl`')
  }
  const tag = tagOf(0) ?? NO_TAG
  if (tag === NO_TAG) return undefined
  const limited = 'The number of file locks is limited, and Rondo marks its commands by that limit'
  if (tag <= LOWEST_TAG) return unusable(limited, 'Run `ulimit -x unlimited`')
  return { problem: "This is inside Rondo's Landlock sandbox, which cannot hold another", remedy: 'Run it outside.' }
}

/** @param highestAbi makes it work as it does on a kernel with that version of Landlock. */
export function landlock(highestAbi = Infinity): Backend | Unusable {
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch)) {
    return { problem: 'Rondo uses Landlock only on Linux, on x64 and arm64', remedy: `On Linux, ${BUBBLEWRAP}.` }
  }
  let koffi: string
  try {
    koffi = findKoffi()
    loadKoffi(koffi)
  } catch (error) {
    const problem = `The package koffi, through which Rondo uses Landlock, did not load: ${String(error).split('\n')[0] ?? ''}`
    return unusable(problem, 'Install Rondo again with its optional dependencies')
  }
  const abi = Math.min(landlockAbi(), highestAbi)
  let supervisor: Supervisor | undefined
  return (
    obstacle(abi) ?? {
      name: 'landlock',
      mounts: false,
      overlays: false,
      launch(limits, args) {
        if (!supervisor?.running) supervisor = new Supervisor({ koffi, abi, spawner: SPAWNER })
        return supervisor.launch(limits, args)
      },
      seal({ rules }, argv) {
        const options: SealOptions = { koffi, abi, rules }
        return [process.execPath, '-e', SEAL, '--', JSON.stringify(options), ...argv]
      },
      close: async () => supervisor?.close(),
    }
  )
}
