import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, startLeanHost, startSeamHost } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { RunStore } from '../src/journal/plugin.ts'

/** A host with the journal. With `model` its children are real; otherwise they are in memory. */
export async function journaled(options = {}) {
  const root = options.journal ?? scratch()
  const host = await (options.model ? startLeanHost : startSeamHost)({ ...options, journal: root })
  const file = id => join(root, id, 'journal.jsonl')

  /** One life of a run: its result, its id, what it logged, and the prompts of the children that it started. */
  async function live(script, request) {
    const run = host.start(script, request)
    const result = await run.result
    await run.dispose()
    const own = type =>
      host.events.filter(event => event.type === type && event.info.id === run.id).map(event => event.data)
    const life = { ...result, id: run.id, log: own('log'), started: own('agent-start').map(agent => agent.label) }
    host.events.length = 0
    return life
  }

  return {
    ...host,
    root,
    file,
    live,
    store: new RunStore(createEnvironment(), root),
    resume: ({ id }, script, { retryFailed, ...request } = {}) =>
      live(script, { resume: { runId: id, retryFailed }, ...request }),
    records: id =>
      readFileSync(file(id), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map(line => JSON.parse(line)),
  }
}
