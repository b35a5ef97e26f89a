// A real server, a real remote and up to three workers, all on this machine, with a model that only waits.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, type ModelScript, serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { findTemporal, Fleet, type FleetWorker, NO_TEMPORAL } from '../../packages/testkit/src/fleet.ts'
import { never, sleep, until } from '../../packages/testkit/src/waiting.ts'
import { median, printTable } from './measure.ts'

const [SLOTS, LATENCY_MS, WAITING, INSTANT, WRITING, CANCELS] = [4, 5000, 24, 96, 36, 5]
const LARGE_RUN = 100_000

if (!findTemporal()) {
  console.error(`The suite "temporal" was skipped. ${NO_TEMPORAL}`)
  process.exit(0)
}

let answer: ModelScript = never
let requests = 0
const model = await serveModel(request => (requests++, answer(request)))
const fleet = new Fleet({ 'README.md': 'A project.\n' })
const [cwd, home, script] = [fleet.clone(), join(fleet.folder, 'home'), join(fleet.folder, 'flow.js')]
const workers: FleetWorker[] = []
const addWorker = async () => workers.push(await fleet.startWorker(model.url, ['--concurrency', String(SLOTS)]))

function start(children: number, concurrency: number) {
  const [command, ...words] = fleet.rondo
  const flags = ['--temporal', '--remote', 'origin', '--args', String(children), '--concurrency', String(concurrency)]
  const env = { PATH: process.env.PATH, HOME: home, RONDO_HOME: home, TEMPORAL_ADDRESS: fleet.address }
  const child = spawn(command, [...words, 'run', script, ...flags], { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] })
  const run = { child, output: '', closed: once(child, 'close') }
  child.stderr.setEncoding('utf8').on('data', (text: string) => (run.output += text))
  return run
}

/** Children a second, from the run's first line to its exit. Twice the slots are handed out, so that none stands idle. */
async function rate(children: number, script: ModelScript): Promise<number> {
  answer = script
  const run = start(children, 2 * SLOTS * workers.length)
  await until(() => run.output)
  const began = performance.now()
  await run.closed
  if (run.child.exitCode !== 0) throw new Error(run.output)
  return children / ((performance.now() - began) / 1000)
}

/** From Ctrl-C until the worker has ended the child. */
async function cancelMs(round: number): Promise<number> {
  const stops = () => workers.flatMap(({ output }) => output.match(/^ {2}stopped/gm) ?? []).length
  const [asked, stopped] = [requests, stops()]
  answer = never
  const run = start(1, 1)
  await until(() => requests > asked)
  // Each round meets another moment between two heartbeats.
  await sleep(round * 150)
  const began = performance.now()
  run.child.kill('SIGINT')
  await until(() => stops() > stopped)
  const ms = performance.now() - began
  await run.closed
  return ms
}

const sizeOf = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0)
const stored = () => ({
  "The server's database": statSync(fleet.database).size,
  "The coordinator's journal": sizeOf(join(home, 'runs')),
  "The workers' transcripts": workers.reduce((sum, worker) => sum + sizeOf(join(worker.home, 'sessions')), 0),
})

try {
  writeFileSync(script, `await parallel(Array.from({ length: args }, (_, i) => () => agent('Item ' + i)))`)
  await fleet.startServer()
  await addWorker()
  const slow = () => sleep(LATENCY_MS, 'Done.')
  const one = await rate(WAITING, slow)
  await Promise.all([addWorker(), addWorker()])
  const three = await rate(WAITING, slow)
  printTable([
    [`${WAITING} children that wait ${LATENCY_MS / 1000} s, ${SLOTS} slots a worker`, 'Children a second'],
    ['One worker', one.toFixed(2)],
    ['Three workers', `${three.toFixed(2)}, **${(three / one).toFixed(2)}x**`],
  ])

  const before: Record<string, number> = stored()
  const instant = await rate(INSTANT, () => 'Done.')
  const sizes = Object.entries(stored()).map(([what, now]) => [what, (now - (before[what] ?? 0)) / INSTANT] as const)
  const writing = await rate(WRITING, ({ prompt, exchanges }) =>
    exchanges.length > 0 ? 'Done.' : callTool('write', { file_path: 'new.txt', content: prompt }),
  )
  const time = (perSecond: number) => [
    `${perSecond.toFixed(1)} a second`,
    `${(LARGE_RUN / perSecond / 3600).toFixed(1)} h`,
  ]
  printTable([
    ['With a model that answers at once', 'Measured', `For ${LARGE_RUN.toLocaleString('en')} children`],
    ['Children that change nothing', ...time(instant)],
    ['Children that each leave a branch', ...time(writing)],
    ...sizes.map(([what, bytes]) => [
      what,
      `${(bytes / 1e3).toFixed(1)} KB a child`,
      `${((bytes * LARGE_RUN) / 1e9).toFixed(2)} GB`,
    ]),
  ])

  const cancels: number[] = []
  for (let round = 0; round < CANCELS; round++) cancels.push(await cancelMs(round))
  printTable([
    [`Ctrl-C, ${CANCELS} times`, 'Median ms', 'Longest ms'],
    ['Until the worker has ended the child', median(cancels).toFixed(0), Math.max(...cancels).toFixed(0)],
  ])
} finally {
  await Promise.all([fleet.close(), model.close()])
}
