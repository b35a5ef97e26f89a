import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { hostPath, SYSTEM_PATH } from '@rondo/workflow'

const WORK_MS = 30 * 60_000

export interface ProgramOptions {
  cwd?: string
  /** Its PATH is where the program is looked for. */
  env: NodeJS.ProcessEnv
  /** In Latin-1, as the output is. */
  input?: string
  timeoutMs?: number
}

export interface Ended {
  code: number | null
  signal: string | null
  /** In Latin-1, which keeps every byte of a file name. */
  stdout: string
  stderr: string
}

/** As {@link runProgram}, for `cp`, `find` and the like. They are the system's own, whatever the user's PATH begins with. */
export function runUtility(name: string, args: readonly string[], cwd?: string): Promise<Ended> {
  return runProgram(name, args, { cwd, env: { PATH: SYSTEM_PATH + delimiter + hostPath([cwd]), LC_ALL: 'C' } })
}

/** Runs a program with the host's rights. Rejects only if it cannot be started. */
export async function runProgram(name: string, args: readonly string[], options: ProgramOptions): Promise<Ended> {
  const { cwd, env, input = '', timeoutMs = WORK_MS } = options
  // Detached, so that the Ctrl-C that cancels a run does not kill the commands that keep its work.
  const child = spawn(name, args, { cwd, env, detached: true })
  // One that could not be started, as for want of descriptors, may have no pipes.
  await once(child, 'spawn')
  // The whole group, because ssh or git's own helper would outlive git and keep its pipes open.
  const timer = setTimeout(() => killGroup(child.pid), timeoutMs)
  const closed = once(child, 'close').finally(() => clearTimeout(timer))
  child.stdin.on('error', () => undefined).end(input, 'latin1')
  const [stdout, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), closed])
  return { code: child.exitCode, signal: child.signalCode, stdout: stdout.toString('latin1'), stderr }
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid)
  } catch {
    // It has just ended.
  }
}
