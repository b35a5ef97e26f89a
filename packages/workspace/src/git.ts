// The one way that git is run. A sandboxed agent can write a repository's config and hooks, and git runs here with the
// host's rights. So the file monitor, hooks and fetching are off, and a command that reads or writes a file's content,
// which would run filters and merge drivers, is given only through a `Stage`.
import { spawnSync } from 'node:child_process'
import { hostPath, oneLine } from '@rondo/workflow'
import { type ProgramOptions, runProgram } from './program.ts'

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

export interface GitOptions extends Partial<Omit<ProgramOptions, 'cwd'>> {
  /** The checkout that is being worked on, if `cwd` may be outside it. Git is not looked for in either. */
  checkout?: string
  /** Whether exit code 1 is an answer, and not a failure. */
  mayDecline?: boolean
}

/** A name from git's output, as text. */
export const decode = (latin1: string): string => Buffer.from(latin1, 'latin1').toString()

/** Text, as git's input takes it. */
export const encode = (text: string): string => Buffer.from(text).toString('latin1')

/** The fields of output that ends each with NUL. */
export const fieldsOf = (output: string): string[] => output.split('\0').slice(0, -1)

/** Gives the output of a git command as Latin-1, which keeps every byte of a file name. Rejects with git's words. */
export async function git(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const { env, checkout, mayDecline, ...rest } = options
  const ended = await runProgram('git', [...SETTINGS, ...args], {
    ...rest,
    cwd,
    env: environment([cwd, checkout], env),
  })
  const { code, signal, stdout, stderr } = ended
  if (code === 0 || (mayDecline && code === 1 && (stdout.length > 0 || !stderr))) return stdout
  throw new Error(`git ${args[0] ?? ''} failed: ${oneLine(stderr, 500) || (signal ?? 'it gave no reason')}`)
}

/** As {@link git}, for a question. Gives undefined if it failed. */
export function askGit(cwd: string, ...args: ['ls-files' | 'rev-parse', ...string[]]): Promise<string | undefined> {
  return git(cwd, args, { timeoutMs: QUESTION_MS }).catch(() => undefined)
}

/** As {@link askGit}, for a caller that cannot wait. A failure comes with its reason. */
export function askGitSync(
  cwd: string,
  ...args: ['check-ignore' | 'rev-parse', ...string[]]
): { answer: string } | { failure: string } {
  const options = { cwd, env: environment([cwd]), encoding: 'utf8', timeout: QUESTION_MS } as const
  const { status, stdout, stderr, error } = spawnSync('git', [...SETTINGS, ...args], options)
  return status === 0 ? { answer: stdout } : { failure: oneLine(error?.message ?? stderr, 300) }
}

function environment(workplaces: (string | undefined)[], more?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATORS.test(name)))
  const PATH = hostPath(workplaces)
  return { ...inherited, PATH, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', ...more }
}
