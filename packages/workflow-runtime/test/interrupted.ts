import { execFileSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { callTool, openRondo, outage } from '@rondo/testkit/library'

export const bash = command => callTool('bash', { command, description: 'A step' })
export const write = name => callTool('write', { file_path: name, content: name })
export const NAME = { type: 'object', properties: { name: { type: 'string', minLength: 4 } }, required: ['name'] }

/** A model that plays `steps` by the number of its tool results, and is down once at each step in `down`. */
export function play(steps, down = []) {
  const left = new Set(down)
  return ({ toolResults: { length } }) => (left.delete(length) ? outage() : steps[Math.min(length, steps.length - 1)])
}

export async function open(model, options = {}) {
  const rondo = await openRondo({ model, preset: 'worker-thread', ...options })
  const said = []
  async function follow(run) {
    for await (const event of run.events) if (event.type === 'notice') said.push(event.text)
    return run.result
  }
  const transcripts = () => globSync(join(rondo.env.RONDO_HOME, 'sessions/**/*.jsonl'))
  return Object.assign(rondo, {
    said,
    transcripts,
    run: async script => follow(await rondo.start({ kind: 'workflow', script })),
    goOn: async ({ runId }, changes) => follow(await rondo.resume(runId, changes)),
  })
}

export function repository() {
  const cwd = scratch({ '.gitignore': '*.log\nnode_modules\n', 'a.txt': 'a' })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd }).toString()
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'first'],
  ])
    git(...args)
  return { cwd, git }
}
