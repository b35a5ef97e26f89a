// Puts mixed runs through two long-lived hosts, one for each engine, with faults, random cancels and resumes. It fails
// if a run ends wrongly, or if the runs leave anything behind. Usage: npm run soak -- [--runs 2000] [--seed N]
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { createRondo, type Host } from '../packages/host/src/index.ts'
import type { Run } from '../packages/runs/src/run.ts'
import { serveModel } from '../packages/testkit/src/scripted-model/index.ts'
import { sleep } from '../packages/testkit/src/waiting.ts'
import { dice } from './dice.ts'
import { holdings, memory } from './soak/gauges.ts'
import { answer, drawJob, type Job, JOBS } from './soak/jobs.ts'

const AT_ONCE = 6
const RUNS_BETWEEN_RESTS = 250
const CANCEL_WITHIN_MS = 400
const SETTLE_MS = 5000
/** Idle connections and extra spare guests go after a few seconds. */
const REST_WAIT_MS = 20_000
const NODES_OWN = ['descriptors', 'threads']
/** Compiled code and caches grow at first, and then stop. */
const GROWTH_MB = { reachable: { once: 12, perRun: 0.001 }, resident: { once: 150, perRun: 0.02 } }

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '2000' }, seed: { type: 'string', default: String(randomInt(1e9)) } },
})
assert.match(values.runs, /^[1-9]\d*$/, '--runs must be a whole number, 1 or more.')
assert.equal(process.platform, 'linux', 'It needs Linux to see what is held.')
const wanted = Number(values.runs)
const tally = { runs: 0, cancelled: 0, resumed: 0 }

function start({ ctx, agent: parent }: Host, { script, budget }: Job, args: number): Run {
  const caller = { ctx, parent, budget }
  if (script === undefined)
    return ctx.runs.start({ kind: 'ralph', objective: 'Do both halves', check: ['true'] }, caller)
  return ctx.runs.start({ kind: 'workflow', script, args }, caller)
}

async function finish(run: Run, { ends }: Job): Promise<void> {
  const result = await run.result
  assert.partialDeepStrictEqual(result, ends, `Run ${run.id} ended as ${JSON.stringify(result)}`)
}

/** One run in three is cancelled, and half of those are resumed. */
async function perform(hosts: [Host, Host], n: number): Promise<void> {
  const roll = dice(values.seed, String(n))
  const [host, job] = [hosts[roll() < 0.5 ? 0 : 1], drawJob(roll())]
  const run = start(host, job, n)
  if (roll() > 1 / 3) return finish(run, job)
  await Promise.race([run.result, sleep(roll() * CANCEL_WITHIN_MS)])
  run.cancel()
  if ((await run.result).status !== 'cancelled') return
  tally.cancelled++
  if (roll() < 0.5) return
  tally.resumed++
  await finish(await host.ctx.runs.resume(run.id, {}, { ctx: host.ctx, parent: host.agent }), job)
}

async function soak(hosts: [Host, Host]): Promise<void> {
  const look = () => holdings(places, [hosts[0].ctx, hosts[1].ctx])
  // Much is loaded or opened on first use, so every job is done once before anything is measured.
  for (const host of hosts) await Promise.all(Object.values(JOBS).map((job, n) => finish(start(host, job, n), job)))
  await sleep(SETTLE_MS)
  const before = { held: look(), memory: memory() }
  const excess = () => Object.entries(look()).filter(([kind, all]) => all.length > (before.held[kind]?.length ?? 0))

  while (tally.runs < wanted) {
    const goal = Math.min(wanted, tally.runs + RUNS_BETWEEN_RESTS)
    const lanes = Array.from({ length: AT_ONCE }, async () => {
      while (tally.runs < goal) await perform(hosts, ++tally.runs)
    })
    await Promise.all(lanes)
    for (let ms = 0; ms < REST_WAIT_MS && excess().length > 0; ms += 250) await sleep(250)
    const now = memory()
    const counts = Object.entries(look()).map(([kind, all]) => `${all.length} ${kind}`)
    console.log(
      `${goal} runs: ${now.reachable.toFixed(1)} MB reachable, ${now.resident.toFixed(0)} MB resident, ${counts.join(', ')}`,
    )
    for (const [kind, all] of excess()) {
      assert.fail(`There were ${before.held[kind]?.length ?? 0} ${kind}, and now there are these:\n${all.join('\n')}`)
    }
    for (const kind of ['reachable', 'resident'] as const) {
      const grown = now[kind] - before.memory[kind]
      const { once, perRun } = GROWTH_MB[kind]
      assert.ok(grown < once + perRun * goal, `The ${kind} memory has grown by ${grown.toFixed(1)} MB.`)
    }
  }
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'rondo-soak-')))
const places = { cwd: join(scratch, 'project'), home: join(scratch, 'home'), temp: join(scratch, 'temp') }
console.log(`Seed ${values.seed}, in ${scratch}`)
for (const folder of Object.values(places)) mkdirSync(folder)
process.chdir(places.cwd)
writeFileSync('README', 'A project\n')
const model = await serveModel(answer)
const keys = { DEEPSEEK_API_KEY: 'none', DEEPSEEK_BASE_URL: model.url }
Object.assign(process.env, { HOME: scratch, RONDO_HOME: places.home, TMPDIR: places.temp, ...keys })
for (const command of ['init -q', 'add .', '-c user.name=Soak -c user.email=soak@example.invalid commit -qm Begin']) {
  execFileSync('git', command.split(' '))
}

const [first, second] = [await createRondo(), await createRondo({ preset: 'worker-thread' })]
await soak([await first.host({ chat: true }), await second.host({ chat: true })])
await Promise.all([first.close(), second.close()])
await model.close()
const left = Object.entries(holdings(places, [])).filter(([kind, all]) => all.length > 0 && !NODES_OWN.includes(kind))
assert.deepEqual(left, [], 'The hosts have been shut down, and left these.')
rmSync(scratch, { recursive: true })
console.log(`${tally.runs} runs, ${tally.cancelled} cancelled, ${tally.resumed} of those resumed: nothing leaked.`)
