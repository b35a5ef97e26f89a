import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, startLeanHost, startSeamHost } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, onTestFinished } from 'vitest'
import { RunStore } from '../src/journal/store.ts'

/** Matches a `WorkflowError`. */
export const code = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) })

/** By path, what every file under a folder holds. */
export const filesIn = folder =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter(name => statSync(join(folder, name)).isFile())
      .map(name => [name, readFileSync(join(folder, name), 'latin1')]),
  )

/** A host with the journal. With `model` its children are real; otherwise they are in memory. */
export async function journaled(options = {}) {
  const root = options.journal ?? scratch()
  const host = await (options.model ? startLeanHost : startSeamHost)({
    ...options,
    config: { keepSpare: false, ...options.config },
    journal: root,
  })
  const file = id => join(root, id, 'journal.jsonl')

  /** One attempt at a run: its result, its id, what it logged, and the prompts of the children that it started. */
  async function attempt(script, request) {
    const run = host.start(script, request)
    const result = await run.result
    await run.dispose()
    const own = type =>
      host.events.filter(event => event.type === type && event.info.id === run.id).map(event => event.data)
    const ended = { ...result, id: run.id, log: own('log'), started: own('agent-start').map(agent => agent.label) }
    host.events.length = 0
    return ended
  }

  return {
    ...host,
    root,
    file,
    attempt,
    store: new RunStore(createEnvironment(), root),
    resume: ({ id }, script, { retryFailed, ...request } = {}) =>
      attempt(script, { resume: { runId: id, retryFailed }, ...request }),
    records: id =>
      readFileSync(file(id), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map(line => JSON.parse(line)),
  }
}

/** Options for fast-check that FUZZ_SEED and FUZZ_RUNS override. */
export const fuzzRuns = numRuns => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? numRuns),
})

/** Another process that begins or resumes a run, and says how that went. */
export function hold(...args) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'holder.ts'), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  onTestFinished(() => child.kill('SIGKILL'))
  const next = async () => String(await once(child.stdout, 'data'))
  return { child, ready: next(), go: () => (child.stdin.write('go'), next()) }
}
