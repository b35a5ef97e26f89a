// An agent's process, with everything that it starts. All of it ends with the host, however the host does.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import type { Readable, Writable } from 'node:stream'
import { tempOf } from '@rondo/sandbox/system'
import { Reaper } from '@rondo/workflow/reaper'
import type { Scope } from './access.ts'
import { findInstall } from './install.ts'
import type { Setup } from './launch.ts'

export interface AgentProcess {
  stdin: Writable
  stdout: Readable
  stderr: Readable
  /** Says how it ended. Never rejects. */
  exited: Promise<string>
  /** Settles when nothing of it is left. */
  kill(): Promise<void>
}

/** The name of a variable by which an agent's processes are known. */
export const newMark = (): string => `RONDO_AGENT_${randomUUID().replaceAll('-', '')}`

export const describeExit = (code: number | null, signal: string | null): string =>
  signal ? `was killed by ${signal}` : `exited with code ${code}`

/** Starts an agent with all of the user's rights, variables and state. */
export function startUnconfined({ agent, environment }: Setup, { cwd, access }: Scope): AgentProcess {
  const { command } = findInstall(agent.command, { ...environment, general: [], isWork: () => false })
  // Without TMPDIR, SQLite picks /var/tmp.
  const user = { ...environment.env, PWD: cwd, TMPDIR: tempOf(environment.env) }
  // Agents run each command in a process group of its own, so killing the agent's group would leave those running.
  const mark = newMark()
  const env = { ...user, ...agent.env?.(access, user), [mark]: '1' }
  const child = spawn('/bin/sh', ['-c', command], { cwd, env, detached: true })
  const exited = new Promise<string>(resolve => {
    child.on('error', error => resolve(`could not be run: ${error.message}`))
    child.on('exit', (code, signal) => resolve(describeExit(code, signal)))
  })
  const reaper = new Reaper(mark)
  if (child.pid !== undefined) reaper.cover(child.pid)
  async function kill(): Promise<void> {
    await reaper.close()
    child.kill('SIGKILL')
    await exited
  }
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, kill }
}
