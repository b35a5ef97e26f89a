// What showing progress adds to a run, on a terminal and into a pipe. It needs util-linux's `script`.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { median, printTable } from './measure.ts'

const REPETITIONS = Number(process.env.REPS ?? 7)
const MODES = ['none', 'terminal', 'pipe'] as const
const WORKLOADS: Record<string, string> = {
  '1,000 real children that answer at once': `await pipeline([...Array(1000).keys()], i => agent('task ' + i))`,
  '200 such children, and 100 log lines after each': `await pipeline([...Array(200).keys()], async i => {
    await agent('task ' + i)
    for (let n = 0; n < 100; n++) log('line ' + n + ' of task ' + i)
  })`,
}

/** In a process of its own: the time from the start of a run until all its output is written. */
async function sample(script: string, shown: boolean): Promise<void> {
  const { createRondo } = await import('../../packages/host/src/index.ts')
  const { watch } = await import('../../packages/cli/src/watch.ts')
  const { flush } = await import('../../packages/cli/src/terminal.ts')
  const rondo = await createRondo()
  const run = await rondo.start({ kind: 'workflow', script })
  const start = performance.now()
  if (shown) await watch(run, {})
  assert.equal((await run.result).status, 'completed')
  await flush()
  console.log(`took ${performance.now() - start}`)
  await rondo.close()
  process.exit()
}

async function measure(script: string, mode: (typeof MODES)[number], url: string): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
  const model = { DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: url }
  const job = { NODE: process.execPath, FILE: import.meta.filename, WORKLOAD: script, MODE: mode }
  const env = { PATH: process.env.PATH, TERM: 'xterm-256color', RONDO_HOME: join(folder, 'home'), ...model, ...job }
  const options = { cwd: mkdtempSync(join(folder, 'work-')), env, maxBuffer: Infinity }
  const command = '"$NODE" "$FILE"'
  try {
    const { stdout } = await (mode === 'terminal'
      ? promisify(execFile)('script', ['-qec', command, '/dev/null'], options)
      : promisify(execFile)('sh', ['-c', command], options))
    assert.equal(stdout.includes(' running'), mode === 'terminal', 'The panel is drawn on a terminal, and only there.')
    return Number(/took ([\d.]+)/.exec(stdout)?.[1])
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

if (process.env.WORKLOAD) await sample(process.env.WORKLOAD, process.env.MODE !== 'none')

const model = await serveModel(() => 'ok')
const rows = [['Progress', 'None', 'On a terminal', 'Into a pipe']]
for (const [name, script] of Object.entries(WORKLOADS)) {
  const times = { none: [] as number[], terminal: [] as number[], pipe: [] as number[] }
  for (let round = 0; round < REPETITIONS; round++) {
    for (const mode of MODES) times[mode].push(await measure(script, mode, model.url))
  }
  const added = (ms: number) => ((ms / median(times.none) - 1) * 100).toFixed(1).replace(/^\d/, '+$&')
  const cell = (ms: number, at: number) => `${ms.toFixed(0)} ms${at > 0 ? ` (${added(ms)}%)` : ''}`
  rows.push([name, ...MODES.map(mode => median(times[mode])).map(cell)])
}
await model.close()
printTable(rows)
