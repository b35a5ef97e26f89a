// Has a release of Rondo write the stored runs that packages/runs/test/released.test.ts opens.
//
//   node scripts/write-samples.ts <path of a checkout of the release> <archive.tar.br> [sample…]
//
// The checkout needs its dependencies installed. Its own command makes each sample, against a scripted model, in a folder
// with a whole RONDO_HOME and a git repository. One thing is edited afterwards: the lock that a killed process leaves
// names this machine, and is made to name another.
import assert from 'node:assert/strict'
import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, globSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { brotliCompressSync } from 'node:zlib'
import { callTool, type ModelRequest, type Reply, serveModel } from '../packages/testkit/src/scripted-model/index.ts'

/** The test puts its own folder in place of this. */
const ROOT = '/tmp/rondo-samples'

const [checkout, archive, ...only] = process.argv.slice(2)
assert(checkout && archive, 'Usage: node scripts/write-samples.ts <checkout> <archive.tar.br> [sample…]')

const STEPS = `phase('Work')
const first = await agent('say one')
const { stdout } = await exec('echo ran >> log; echo two')
log('half way')
return [first, stdout, await agent('say three'), await agent('say four')]`
const BRANCHES = `const write = name => agent('write ' + name, { label: name, isolation: 'worktree' })
return [await write('a.txt'), await write('b.txt')]`
const MERGED = `await agent('write a.txt', { label: 'a.txt', isolation: 'worktree' })
await agent('write report.tmp', { label: 'report', isolation: 'worktree' })
await exec('echo true > .envrc')
return (await checkMerged('test -f a.txt')).passed`
const FILES = {
  'steps.js': STEPS,
  'edited.js': STEPS.replace('say three', 'say THREE'),
  'branches.js': BRANCHES,
  'merged.js': MERGED,
  '.gitignore': '*.tmp\n',
  'spec.txt': 'Four lines.\n',
}
const LOOP = ['Write four lines to log', '--check', 'test "$(cat log | wc -l)" -ge 4', '--protect', 'spec.txt']

/** What is done to the command when the model is asked for something, such as `say three` or `round 3`. */
interface Trouble {
  at: string
  by: 'SIGKILL' | 'SIGINT' | 'failing' | 'blocking' | 'SIGKILL in the check'
}
type Rondo = (args: string[], trouble?: Trouble) => Promise<unknown>

const SAMPLES: Record<string, (rondo: Rondo) => Promise<unknown>> = {
  'workflow-finished': rondo => rondo(['run', 'steps.js']),
  'workflow-stopped': rondo => rondo(['run', 'steps.js'], { at: 'say three', by: 'SIGINT' }),
  'workflow-crashed': rondo => rondo(['run', 'steps.js'], { at: 'say three', by: 'SIGKILL' }),
  'fork-finished': rondo => rondo(['run', 'steps.js']).then(() => rondo(['resume', '--script', 'edited.js'])),
  'fork-crashed': rondo =>
    rondo(['run', 'steps.js']).then(() =>
      rondo(['resume', '--script', 'edited.js'], { at: 'say THREE', by: 'SIGKILL' }),
    ),
  'branches-finished': rondo => rondo(['run', 'branches.js']),
  'branches-stopped': rondo => rondo(['run', 'branches.js'], { at: 'write b.txt', by: 'SIGINT' }),
  'branches-crashed': rondo => rondo(['run', 'branches.js'], { at: 'write b.txt', by: 'SIGKILL' }),
  'ralph-blocked': rondo => rondo(['ralph', ...LOOP], { at: 'round 3', by: 'blocking' }),
  'ralph-unreviewed': rondo =>
    rondo(['ralph', ...LOOP, '--check', 'while test -e hold; do touch held; sleep 1; done'], {
      at: 'round 2',
      by: 'SIGKILL in the check',
    }),
  'ralph-retried': rondo =>
    rondo(['ralph', ...LOOP], { at: 'round 2', by: 'failing' }).then(() =>
      rondo(['resume', '--retry-failed'], { at: 'round 3', by: 'SIGINT' }),
    ),
}
for (const kind of ['ralph', 'goal']) {
  const capped = (rondo: Rondo, rounds: string) => rondo([kind, ...LOOP, '--max-rounds', rounds])
  Object.assign(SAMPLES, {
    [`${kind}-finished`]: rondo => rondo([kind, ...LOOP]),
    [`${kind}-capped`]: rondo => capped(rondo, '2'),
    [`${kind}-stopped`]: rondo => rondo([kind, ...LOOP], { at: 'round 3', by: 'SIGINT' }),
    [`${kind}-crashed`]: rondo => rondo([kind, ...LOOP], { at: 'round 3', by: 'SIGKILL' }),
    [`${kind}-failed`]: rondo => rondo([kind, ...LOOP], { at: 'round 3', by: 'failing' }),
    [`${kind}-refused`]: rondo => rondo([kind, 'Write four lines to log', '--check', './check']),
    [`${kind}-extended`]: rondo =>
      capped(rondo, '1').then(() => rondo(['resume', '--max-rounds', '6'], { at: 'round 3', by: 'SIGKILL' })),
  } satisfies typeof SAMPLES)
}
/** These use what came after 0.1.0, and are written only when named. */
const LATER: typeof SAMPLES = { 'branches-merged': rondo => rondo(['run', 'merged.js']) }

const bash = (command: string) => callTool('bash', { command, description: 'Work' })
const roundOf = ({ userMessages }: ModelRequest) =>
  Number([...userMessages.join('\n').matchAll(/(?:Round: |worker for round )(\d+)/g)].at(-1)?.[1] ?? 0)

/** Each round adds a line. Round 2 claims completion too early, and round 4 rightly. */
function answer(request: ModelRequest, blocked: boolean): Reply {
  const { prompt, exchanges, last, tools } = request
  const round = roundOf(request)
  const used = last.role === 'tool' ? exchanges.at(-1) : undefined
  if (prompt.startsWith('write')) return used ? 'written' : bash(`echo new > ${prompt.split(/\s/)[1] ?? ''}`)
  if (round === 0) return prompt.split(/\s/)[1] ?? ''
  const [summary, claims] = [`Wrote line ${round}.`, round % 2 === 0]
  if (!used && !blocked) return bash(`echo ${round} >> log`)
  if (tools.includes('structured_output')) {
    return callTool('structured_output', {
      status: blocked ? 'blocked' : claims ? 'complete' : 'continue',
      summary,
      evidence: ['Read log.'],
      nextSteps: claims ? [] : ['Write the next line.'],
      blocker: blocked ? 'The pen is empty.' : '',
    })
  }
  if (!claims || used?.name === 'update_goal') return summary
  if (used?.name !== 'get_goal') return callTool('get_goal', {})
  const { id, revision } = (JSON.parse(used.result) as { goal: { id: string; revision: number } }).goal
  return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

async function write(name: string, make: (rondo: Rondo) => Promise<unknown>): Promise<void> {
  const [cwd, home] = [join(ROOT, name, 'project'), join(ROOT, name, 'home')]
  const env = { PATH: process.env.PATH, HOME: join(ROOT, 'user'), RONDO_HOME: home, DEEPSEEK_API_KEY: 'scripted-key' }
  mkdirSync(cwd, { recursive: true })
  for (const [file, text] of Object.entries(FILES)) writeFileSync(join(cwd, file), text)
  const identity = '-c user.name=Sample -c user.email=sample@example.com'
  execFileSync('sh', ['-c', `git init -qb main --template= && git add . && git ${identity} commit -qm Begin`], {
    cwd,
    env,
  })

  await make(async ([command = '', ...args], trouble) => {
    const model = await serveModel(async request => {
      const round = roundOf(request)
      const by = trouble?.at === (round ? `round ${round}` : request.prompt) ? trouble.by : undefined
      if (by === 'failing') return { status: 400, message: 'The model refuses.' }
      if (by === 'SIGKILL in the check' && request.exchanges.length > 0) void killInCheck(child, cwd)
      // A child in a worktree gets to write its file first.
      if (
        (by === 'SIGKILL' || by === 'SIGINT') &&
        (!request.prompt.startsWith('write') || request.exchanges.length > 0)
      ) {
        await sleep(600)
        child.kill(by)
        await once(child, 'exit')
      }
      const reply = answer(request, by === 'blocking')
      return { ...(typeof reply === 'string' ? { text: reply } : reply), usage: { input: 90, output: 10 } }
    })
    const id = command === 'resume' ? globSync('*', { cwd: join(home, 'runs') }) : []
    const main = resolve(checkout ?? '', 'packages/cli/src/main.ts')
    const child: ChildProcess = spawn(process.execPath, [main, command, ...id, ...args], {
      cwd,
      env: { ...env, DEEPSEEK_BASE_URL: model.url },
      stdio: ['ignore', 'inherit', 'inherit'],
    })
    await once(child, 'exit')
    await model.close()
  })

  for (const lock of globSync(join(home, '**/lock.*')).filter(path => statSync(path).size > 0))
    writeFileSync(lock, JSON.stringify({ pid: 4242, birth: 'a-boot 1', space: 'a-machine pid:[1]' }))
}

async function killInCheck(child: ChildProcess, cwd: string): Promise<void> {
  writeFileSync(join(cwd, 'hold'), '')
  while (!existsSync(join(cwd, 'held'))) await sleep(20)
  child.kill('SIGKILL')
  for (const file of ['hold', 'held']) rmSync(join(cwd, file))
}

const names = only.length > 0 ? only : Object.keys(SAMPLES)
mkdirSync(ROOT)
try {
  mkdirSync(join(ROOT, 'user'))
  for (const name of names)
    await write(name, SAMPLES[name] ?? LATER[name] ?? assert.fail(`There is no sample ${name}.`))
  const tar = execFileSync(
    'tar',
    ['-c', '--sort=name', '--mtime=2026-01-01', '--owner=0', '--group=0', '--numeric-owner', '-C', ROOT, ...names],
    {
      maxBuffer: Infinity,
    },
  )
  for (const local of [resolve(checkout), process.execPath, `${hostname()} pid:`])
    assert(!tar.includes(local), `A sample names ${local}.`)
  writeFileSync(archive, brotliCompressSync(tar))
} finally {
  rmSync(ROOT, { recursive: true, force: true })
}
