// Kills the real `rondo` with SIGKILL at random moments, resumes it each time, and checks that nothing was lost,
// paid for twice or left running. Usage: npm run chaos -- [--kills 200] [--seed N] [--entry FILE]
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { parseArgs } from 'node:util'
import type { RunResult } from '../packages/runs/src/events.ts'
import { StoredRuns } from '../packages/runs/src/stored.ts'
import { processesIn } from '../packages/testkit/src/processes.ts'
import { type ModelRequest, type Reply, serveModel } from '../packages/testkit/src/scripted-model/index.ts'
import { sleep, until } from '../packages/testkit/src/waiting.ts'
import { createEnvironment, totalTokens } from '../packages/workflow/src/index.ts'
import { dice } from './dice.ts'

const MAIN = join(import.meta.dirname, '../packages/cli/src/main.ts')
const PRESETS = ['default', 'worker-thread']
const ITEMS = Array.from({ length: 4 }, (_, i) => `item${i}`)
const CONCURRENCY = 4
/** The tool calls that each agent makes before it answers. */
const STEPS = 5
const USAGE = { input: 4900, output: 100 }
const REQUEST_TOKENS = USAGE.input + USAGE.output
/** A run needs about three of these, and gets another each time that it stops for lack of one. */
const ALLOWANCE = 22 * REQUEST_TOKENS

// A task's first word names it. The clock, the dice and the order of arrival are in the prompts, so a replay in which
// any of them differed would ask again for a task that has an outcome.
const SCRIPT = `
  let arrivals = 0
  const ask = (task, options) => agent([task, Math.random(), Date.now(), arrivals++].join(' '), { label: task, ...options })
  const schema = { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] }
  const racers = [ask('hare'), ask('tortoise')]
  const winner = await Promise.race(racers)
  const chains = await pipeline(args,
    item => ask(item + '.apart', { isolation: 'worktree' }),
    async (answer, item) => (await exec('echo ' + item + '.exec | tee -a commands', { label: item + '.exec' })).stdout + answer,
    async (before, item) => before + ' ' + (await ask(item + '.again', { schema })).word)
  return { chains, raced: (await Promise.all(racers)).includes(winner) }`
const EXPECTED = {
  chains: ITEMS.map(item => `${item}.exec\n${item.toUpperCase()}.APART ${item.toUpperCase()}.AGAIN`),
  raced: true,
}

const { values } = parseArgs({
  options: {
    entry: { type: 'string', default: MAIN },
    kills: { type: 'string', default: '200' },
    seed: { type: 'string', default: String(randomInt(1e9)) },
  },
})
assert.match(values.kills, /^[1-9]\d*$/, '--kills must be a whole number, 1 or more.')
assert.equal(process.platform, 'linux', 'It needs Linux to find the processes that are left.')
const wanted = Number(values.kills)

const [moment, latency] = [dice(values.seed, 'moment'), dice(values.seed, 'latency')]
const tally = { runs: 0, kills: 0, guests: 0, kept: 0, stops: 0, atWork: 0 }
const counts = { requests: 0, repeated: 0, finished: 0, unknown: 0, reported: 0 }
/** How long the latest process took to reach the model. */
let bootMs = 1000

/** What the server knows of one agent. */
interface Task {
  requests: number
  /** The furthest step that it has asked for. */
  step: number
  /** Whether it has been killed at work since its last request, and so may repeat that one. */
  mayRepeat: boolean
  /** The steps whose tool calls it has been told the outcome of. */
  finished: Set<number>
}

/** The model. It has each agent append the numbers of its steps to a file that git tracks and to one that git ignores. */
class Work {
  readonly tasks = new Map<string, Task>()
  readonly faults: string[] = []
  requests = 0
  repeated = 0

  answer({ prompt, exchanges, tools }: ModelRequest): Reply {
    const [name = ''] = prompt.split(' ')
    const task = this.tasks.get(name) ?? { requests: 0, step: -1, mayRepeat: false, finished: new Set() }
    this.tasks.set(name, task)
    // It asks again for a call that had not begun, and passes over one whose outcome is unknown.
    const begun = exchanges.filter(call => call.name === 'bash' && !/before (the Harness|dispatch)/.test(call.result))
    for (const [at, { result }] of begun.entries()) {
      if (result.startsWith(`step ${at}`)) task.finished.add(at)
      else if (!result.includes('outcome is unknown')) this.faults.push(`Step ${at} of ${name} gave: ${result}`)
    }
    const step = begun.length
    if (step < task.step) this.faults.push(`${name} went back from step ${task.step} to step ${step}.`)
    if (step === task.step && !task.mayRepeat) this.faults.push(`${name} repeated step ${step} for no kill.`)
    if (step <= task.step) this.repeated++
    this.requests++
    Object.assign(task, { requests: task.requests + 1, step, mayRepeat: false })

    const command = `echo ${step} >> ${name}.txt; sleep 0.05; echo ${step} >> ${name}.log; echo step ${step}`
    if (step < STEPS) return { calls: [{ name: 'bash', args: { command, description: 'A step' } }], usage: USAGE }
    const word = name.toUpperCase()
    if (!tools.includes('structured_output')) return { text: word, usage: USAGE }
    return { calls: [{ name: 'structured_output', args: { word } }], usage: USAGE }
  }
}

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Chaos', '-c', 'user.email=chaos@localhost', ...args], { cwd, encoding: 'utf8' })

/** Checks the files that each agent wrote, wherever they are now, and the tokens. */
function audit(work: Work, { value, branches = [], kept = [], usage }: RunResult, cwd: string): void {
  assert.deepEqual(value, EXPECTED)
  const listed = git(cwd, 'for-each-ref', '--format=%(refname:short)', 'refs/heads/rondo-*/*', 'refs/rondo')
  assert.deepEqual(listed.split('\n').filter(Boolean), branches.map(({ name }) => name).sort())
  assert.ok(branches.length <= ITEMS.length && branches.every(({ finished }) => finished), 'A branch is unfinished.')

  const read = (folder: string | undefined, file: string) =>
    folder && readdirSync(folder).includes(file) ? readFileSync(join(folder, file), 'utf8') : ''
  for (const [name, { finished }] of work.tasks) {
    const [branch, ignored] = [branches.find(({ label }) => label === name), kept.find(({ label }) => label === name)]
    const files = name.endsWith('.apart')
      ? [branch ? git(cwd, 'show', `${branch.name}:${name}.txt`) : '', read(ignored?.folder, `${name}.log`)]
      : [read(cwd, `${name}.txt`), read(cwd, `${name}.log`)]
    for (const file of files) {
      const steps = file.split('\n').filter(Boolean).map(Number)
      assert.equal(new Set(steps).size, steps.length, `A tool call of ${name} ran twice: ${steps.join()}`)
      for (const step of finished) assert.ok(steps.includes(step), `What step ${step} of ${name} wrote is lost.`)
    }
    counts.finished += finished.size
    counts.unknown += STEPS - finished.size
  }

  const unreported = work.requests - totalTokens(usage) / REQUEST_TOKENS
  assert.ok(unreported >= 0 && unreported <= work.repeated, `${unreported} requests are not in the tokens reported.`)
  counts.requests += work.requests
  counts.repeated += work.repeated
  counts.reported += totalTokens(usage)
}

/** Takes one run through as many deaths as it meets before it finishes, up to `allowed`. */
async function torment(preset: string, folder: string, allowed: number): Promise<void> {
  const [cwd, home] = [join(folder, 'project'), join(folder, 'home')]
  mkdirSync(cwd, { recursive: true })
  const files = { 'job.js': SCRIPT, commands: '', '.gitignore': '*.log\n' }
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content)
  git(cwd, 'init', '--quiet')
  git(cwd, 'add', '.')
  git(cwd, 'commit', '--quiet', '--message', 'Begin')

  const store = new StoredRuns(createEnvironment(cwd, { RONDO_HOME: home }))
  const work = new Work()
  let onRequest: (() => void) | undefined
  const model = await serveModel(async request => {
    const reply = work.answer(request)
    onRequest?.()
    await sleep(latency() * 40)
    return reply
  })
  const attempts = (task: string) =>
    work.tasks.get(task)?.requests ?? readFileSync(join(cwd, 'commands'), 'utf8').split(`${task}\n`).length - 1
  /** The attempts that each task had had when its outcome was first found in the journal. */
  const recorded = new Map<string, number>()
  let budget = ALLOWANCE

  /** Gives undefined if the process was killed. */
  async function live(doomed: boolean): Promise<RunResult | undefined> {
    const [run] = store.list()
    const args = run ? ['resume', run.runId] : ['run', 'job.js', '--preset', preset, '--args', JSON.stringify(ITEMS)]
    const flags = ['--json', '--concurrency', String(CONCURRENCY), '--budget', String(budget)]
    const keys = { DEEPSEEK_API_KEY: 'none', DEEPSEEK_BASE_URL: model.url }
    const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, RONDO_HOME: home, ...keys }
    const child = spawn(process.execPath, [...process.execArgv, values.entry, ...args, ...flags], { cwd, env })
    const output = Promise.all([text(child.stdout), text(child.stderr)])
    const born = performance.now()

    let timer: NodeJS.Timeout | undefined
    const killAfter = (ms: number) =>
      (timer = setTimeout(() => {
        tally.guests += processesIn(cwd).filter(pid => Number(pid) !== child.pid).length
        child.kill('SIGKILL')
      }, ms))
    // One death in four comes late in the boot, the replay or the return to a worktree. The others follow some request.
    const [early, fatalRequest, share] = [moment() < 0.25, 1 + Math.floor(moment() * 6), moment()]
    if (doomed && early) killAfter(bootMs * (0.7 + 0.3 * share))
    let requests = 0
    onRequest = () => {
      if (++requests === 1) bootMs = performance.now() - born
      if (doomed && !early && requests === fatalRequest) killAfter(share * share * 400)
    }

    await once(child, 'exit')
    clearTimeout(timer)
    await until(() => processesIn(cwd).length === 0)
    const [stdout, stderr] = await output
    onRequest = undefined
    if (child.signalCode === 'SIGKILL') return undefined
    assert.ok(child.exitCode === 0 || child.exitCode === 3, stdout + stderr)
    return JSON.parse(stdout) as RunResult
  }

  try {
    for (let deaths = 0; ;) {
      const result = await live(deaths < allowed)
      assert.deepEqual(work.faults, [])
      for (const [task, then] of recorded) assert.equal(attempts(task), then, `${task} had an outcome, and ran again.`)
      const runs = store.list()
      assert.ok(runs.length <= 1, 'A resume began a second run.')
      for (const { state, label } of runs.flatMap(({ runId }) => store.read(runId).calls)) {
        if (state === 'done') recorded.set(label, attempts(label))
      }
      if (result) assert.ok(totalTokens(result.usage) <= 1.1 * budget, 'The budget was passed.')
      if (result?.status === 'completed') {
        audit(work, result, cwd)
        assert.deepEqual(readdirSync(join(home, 'worktrees')), [])
        tally.kept += recorded.size
        return
      }
      if (result) {
        assert.equal(result.errorCode, 'BUDGET_EXHAUSTED', result.error)
        budget += ALLOWANCE
        tally.stops++
        continue
      }
      deaths++
      tally.kills++
      for (const task of [...work.tasks].flatMap(([name, task]) => (recorded.has(name) ? [] : task))) {
        task.mayRepeat = true
        tally.atWork++
      }
    }
  } finally {
    await model.close()
  }
}

console.log(`Seed ${values.seed}`)
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'rondo-chaos-')))
for (const [at, preset] of PRESETS.entries()) {
  const goal = Math.ceil((wanted * (at + 1)) / PRESETS.length)
  while (tally.kills < goal) {
    const folder = join(scratch, String(++tally.runs))
    await torment(preset, folder, goal - tally.kills).catch((error: unknown) => {
      console.error(`Run ${tally.runs} failed under the preset ${preset}. Its files are in ${folder}`)
      throw error
    })
    console.log(`Run ${tally.runs} (${preset}) came to the right value; ${tally.kills} of ${wanted} kills so far`)
  }
}
rmSync(scratch, { recursive: true })
console.log(
  `${tally.kills} kills in ${tally.runs} runs: ${tally.kept} recorded calls were never made again, ` +
    `and ${tally.guests} processes that were alive at a kill all ended.\n` +
    `The kills interrupted an agent ${tally.atWork} times, and ${counts.repeated} of ${counts.requests} requests were ` +
    `repeats, at most one each time. ${tally.stops} stops at the budget repeated none.\n` +
    `${counts.finished} tool calls finished and ${counts.unknown} had an unknown outcome. None ran twice.\n` +
    `The runs reported ${counts.reported} tokens, and the server counted ${counts.requests * REQUEST_TOKENS}.`,
)
