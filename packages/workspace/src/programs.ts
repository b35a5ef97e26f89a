// The one way that git and the system's utilities are run. A sandboxed agent can write a repository's config and hooks,
// and git runs here with the host's rights. So the file monitor, hooks and fetching are off, and a command that reads or
// writes a file's content, which would run filters and merge drivers, is given only through a `Stage`.
import { spawn, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { delimiter } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { type Environment, oneLine, quoteForShell, SYSTEM_PATH, trustedPath } from '@rondo/workflow'

/** These would point git at other files, as when the host was started from a git hook. */
const LOCATORS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|\w+_PATHSPECS)$/
const SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  // Other processes, such as another run, hold these locks for moments.
  'core.filesRefLockTimeout=30000',
  'core.packedRefsTimeout=30000',
  // A worktree is deleted once its branch is made, so the branch has to survive a power cut.
  'core.fsync=loose-object,reference',
  'core.fsyncMethod=batch',
].flatMap(setting => ['-c', setting])
const QUESTION_MS = 60_000
const WORK_MS = 30 * 60_000

/** A folder of the user's files, and the host that works on it. No program is looked for in that folder. */
export interface Checkout {
  top: string
  environment: Environment
}

export interface GitOptions {
  /** By default the top of the checkout. */
  cwd?: string
  env?: NodeJS.ProcessEnv
  /** In Latin-1, as the output is. */
  input?: string
  timeoutMs?: number
  /** Whether exit code 1 is an answer, and not a failure. */
  mayDecline?: boolean
}

/** A name from git's output, as text. */
export const decode = (latin1: string): string => Buffer.from(latin1, 'latin1').toString()

/** Text, as git's input takes it. */
export const encode = (text: string): string => Buffer.from(text).toString('latin1')

/** The fields of output that ends each with NUL, and input of that form. */
export const fieldsOf = (output: string): string[] => output.split('\0').slice(0, -1)
export const asFields = (fields: readonly string[]): string => fields.map(field => `${field}\0`).join('')

/** Gives the output of a git command as Latin-1, which keeps every byte of a file name. Rejects with git's words. */
export async function git(checkout: Checkout, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const { cwd = checkout.top, mayDecline } = options
  const env = { ...gitVariables(checkout, cwd), ...options.env }
  const { code, signal, stdout, stderr } = await runProgram('git', [...SETTINGS, ...args], { ...options, cwd, env })
  if (code === 0 || (mayDecline && code === 1 && (stdout.length > 0 || !stderr))) return stdout
  throw new Error(`git ${args[0] ?? ''} failed: ${oneLine(stderr, 500) || (signal ?? 'it gave no reason')}`)
}

/**
 * Gives the output of each of some git commands, or '' for one that failed. One shell runs them all, because most of
 * what a quick command costs is the fork of the host's large process.
 */
export async function askGit(
  checkout: Checkout,
  ...questions: ['ls-files' | 'rev-parse', ...string[]][]
): Promise<string[]> {
  const end = randomUUID()
  const script = questions.map(args => `git "$@" ${args.map(quoteForShell).join(' ')}; printf '${end}%d ' $?`)
  const options = { cwd: checkout.top, env: gitVariables(checkout), timeoutMs: QUESTION_MS }
  const ended = await runProgram('/bin/sh', ['-c', script.join('\n'), 'sh', ...SETTINGS], options).catch(
    () => undefined,
  )
  const parts = ended?.stdout.split(new RegExp(`${end}(\\d+) `)) ?? []
  return questions.map((_, at) => (parts[2 * at + 1] === '0' ? (parts[2 * at] ?? '') : ''))
}

/** Asks one question, for a caller that cannot wait. A failure comes with its reason. */
export function askGitSync(
  checkout: Checkout,
  ...args: ['check-ignore' | 'rev-parse', ...string[]]
): { answer: string } | { failure: string } {
  const options = { cwd: checkout.top, env: gitVariables(checkout), encoding: 'utf8', timeout: QUESTION_MS } as const
  const { status, stdout, stderr, error } = spawnSync('git', [...SETTINGS, ...args], options)
  return status === 0 ? { answer: stdout } : { failure: oneLine(error?.message ?? stderr, 300) }
}

function gitVariables({ top, environment }: Checkout, cwd?: string): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(Object.entries(environment.env).filter(([name]) => !LOCATORS.test(name)))
  const PATH = trustedPath(environment, [top, cwd])
  return { ...inherited, PATH, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' }
}

interface Ended {
  code: number | null
  signal: string | null
  stdout: string
  stderr: string
}

/** Runs `cp`, `find` or the like. It is the system's own, whatever the user's PATH begins with. */
export function runUtility(
  environment: Environment,
  [name, ...args]: [string, ...string[]],
  cwd?: string,
): Promise<Ended> {
  const PATH = SYSTEM_PATH + delimiter + trustedPath(environment, [cwd])
  return runProgram(name, args, { cwd, env: { PATH, LC_ALL: 'C' } })
}

/** Rejects only if the program cannot be started. */
async function runProgram(name: string, args: readonly string[], options: GitOptions): Promise<Ended> {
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
