// What a Ralph round costs with its checkpoint and without its worker, in a large repository, and whether a long loop's memory stays flat.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Subagents from '@deepseek-ai/dsh-subagent'
import { MemoryChildren, structuredResult } from '../../packages/testkit/src/memory-provider.ts'
import { Config } from '../../packages/tool-ralph/src/index.ts'
import { ralphKind } from '../../packages/loops/src/ralph/kind.ts'
import { runsOf } from '../../packages/runs/src/service.ts'
import Journal from '../../packages/runs/src/journal/plugin.ts'
import { createEnvironment } from '../../packages/workflow/src/index.ts'
import ptcEngine from './engines/ptc.ts'
import { median, printTable } from './measure.ts'

const FILES = 20_000
const FILES_PER_FOLDER = 50
const ROUNDS = 256
const WEIGHED_AT = [32, 128, ROUNDS]
/** A file that was written in the last two seconds is read again each time, as few of a real repository's are. */
const SETTLE_MS = 2100
const REPORT = { status: 'continue', summary: 'x'.repeat(2000), evidence: [], nextSteps: ['More'], blocker: '' }

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void
const scratch = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
const cwd = join(scratch, 'repository')

function makeRepository(): void {
  for (let index = 0; index < FILES; index++) {
    const folder = join(cwd, 'src', `module-${Math.floor(index / FILES_PER_FOLDER)}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `file-${index}.ts`), `export const value = ${index}\n`.repeat(50))
  }
  const commit = 'git -c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm start'
  execFileSync('sh', ['-ec', `git init -q; git add .; ${commit}`], { cwd })
}

/** The worker answers at once after editing one file and, in every fourth round, adding one. */
async function measure(): Promise<string[][]> {
  const ctx = new Context()
  ctx.provide('rondoEnvironment', createEnvironment(cwd, { ...process.env, RONDO_HOME: join(scratch, 'home') }))
  await ctx.plugin(Subagents)
  await ctx.plugin(Journal, { root: join(scratch, 'runs') })
  await ptcEngine(ctx)
  const starts: number[] = []
  const cpu: number[] = []
  const heaps: string[] = []
  const children = new MemoryChildren({
    reply() {
      const round = starts.push(performance.now())
      const { user, system } = process.cpuUsage()
      cpu.push((user + system) / 1000)
      // The provider keeps every child for tests to look at.
      children.all.length = 0
      writeFileSync(join(cwd, 'src/module-0/file-0.ts'), `// round ${round}\n`)
      if (round % 4 === 0) writeFileSync(join(cwd, `src/new-${round}.ts`), '')
      if (WEIGHED_AT.includes(round)) {
        collectGarbage()
        heaps.push(`${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB`)
      }
      return structuredResult(REPORT)
    },
  })
  ctx.subagents.registerProvider(children.provider('spawn'))
  let changesSeen = 0
  ctx.on('loop/round', (_parent, { changed }) => void (changesSeen += changed?.length ?? 0))

  const parent = { id: 'parent', options: {}, session: { header: { cwd }, events: [] } } as unknown as Agent
  const caller = { ctx, parent, kind: ralphKind(Config({})) }
  const since = performance.now()
  const run = runsOf(ctx).start({ kind: 'ralph', objective: 'Go on', maxRounds: ROUNDS }, caller)
  const { agentsStarted, error } = await run.result
  await ctx.fiber.dispose()
  assert.equal(agentsStarted, ROUNDS, error)
  assert.equal(changesSeen, ROUNDS + ROUNDS / 4)

  const gaps = (times: number[]) => times.slice(1).map((time, index) => time - (times[index] ?? NaN))
  const rounds = gaps(starts)
  const slow = rounds.toSorted((a, b) => a - b)[Math.floor(rounds.length * 0.95)] ?? NaN
  const journal = statSync(join(scratch, 'runs', run.id, 'journal.jsonl')).size
  return [
    ['Before round 1', `${((starts[0] ?? NaN) - since).toFixed(0)} ms`],
    ['One round, median', `${median(rounds).toFixed(0)} ms`],
    ['One round, 95th percentile', `${slow.toFixed(0)} ms`],
    ["One round, median of the host's CPU time", `${median(gaps(cpu)).toFixed(0)} ms`],
    [`Host heap in rounds ${WEIGHED_AT.join(', ')}`, heaps.join(', ')],
    ['Journal, for each round', `${(journal / ROUNDS / 1024).toFixed(1)} KB`],
  ]
}

try {
  makeRepository()
  await sleep(SETTLE_MS)
  printTable([[`${ROUNDS} Ralph rounds, ${FILES.toLocaleString('en-US')} files in git`, 'Cost'], ...(await measure())])
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
