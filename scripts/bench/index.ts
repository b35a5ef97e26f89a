// npm run bench [-- <suite>...]
import { spawnSync } from 'node:child_process'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { join } from 'node:path'

const SUITES = [
  'seam',
  'scale',
  'journal',
  'worktrees',
  'sandbox',
  'ralph',
  'viewer',
  'progress',
  'temporal',
  'children',
  'fan-out',
  'start-up',
  'tokens',
  'commands',
]

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES
const unknown = chosen.find(suite => !SUITES.includes(suite))
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". Choose from: ${SUITES.join(', ')}.`)
  process.exit(2)
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'unknown make'}, load ${loadavg()[0] ?? 0}\n`,
)
for (const suite of chosen) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${suite}.ts`)], { stdio: 'inherit' })
  if (status !== 0) process.exitCode = 1
}
