// Kills the real `rondo` with SIGKILL at random moments, resumes it each time, and checks that nothing was lost,
// paid for twice or left running. Usage: npm run chaos -- [--kills 200] [--seed N] [--entry FILE]
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { parseArgs } from 'node:util'
import { serveModel } from '../packages/testkit/src/scripted-model/index.ts'
import { processesIn } from '../packages/testkit/src/processes.ts'
import { sleep, until } from '../packages/testkit/src/waiting.ts'
import { StoredRuns } from '../packages/runs/src/stored.ts'
import { createEnvironment } from '../packages/workflow/src/index.ts'
import { dice } from './dice.ts'

const MAIN = join(import.meta.dirname, '../packages/cli/src/main.ts')
const PRESETS = ['default', 'worker-thread']
const ITEMS = Array.from({ length: 8 }, (_, i) => `item${i}`)

// A task's first word names it. The clock, the dice and the order of arrival are in the prompts, so a replay in which
// any of them differed would ask again for a task that has an outcome.
const SCRIPT = `
  let arrivals = 0
  const ask = task => agent([task, Math.random(), Date.now(), arrivals++].join(' '), { label: task })
  const racers = [ask('hare'), ask('tortoise')]
  const winner = await Promise.race(racers)
  const chains = await pipeline(args,
    item => ask(item),
    async (answer, item) => (await exec('echo ' + item + '.exec | tee -a log', { label: item + '.exec' })).stdout + answer,
    async (before, item) => before + ' ' + await ask(item + '.again'))
  return { chains, raced: (await Promise.all(racers)).includes(winner) }`
const EXPECTED = {
  chains: ITEMS.map(item => `${item}.exec\n${item.toUpperCase()} ${item.toUpperCase()}.AGAIN`),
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
const tally = { runs: 0, kills: 0, guests: 0, kept: 0 }
/** How long the latest life took to reach the model. */
let bootMs = 1000

/** Takes one run through as many deaths as it meets before it finishes, up to `allowed`. */
async function torment(preset: string, folder: string, allowed: number): Promise<void> {
  const [cwd, home] = [join(folder, 'project'), join(folder, 'home')]
  mkdirSync(cwd, { recursive: true })
  writeFileSync(join(cwd, 'job.js'), SCRIPT)
  writeFileSync(join(cwd, 'log'), '')
  const store = new StoredRuns(createEnvironment(cwd, { RONDO_HOME: home }))
  const asked: string[] = []
  let onRequest: (() => void) | undefined
  const model = await serveModel(async ({ prompt }) => {
    const [task = ''] = prompt.split(' ')
    asked.push(task)
    onRequest?.()
    await sleep(latency() * 40)
    return task.toUpperCase()
  })
  const attempts = (task: string) =>
    [...asked, ...readFileSync(join(cwd, 'log'), 'utf8').split('\n')].filter(each => each === task).length
  /** The attempts that each task had had when its outcome was first found in the journal. */
  const recorded = new Map<string, number>()

  /** Gives the value, or undefined if the process was killed. */
  async function live(doomed: boolean): Promise<unknown> {
    const [run] = store.list()
    const args = run ? ['resume', run.runId] : ['run', 'job.js', '--preset', preset, '--args', JSON.stringify(ITEMS)]
    const keys = { DEEPSEEK_API_KEY: 'none', DEEPSEEK_BASE_URL: model.url }
    const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, RONDO_HOME: home, ...keys }
    const child = spawn(process.execPath, [...process.execArgv, values.entry, ...args, '--concurrency', '4'], {
      cwd,
      env,
    })
    const output = Promise.all([text(child.stdout), text(child.stderr)])
    const born = performance.now()

    let timer: NodeJS.Timeout | undefined
    const killAfter = (ms: number) =>
      (timer = setTimeout(() => {
        tally.guests += processesIn(cwd).filter(pid => Number(pid) !== child.pid).length
        child.kill('SIGKILL')
      }, ms))
    // One death in four comes late in the boot or during the replay. The others come soon after some request.
    const [early, fatalRequest, share] = [moment() < 0.25, 1 + Math.floor(moment() * 8), moment()]
    if (doomed && early) killAfter(bootMs * (0.6 + 0.4 * share))
    let requests = 0
    onRequest = () => {
      if (++requests === 1) bootMs = performance.now() - born
      if (doomed && !early && requests === fatalRequest) killAfter(share * 80)
    }

    await once(child, 'exit')
    clearTimeout(timer)
    onRequest = undefined
    await until(() => processesIn(cwd).length === 0)
    const [stdout, stderr] = await output
    if (child.signalCode === 'SIGKILL') return undefined
    assert.equal(child.exitCode, 0, stderr)
    return JSON.parse(stdout)
  }

  try {
    for (let deaths = 0; ; deaths++) {
      const value = await live(deaths < allowed)
      for (const [task, then] of recorded) assert.equal(attempts(task), then, `${task} had an outcome, and ran again.`)
      const runs = store.list()
      assert.ok(runs.length <= 1, 'A resume began a second run.')
      if (value !== undefined) {
        assert.deepEqual(value, EXPECTED)
        tally.kept += recorded.size
        return
      }
      tally.kills++
      for (const { state, label } of runs.flatMap(({ runId }) => store.read(runId).calls)) {
        if (state === 'done') recorded.set(label, attempts(label))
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
    `and ${tally.guests} processes that were alive at a kill all ended.`,
)
