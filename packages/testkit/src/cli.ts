import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { inject, onTestFinished, vi } from 'vitest'
import { testEnv } from './env.ts'
import type { TestModel } from './model.ts'
import { scratch } from './scratch.ts'
import { shellLine } from './shell.ts'

declare module 'vitest' {
  interface ProvidedContext {
    cli: string
    node: string
  }
}

/** The command's entry, built from the sources when this run of the tests began. */
export const CLI = inject('cli')
/** This Node, with flags that make it start sooner. */
export const NODE = inject('node')

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export interface RondoOptions {
  /** The workspace. A new empty folder by default. */
  cwd?: string
  /** Stands in for DeepSeek, whose key is then set. Without it, no key is. */
  model?: Pick<TestModel, 'url'>
  /** Nothing of the test's own environment is passed on but PATH. HOME is a new folder, and RONDO_HOME is in it. */
  env?: NodeJS.ProcessEnv
  /** All of stdin. With null it stays open, to be written through `child`. */
  input?: string | null
  /** Runs it on a terminal. All that it shows is then in `stdout`. This needs util-linux's `script`. */
  terminal?: boolean
}

export interface RondoOutput {
  stdout: string
  stderr: string
}

export interface RondoExit extends RondoOutput {
  code: number | null
}

/** `stdout` and `stderr` hold what has been written so far. */
export interface RondoProcess extends RondoOutput {
  child: ChildProcessWithoutNullStreams
  /** Signals the whole process group, as a terminal does. */
  signal: (name: NodeJS.Signals) => void
  exit: Promise<RondoExit>
}

/** Starts the real command line in a process of its own. It is killed if it outlives the test. */
export function startRondo(args: string[], options: RondoOptions = {}): RondoProcess {
  const { cwd = scratch(), input = '', terminal } = options
  const env = testEnv(options.model, options.env)
  const child = terminal
    ? spawn('script', ['-qec', `exec ${shellLine([NODE, CLI, ...args])}`, '/dev/null'], { cwd, env, detached: true })
    : spawn(NODE, [CLI, ...args], { cwd, env, detached: true })
  const rondo: RondoProcess = {
    child,
    stdout: '',
    stderr: '',
    signal(name) {
      if (child.pid) process.kill(-child.pid, name)
    },
    exit: once(child, 'close').then(() => ({ code: child.exitCode, stdout: rondo.stdout, stderr: rondo.stderr })),
  }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (rondo[name] += text))
  }
  // It may exit without reading its input.
  child.stdin.on('error', () => undefined)
  if (input !== null) child.stdin.end(input)
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await rondo.exit
  })
  return rondo
}

/** Whether a command has this process's folder, variables and output now. */
let lent = false

/**
 * Runs the built command to its end. Where it can, it lends the command this process, which has the libraries loaded.
 * A test of anything that only a process has, such as signals, stdin or Node's own variables, uses `startRondo`.
 */
export async function runRondo(args: string[], options: RondoOptions = {}): Promise<RondoExit> {
  const { cwd = scratch(), input, terminal } = options
  const env = testEnv(options.model, options.env)
  if (lent || terminal || input !== undefined || env.NODE_OPTIONS)
    return startRondo(args, { ...options, cwd, env }).exit
  lent = true
  const { runCommand, EXIT_CODES } = (await import(join(CLI, '../program.js'))) as {
    runCommand: (args: string[]) => Promise<string>
    EXIT_CODES: Record<string, number>
  }
  const output = { stdout: '', stderr: '' }
  const before = {
    cwd: process.cwd(),
    env: { ...process.env },
    listeners: SIGNALS.flatMap(name => process.listeners(name)),
  }
  const writes = (['stdout', 'stderr'] as const).map(name =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done: unknown) => {
      output[name] += String(text)
      if (typeof done === 'function') (done as () => void)()
      return true
    }),
  )
  try {
    enter(cwd, env)
    return { code: EXIT_CODES[await runCommand(args)] ?? null, ...output }
  } finally {
    enter(before.cwd, before.env)
    for (const write of writes) write.mockRestore()
    for (const name of SIGNALS) {
      for (const listener of process.listeners(name))
        if (!before.listeners.includes(listener)) process.off(name, listener)
    }
    lent = false
  }
}

function enter(cwd: string, env: NodeJS.ProcessEnv): void {
  process.chdir(cwd)
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name)
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value
}
