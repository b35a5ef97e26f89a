// Sixteen worktrees of a repository with uncommitted work, beside plain git, which leaves that work out. Then how soon
// one worktree of a project with many dependencies has run a command in the sandbox.
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Sandbox } from '../../packages/sandbox/src/index.ts'
import { createEnvironment, type Worktree } from '../../packages/workflow/src/index.ts'
import { GitWorktrees } from '../../packages/workspace/src/worktrees.ts'
import { median, printTable, timed } from './measure.ts'

const REPETITIONS = Number(process.env.REPS ?? 5)
const [WORKTREES, FOLDERS, FILES_PER_FOLDER] = [16, 100, 50]
const [SOURCE_FOLDERS, DEPENDENCIES] = [4, 500]

const root = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
const cwd = join(root, 'repository')
const project = join(root, 'project')
const environment = createEnvironment(root, { ...process.env, RONDO_HOME: join(root, 'home') })
const git = (folder: string, ...args: string[]) => execFileSync('git', args, { cwd: folder })
const times = <T>(n: number, each: (at: number) => T) => Array.from({ length: n }, (_, at) => each(at))

/** How long it takes to make them all, and then to be rid of them. */
type Way = () => Promise<[make: number, remove: number]>

const plain: Way = () => {
  const paths = times(WORKTREES, at => join(root, `plain-${at}`))
  const forEach = (...args: string[]) => {
    const start = performance.now()
    for (const path of paths) git(cwd, 'worktree', ...args, path)
    return performance.now() - start
  }
  return Promise.resolve([forEach('add', '--quiet', '--detach'), forEach('remove')])
}

const ours =
  (atOnce: boolean): Way =>
  async () => {
    async function forEach<T>(items: T[], task: (item: T) => Promise<unknown>): Promise<void> {
      if (atOnce) await Promise.all(items.map(task))
      else for (const item of items) await task(item)
    }
    const made: Worktree[] = []
    const making = await timed(() => {
      const worktrees = new GitWorktrees(randomUUID(), cwd, environment)
      const reserved = times(WORKTREES, () => worktrees.reserve('child'))
      return forEach(reserved, async open => made.push(await open()))
    })
    const removing = await timed(() => forEach(made, worktree => worktree.keep().then(() => worktree.remove())))
    return [making.ms, removing.ms]
  }

const WAYS = { '`git worktree`, one by one': plain, 'Rondo, one by one': ours(false), 'Rondo, at once': ours(true) }

function fill(folder: string, folders: number): void {
  for (const path of times(folders, at => join(folder, `package-${at}`))) {
    mkdirSync(path, { recursive: true })
    times(FILES_PER_FOLDER, at => writeFileSync(join(path, `${at}.ts`), times(50, () => randomUUID()).join('\n')))
  }
}

function makeRepository(folder: string, folders: number): void {
  fill(folder, folders)
  writeFileSync(join(folder, '.gitignore'), 'node_modules/\n')
  git(folder, 'init', '--quiet')
  git(folder, 'config', 'gc.auto', '0')
  git(folder, 'add', '--all')
  git(
    folder,
    '-c',
    'user.name=Rondo',
    '-c',
    'user.email=rondo@localhost',
    'commit',
    '-q',
    '--no-gpg-sign',
    '-m',
    'Files',
  )
  git(folder, 'gc', '--quiet')
  for (const name of ['0.ts', '1.ts', 'untracked.ts']) appendFileSync(join(folder, 'package-0', name), 'edited\n')
}

/** From the call until a command in the worktree has read a dependency, and then until the worktree is gone. */
async function timeReadiness(sandbox: Sandbox): Promise<[ready: number, remove: number]> {
  const start = performance.now()
  const worktree = await new GitWorktrees(randomUUID(), project, environment, { sandbox }).reserve('child')()
  const argv = ['test', '-s', 'node_modules/package-0/0.ts']
  const { exitCode } = await sandbox.box(worktree.cwd, false).run({ argv, cwd: worktree.cwd, hear: () => undefined })
    .done
  const ready = performance.now() - start
  if (exitCode !== 0) throw new Error('The worktree does not have the dependencies.')
  return [ready, (await timed(() => worktree.keep().then(() => worktree.remove()))).ms]
}

async function compareReadiness(): Promise<void> {
  makeRepository(project, SOURCE_FOLDERS)
  fill(join(project, 'node_modules'), DEPENDENCIES)
  // Or the first fsync would wait for all of them.
  execFileSync('sync')
  const files = `${SOURCE_FOLDERS * FILES_PER_FOLDER} files and ${DEPENDENCIES * FILES_PER_FOLDER} of dependencies`
  const rows = [[`One worktree of ${files}, median ms`, 'Ready', 'Check and remove']]
  for (const backend of [undefined, ...(process.platform === 'linux' ? ['landlock'] : [])]) {
    const sandbox = new Sandbox(createEnvironment(project, { ...environment.env, RONDO_SANDBOX: backend }))
    const samples: [number, number][] = []
    for (let round = 0; round < REPETITIONS; round++) samples.push(await timeReadiness(sandbox))
    await sandbox.close()
    const medians = [0, 1].map(at => median(samples.map(sample => sample[at] ?? 0)).toFixed(0))
    rows.push([`${sandbox.overlays ? 'Overlays' : 'Copies'} (${sandbox.backend.name})`, ...medians])
  }
  printTable(rows)
}

try {
  await compareReadiness()
  makeRepository(cwd, FOLDERS)
  const samples = Object.values(WAYS).map(way => ({ way, make: [] as number[], whole: [] as number[] }))
  for (let round = 0; round < REPETITIONS; round++) {
    // Each round begins with another, because a file system is slower for a while after many deletions.
    const first = round % samples.length
    for (const { way, make, whole } of [...samples.slice(first), ...samples.slice(0, first)]) {
      const [making, removing] = await way()
      make.push(making)
      whole.push(making + removing)
    }
  }
  const cell = (at: number, key: 'make' | 'whole') => {
    const [ms = 0, baseline = 0] = [at, 0].map(way => median(samples[way]?.[key] ?? []))
    return at === 0 ? ms.toFixed(0) : `${ms.toFixed(0)}, **${(ms / baseline).toFixed(2)}x**`
  }
  printTable([
    [`${WORKTREES} worktrees of ${FOLDERS * FILES_PER_FOLDER} files, median ms`, 'Make', 'Make, check and remove'],
    ...Object.keys(WAYS).map((name, at) => [name, cell(at, 'make'), cell(at, 'whole')]),
  ])
} finally {
  rmSync(root, { recursive: true, force: true })
}
