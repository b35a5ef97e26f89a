import { spawn } from 'node:child_process'
import { Reaper } from '@rondo/workflow/reaper'
import type { Scope } from './access.ts'
import { planUnconfined, type Setup } from './launch.ts'
import { describeExit, newMark, type Running } from './process.ts'

/** Starts an agent with all of the user's rights, variables and state. */
export function runUnconfined(setup: Setup, scope: Scope): Running {
  const { argv, cwd, env } = planUnconfined(setup, scope)
  // Agents run each command in a process group of its own, so killing the agent's group would leave those running.
  const mark = newMark()
  const child = spawn(argv[0] ?? '', argv.slice(1), { cwd, env: { ...env, [mark]: '1' }, detached: true })
  const exited = new Promise<string>(resolve => {
    child.on('error', error => resolve(`could not be run: ${error.message}`))
    child.on('exit', (code, signal) => resolve(describeExit(code, signal)))
  })
  const reaper = new Reaper(mark)
  if (child.pid !== undefined) reaper.cover(child.pid)
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    exited,
    denials: '',
    attend: () => () => undefined,
    beginTurn: () => () => Promise.resolve(),
    mayWrite: () => Promise.resolve(true),
    beforeEnd: () => Promise.resolve(),
    async kill() {
      await reaper.close()
      child.kill('SIGKILL')
      await exited
    },
  }
}
