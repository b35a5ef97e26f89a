// Someone who has a model and runs the real command on it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import type { RunResult } from '../../packages/runs/src/events.ts'
import { type RondoProcess, startRondo } from '../../packages/testkit/src/cli.ts'
import { scratch } from '../../packages/testkit/src/scratch.ts'
import { type Server, SERVERS, TOOLCHAIN } from '../../scripts/live/servers.ts'
import type { Target } from '../../scripts/live/targets.ts'
import { startTap, type Tap } from './tap.ts'

export const TARGETS: Target[] = JSON.parse(process.env.RONDO_LIVE_TARGETS ?? '[]')

/** A small model that begins to repeat itself would otherwise keep a CPU busy for minutes. */
const MAX_OUTPUT = 200

/** Has the target's server run for the tests of this `describe`, and gives a way to its address. */
export function serve(target: Target, window: number): () => string {
  if (target.type !== 'own') return () => target.url
  let server: Server
  beforeAll(async () => void (server = await SERVERS[target.name]({ ...target, window, stop: target.model.stop })))
  afterAll(() => server?.stop())
  return () => `${server.url}/v1`
}

export interface Ended extends RunResult {
  code: number | null
  /** All that the command printed. */
  shown: string
}

export interface User {
  cwd: string
  tap: Tap
  /** The arguments that run a workflow with this body. */
  script: (body: string, args?: unknown) => string[]
  /** Adds what names the model, unless it resumes a run. */
  start: (args: string[]) => RondoProcess
  run: (args: string[]) => Promise<Ended>
}

export async function openUser(target: Target, url: string, files: Record<string, string> = {}): Promise<User> {
  const tap = await startTap(url, target.type === 'own' ? MAX_OUTPUT : undefined)
  const cwd = workspace(files)
  const HOME = scratch()
  const key = target.type === 'provider' ? target.key : 'RONDO_API_KEY'
  const env = {
    HOME,
    ...(target.type !== 'own' && { [key]: process.env[key] }),
    ...(target.type === 'provider' && { [target.address]: tap.url }),
  }
  const model = [
    ...(target.type === 'provider' ? ['--budget', '100k'] : ['--base-url', tap.url]),
    ...(target.type !== 'own' && target.modelId ? ['--model', target.modelId] : []),
  ]
  keepTranscript(tap)

  const start = ([command = '', ...args]: string[]) =>
    startRondo([command, ...(command === 'resume' ? [] : model), ...args, '--json'], { cwd, env })
  return {
    cwd,
    tap,
    start,
    script(body, args = null) {
      const script = `export const meta = { name: 'live', description: 'A live test' }\n${body}`
      const folder = scratch({ 'live.js': script, 'args.json': JSON.stringify(args) })
      return ['run', join(folder, 'live.js'), '--args-file', join(folder, 'args.json')]
    },
    async run(args) {
      const { code, stdout, stderr } = await start(args).exit
      expect(stdout, stderr).toMatch(/^\{.*"runId"/)
      return { ...JSON.parse(stdout), code, shown: stderr + stdout }
    },
  }
}

/** Its path is in the prompt. The same path every time keeps the prompt cached, and the model's answers the same. */
function workspace(files: Record<string, string>): string {
  const folder = process.env.RONDO_LIVE_TASKS ? '/tmp/rondo-task' : '/tmp/rondo-live'
  const remove = () => rmSync(folder, { recursive: true, force: true })
  remove()
  mkdirSync(folder)
  onTestFinished(remove)
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** Bodies only. Headers hold the key. */
function keepTranscript(tap: Tap): void {
  onTestFinished(({ task }) => {
    const file = join(TOOLCHAIN, 'transcripts', `${task.fullTestName.replace(/\W+/g, '-').slice(0, 120)}.jsonl`)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, tap.exchanges.map(exchange => `${JSON.stringify(exchange)}\n`).join(''))
  })
}
