// What the sandbox adds to a command. Each figure is the difference between two whole runs of the built command, one
// with many `exec('true')` in a row and one with a single one, so it has all that a command costs and no start-up.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { median, printTable, timed } from './measure.ts'
import { deepseekAt, installRondo, repository, scratch, scriptFile } from './whole/products.ts'

const COMMANDS = 300
const ROUNDS = Number(process.env.REPS ?? 5)
const OFF = [
  {
    name: 'cordis:include',
    config: { path: 'default', patches: [{ id: 'sandbox-policy', config: { mode: 'danger-full-access' } }] },
  },
]

const rondo = installRondo(repository({ 'README.md': '' }), deepseekAt('http://127.0.0.1:9'))
const script = scriptFile(`for (let n = 0; n <= args; n++) if ((await exec('true')).exitCode !== 0) throw 'It failed.'`)
const ways = [
  { name: 'No sandbox', flags: ['--preset', join(scratch({ 'off.yml': JSON.stringify(OFF) }), 'off.yml')], env: {} },
  { name: 'bubblewrap', flags: [], env: { RONDO_SANDBOX: 'bubblewrap' } },
  { name: 'Landlock', flags: [], env: { RONDO_SANDBOX: 'landlock' } },
].map(way => ({ ...way, single: [] as number[], each: [] as number[] }))
const bare: number[] = []

for (let round = 0; round < ROUNDS; round++) {
  for (const { flags, env, single, each } of ways) {
    const run = async (more: number) => (await rondo(['run', script, '--args', String(more), ...flags], { env })).ms
    const [one, many] = [await run(0), await run(COMMANDS)]
    single.push(one)
    each.push((many - one) / COMMANDS)
  }
  const { ms } = await timed(async () => {
    for (let n = 0; n < COMMANDS; n++) await once(spawn('bash', ['-c', 'true']), 'close')
  })
  bare.push(ms / COMMANDS)
}

const base = median(ways[0]?.each ?? [])
printTable([
  ['Median, ms', 'A run of one command', 'Each further command', 'The sandbox adds'],
  ...ways.map(({ name, single, each }, at) => [
    name,
    median(single).toFixed(0),
    median(each).toFixed(1),
    at === 0 ? '' : (median(each) - base).toFixed(1),
  ]),
  ['`bash -c true` from a small Node process', '', median(bare).toFixed(1), ''],
])
