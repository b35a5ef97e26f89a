// How soon the viewer shows a run of 10,000 children, and how smoothly it scrolls, in Chromium without a GPU.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Subagents from '@deepseek-ai/dsh-subagent'
import { launchChromium } from '../../packages/testkit/src/chromium.ts'
import { MemoryChildren } from '../../packages/testkit/src/memory-provider.ts'
import Journal from '../../packages/runs/src/journal/plugin.ts'
import ptcEngine from './engines/ptc.ts'
import { median, printTable, timed } from './measure.ts'

const REPETITIONS = Number(process.env.REPS ?? 5)
const CHILDREN = 10_000
const CLI = join(import.meta.dirname, '../../packages/cli/src/main.ts')
const SCRIPT = `await pipeline(
  Array.from({ length: ${CHILDREN} }, (_, i) => i),
  i => agent('Review file ' + i + '. ' + 'Say what is wrong. '.repeat(25), { label: 'src/file-' + i + '.ts', phase: 'Part ' + (i % 5) }),
)`

/** Runs in the page. Settles after the first frame that has lines of the timeline. */
const PAINTED = `(async () => {
  do await new Promise(requestAnimationFrame)
  while (!document.querySelector('[role=treeitem]'))
  await new Promise(done => setTimeout(done))
})()`

/** Runs in the page. Scrolls by `step` pixels in each of 240 frames, and gives the time between them. */
const scroll = (step: string) => `(async () => {
  const box = document.querySelector('[role=tree]')
  const frame = () => new Promise(requestAnimationFrame)
  const gaps = []
  box.scrollTop = 0
  for (let last = await frame(); gaps.length < 240; ) {
    box.scrollTop += ${step}
    const now = await frame()
    gaps.push(now - last)
    last = now
  }
  return gaps
})()`

async function record(root: string): Promise<string> {
  const ctx = new Context()
  await ctx.plugin(Subagents)
  ctx.subagents.registerProvider(new MemoryChildren({}).provider('spawn'))
  await ctx.plugin(Journal, { root })
  await ctx.plugin(ptcEngine, { maxTotalAgents: CHILDREN, maxItemsPerCall: CHILDREN })
  const parent = { id: 'parent', options: {} } as Agent
  const run = ctx.workflowEngine.start({ meta: { name: 'bench', description: 'A workload' }, script: SCRIPT, parent })
  assert.equal((await run.result).agentsStarted, CHILDREN)
  await run.dispose()
  await ctx.fiber.dispose()
  return run.id
}

const home = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
const browser = await launchChromium()
try {
  const runId = await record(join(home, 'runs'))
  const samples = { open: [] as number[], fling: [] as number[], drag: [] as number[] }
  // Each round has a new server, which has not read the journal, and a new page.
  for (let round = 0; round < REPETITIONS; round++) {
    const viewer = spawn(process.execPath, [CLI, 'view', runId], { env: { RONDO_HOME: home } })
    const link = String(await once(viewer.stdout, 'data'))
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
    try {
      const opening = await timed(async () => {
        await page.goto(link, { waitUntil: 'commit' })
        await page.evaluate(PAINTED)
      })
      samples.open.push(opening.ms)
      await page.getByRole('button', { name: 'All 10,000' }).waitFor()
      samples.fling.push(...(await page.evaluate<number[]>(scroll('100'))))
      samples.drag.push(...(await page.evaluate<number[]>(scroll('box.scrollHeight / 240'))))
      await page.getByText('src/file-9999.ts').waitFor()
    } finally {
      await page.close()
      viewer.kill()
      await once(viewer, 'exit')
    }
  }

  const frames = (gaps: number[]) => {
    const late = (100 * gaps.filter(ms => ms > 25).length) / gaps.length
    return `${median(gaps).toFixed(1)} ms a frame; ${late.toFixed(1)}% over 25 ms`
  }
  const megabytes = (statSync(join(home, 'runs', runId, 'journal.jsonl')).size / 2 ** 20).toFixed(0)
  printTable([
    [`Viewer, 10,000 children, a journal of ${megabytes} MB`, 'Median'],
    ['From the link to the timeline on screen', `${median(samples.open).toFixed(0)} ms`],
    ['Scrolling 100 pixels a frame', frames(samples.fling)],
    ['Dragging from top to bottom in 240 frames', frames(samples.drag)],
  ])
} finally {
  await browser.close()
  rmSync(home, { recursive: true, force: true })
}
