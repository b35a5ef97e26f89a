// What the journal costs: while real children run, on replay, and in a list of many runs.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Subagents from '@deepseek-ai/dsh-subagent'
import { serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { MemoryChildren } from '../../packages/testkit/src/memory-provider.ts'
import Journal, { RunStore } from '../../packages/runs/src/journal/plugin.ts'
import { createEnvironment } from '../../packages/workflow/src/environment.ts'
import ptcEngine from './engines/ptc.ts'
import { median, printTable, timed } from './measure.ts'

const REPETITIONS = Number(process.env.REPS ?? 5)
const CLI = join(import.meta.dirname, '../../packages/cli/src/main.ts')
const folder = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
const items = (n: number) => `Array.from({ length: ${n} }, (_, i) => 'task ' + i)`
const ms = (samples: number[]) => `${median(samples).toFixed(0)} ms`

async function realChildren(): Promise<string[][]> {
  const model = await serveModel(() => 'ok')
  const cwd = join(folder, 'work')
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'wide.js'), `await pipeline(${items(1000)}, task => agent(task))`)
  const without = [
    { name: 'cordis:include', config: { path: 'default', patches: [{ id: 'workflow-journal', disabled: true }] } },
  ]
  writeFileSync(join(cwd, 'without.yml'), JSON.stringify(without))

  const times = { default: [] as number[], 'without.yml': [] as number[] }
  for (let round = 0; round < REPETITIONS; round++) {
    for (const [preset, samples] of Object.entries(times)) {
      const env = {
        PATH: process.env.PATH,
        RONDO_HOME: join(folder, randomUUID()),
        DEEPSEEK_API_KEY: 'scripted',
        DEEPSEEK_BASE_URL: model.url,
      }
      const run = () => promisify(execFile)(process.execPath, [CLI, 'run', 'wide.js', '--preset', preset], { cwd, env })
      samples.push((await timed(run)).ms)
    }
  }
  await model.close()
  const added = (100 * (median(times.default) / median(times['without.yml']) - 1)).toFixed(1)
  return [
    [
      '1,000 real children, whole process',
      `${ms(times.default)}, against ${ms(times['without.yml'])} without: ${added}%`,
    ],
  ]
}

async function replays(root: string): Promise<string[][]> {
  const ctx = new Context()
  await ctx.plugin(Subagents)
  ctx.subagents.registerProvider(new MemoryChildren({}).provider('spawn'))
  await ctx.plugin(Journal, { root })
  await ctx.plugin(ptcEngine, { maxTotalAgents: 10_000, maxItemsPerCall: 10_000 })
  async function attempt(script: string, runId?: string): Promise<string> {
    const parent = { id: 'parent', options: {} } as Agent
    const meta = { name: 'bench', description: 'A workload' }
    const run = ctx.workflowEngine.start({ meta, script, parent, resume: runId ? { runId } : undefined })
    const { agentsStarted, agentsReused } = await run.result
    await run.dispose()
    assert.equal(runId ? agentsReused : agentsStarted, 10_000)
    return run.id
  }

  const rows: string[][] = []
  for (const [shape, script] of [
    ['in parallel', `await pipeline(${items(10_000)}, task => agent(task))`],
    ['in sequence', `for (const task of ${items(10_000)}) await agent(task)`],
  ] as const) {
    let runId = ''
    const recording = await timed(async () => (runId = await attempt(script)))
    rows.push([`Recording 10,000 calls ${shape}, process engine, once`, ms([recording.ms])])
    const samples: number[] = []
    while (samples.length < REPETITIONS) samples.push((await timed(() => attempt(script, runId))).ms)
    rows.push([`Replay of 10,000 calls ${shape}, process engine`, ms(samples)])
  }
  await ctx.fiber.dispose()
  return rows
}

/** Copies of one run stand in for many. Their journals are sparse files of its size, which a list that read them would refuse. */
async function listing(source: RunStore): Promise<string[][]> {
  const store = new RunStore(createEnvironment(), join(folder, 'many'))
  const model = source.folder(source.list()[0]?.runId ?? '')
  const { size } = statSync(model.journal)
  for (let n = 0; n < 1000; n++) {
    const runId = randomUUID()
    mkdirSync(join(store.root, runId), { recursive: true })
    writeFileSync(join(store.root, runId, 'journal.jsonl'), '')
    truncateSync(join(store.root, runId, 'journal.jsonl'), size)
    writeFileSync(
      join(store.root, runId, 'summary.json'),
      readFileSync(model.summary, 'utf8').replace(model.runId, runId),
    )
  }
  const list = async () =>
    assert.equal(await Promise.resolve(store.list().filter(run => run.status === 'completed').length), 1000)
  const samples: number[] = []
  while (samples.length < REPETITIONS) samples.push((await timed(list)).ms)
  return [[`Listing 1,000 runs with journals of ${(size / 2 ** 20).toFixed(0)} MB each`, ms(samples)]]
}

try {
  const root = join(folder, 'runs')
  printTable([
    ['Journal', 'Median'],
    ...(await realChildren()),
    ...(await replays(root)),
    ...(await listing(new RunStore(createEnvironment(), root))),
  ])
} finally {
  rmSync(folder, { recursive: true, force: true })
}
