// Runs that releases of Rondo stored. scripts/write-samples.ts wrote the archives and says what happened in each sample.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import { scratch } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { totalTokens } from '@rondo/workflow'
import { expect } from 'vitest'
import { applyRun } from '../src/changes.ts'
import { filesIn } from './harness.ts'

const WRITTEN_IN = '/tmp/rondo-samples'
const TWO = ['continued', 'rejected']
const FOUR = [...TWO, 'continued', 'accepted']
const STEPS = ['one', 'two\n', 'three', 'four']
const EDITED = STEPS.with(2, 'THREE')

/**
 * By release and sample: the stored `status`, `rounds` and `halt`; then what a resume has `asked` the model for, the
 * `value` that a workflow ends with, and the `files` on its branches.
 */
export const SAMPLES = {
  '08611f0 workflow-finished': { status: 'completed', asked: [], value: STEPS },
  '08611f0 workflow-stopped': { status: 'cancelled', asked: ['three', 'four'], value: STEPS },
  '08611f0 workflow-crashed': { status: 'crashed', asked: ['three', 'four'], value: STEPS },
  '08611f0 fork-finished': { status: 'completed', asked: [], value: EDITED },
  '08611f0 fork-crashed': { status: 'crashed', asked: ['THREE'], value: EDITED },
  '08611f0 branches-finished': { status: 'completed', asked: [], files: ['a.txt', 'b.txt'] },
  '08611f0 branches-stopped': { status: 'cancelled', asked: ['b.txt'], files: ['a.txt', 'b.txt'] },
  '08611f0 branches-crashed': { status: 'crashed', asked: ['b.txt'], files: ['a.txt', 'b.txt'] },
  '08611f0 ralph-finished': { status: 'completed', rounds: FOUR, asked: [] },
  '08611f0 ralph-capped': { status: 'stopped', rounds: TWO, halt: 'round-cap', asked: [3, 4] },
  '08611f0 ralph-stopped': { status: 'cancelled', rounds: TWO, asked: [3, 4] },
  '08611f0 ralph-crashed': { status: 'crashed', rounds: TWO, asked: [3, 4] },
  '08611f0 ralph-unreviewed': { status: 'crashed', rounds: ['continued'], asked: [3, 4] },
  '08611f0 ralph-blocked': { status: 'stopped', rounds: [...TWO, 'blocked'], halt: 'blocked', asked: [4, 5] },
  '08611f0 ralph-failed': { status: 'error', rounds: [...TWO, 'failed'], halt: 'round-failed', asked: [3, 4] },
  '08611f0 ralph-retried': { status: 'cancelled', rounds: TWO, asked: [3, 4] },
  '08611f0 ralph-extended': { status: 'crashed', rounds: TWO, asked: [3, 4] },
  '08611f0 ralph-refused': { status: 'error', rounds: [], halt: 'refused', asked: [1] },
  '08611f0 goal-finished': { status: 'completed', rounds: FOUR, asked: [] },
  '08611f0 goal-capped': { status: 'stopped', rounds: TWO, halt: 'round-cap', asked: [3, 4] },
  '08611f0 goal-stopped': { status: 'cancelled', rounds: [...TWO, 'continued'], asked: [4, 5] },
  '08611f0 goal-crashed': { status: 'crashed', rounds: TWO, asked: [4, 5] },
  '08611f0 goal-failed': { status: 'error', rounds: [...TWO, 'failed'], halt: 'round-failed', asked: [4, 5] },
  '08611f0 goal-extended': { status: 'crashed', rounds: TWO, asked: [4, 5] },
  '08611f0 goal-refused': { status: 'error', rounds: [], halt: 'refused', asked: [1] },
  '39a4a42 branches-merged': { status: 'completed', asked: [], value: true, files: ['a.txt'] },
  '39a4a42 ralph-capped': { status: 'stopped', rounds: TWO, halt: 'round-cap', asked: [3, 4] },
  '39a4a42 goal-capped': { status: 'stopped', rounds: TWO, halt: 'round-cap', asked: [3, 4] },
}

/** The quick tests resume these, and the long ones the rest. */
export const QUICK = ['fork-crashed', 'branches-crashed', 'ralph-extended', 'goal-crashed'].map(
  name => `08611f0 ${name}`,
)

/** Unpacks a release's samples, or one of them, into a new folder. */
export function unpack(release, ...names) {
  const root = scratch()
  const input = brotliDecompressSync(readFileSync(join(import.meta.dirname, 'samples', `${release}.tar.br`)))
  execFileSync('tar', ['-xf', '-', '--no-same-owner', '-C', root, ...names], { input })
  return root
}

/** Makes a sample name its new folder in place of the one that it was written in. */
function relocate(root, name) {
  for (const [file, text] of Object.entries(filesIn(root))) {
    if (!text.includes(WRITTEN_IN)) continue
    const { mtime } = statSync(join(root, file))
    writeFileSync(join(root, file), text.replaceAll(WRITTEN_IN, root), 'latin1')
    utimesSync(join(root, file), mtime, mtime)
  }
  // The folder of a transcript is named after the path that its agent worked in.
  const sessions = join(root, name, 'home', 'sessions')
  const [from, to] = [WRITTEN_IN, root].map(path => path.replaceAll('/', '-'))
  for (const folder of existsSync(sessions) ? readdirSync(sessions) : [])
    renameSync(join(sessions, folder), join(sessions, folder.replace(from, to)))
}

/** What is asked for: a round's number, or the second word of a workflow's prompt. */
const taskOf = ({ prompt }) => Number(/round:? (\d+)/i.exec(prompt)?.[1]) || prompt.split(/\s/)[1]

/** Each round adds a line and claims completion. */
function model(request) {
  const { prompt, schema, toolResults } = request
  const [task, bash] = [taskOf(request), command => callTool('bash', { command, description: 'Work' })]
  if (prompt.startsWith('say')) return task
  if (prompt.startsWith('write')) return toolResults.length > 0 ? 'written' : bash(`echo new > ${task}`)
  if (toolResults.length === 0) return bash(`echo ${task} >> log`)
  if (schema)
    return { status: 'complete', summary: 'Wrote a line.', evidence: ['Read log.'], nextSteps: [], blocker: '' }
  if (toolResults.length === 1) return callTool('get_goal')
  if (toolResults.length > 2) return 'Wrote a line.'
  const { id, revision } = JSON.parse(toolResults[1].output).goal
  return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

/** A Rondo of today on a sample's home, and the id of the sample's latest run. */
export async function openSample(sample) {
  const [release, name] = sample.split(' ')
  const root = unpack(release, name)
  relocate(root, name)
  const [cwd, home] = [join(root, name, 'project'), join(root, name, 'home')]
  const rondo = await openRondo({ cwd, env: { RONDO_HOME: home }, model })
  return { rondo, cwd, id: rondo.list()[0].runId }
}

/** Resumes a sample to its end, and checks that only what was unfinished is paid for. */
export async function resumeSample(sample) {
  const { asked, value, rounds, halt, files } = SAMPLES[sample]
  const { rondo, cwd, id } = await openSample(sample)
  const before = rondo.read(id)
  if (halt === 'refused') writeFileSync(join(cwd, 'check'), '#!/bin/sh\n', { mode: 0o755 })
  // By the id of its oldest ancestor, as a person may have noted it.
  const result = await (await rondo.resume(rondo.list().at(-1).runId)).result
  expect(result, result.error).toMatchObject({ runId: id, status: 'completed', ...(value && { value }) })
  expect([...new Set(rondo.requests.map(taskOf))]).toEqual(asked)
  expect(totalTokens(result.usage)).toBeGreaterThanOrEqual(totalTokens(before.summary.usage))

  const after = rondo.read(id)
  expect([after.summary.status, after.summary.damage]).toEqual(['completed', undefined])
  if (value?.length) expect(readFileSync(join(cwd, 'log'), 'utf8')).toMatch(/^ran\n$/)
  if (rounds) {
    expect(after.rounds.slice(0, rounds.length)).toEqual(before.rounds)
    expect(after.rounds.at(-1).outcome).toBe('accepted')
  }
  if (files) await applySample(rondo, id, files)
  return { rondo, before, after }
}

export async function applySample(rondo, id, files, options) {
  expect(await applyRun(rondo.runs, id, options)).toMatchObject({ status: 'completed', errors: [] })
  for (const file of files) expect(readFileSync(join(rondo.cwd, file), 'utf8')).toBe('new\n')
}
