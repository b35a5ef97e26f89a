// The commands that need no model, against a Node that does nothing, with a hundred runs on record.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { mean, median, printTable } from './measure.ts'
import { interleave, runNode } from './whole/process.ts'
import { deepseekAt, installRondo, scratch, scriptFile } from './whole/products.ts'

const RUNS = 100
const ROUNDS = 31

const model = await serveModel(() => 'Done.')
const home = scratch()
const rondo = installRondo(scratch(), { RONDO_HOME: home, ...deepseekAt(model.url) })
const script = scriptFile(`return parallel([1, 2, 3, 4].map(n => () => agent('Item ' + n)))`)
const { runId } = JSON.parse((await rondo(['run', script, '--json'])).stdout) as { runId: string }
await model.close()

for (let copies = 1; copies < RUNS; copies++) {
  const id = randomUUID()
  const copy = join(home, 'runs', id)
  cpSync(join(home, 'runs', runId), copy, { recursive: true })
  for (const name of readdirSync(copy).filter(name => /\.jsonl?$/.test(name))) {
    writeFileSync(join(copy, name), readFileSync(join(copy, name), 'utf8').replaceAll(runId, id))
  }
}

const commands = new Map([
  ['node -e 0', () => runNode(['-e', '0'])],
  ['rondo --help', () => rondo(['--help'])],
  ['rondo runs', () => rondo(['runs'])],
  ['rondo show', () => rondo(['show', runId])],
])
await interleave(1, [...commands.values()])
const times = (await interleave(ROUNDS, [...commands.values()])).map(runs => runs.map(({ ms }) => ms))
const cell = (average: typeof mean, at: number) =>
  `${average(times[at] ?? []).toFixed(0)} ms (${(average(times[at] ?? []) / average(times[0] ?? [])).toFixed(1)}x)`
printTable([
  [`With ${RUNS} runs on record`, 'Median', 'Mean'],
  ...[...commands.keys()].map((name, at) => [`\`${name}\``, cell(median, at), cell(mean, at)]),
])
