// Rondo as it is installed and the whole of dsh, each in folders of its own, with a scripted model on loopback.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { globSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { callTool, type ModelScript, serveModel } from '../../../packages/testkit/src/scripted-model/index.ts'
import { type Finished, type NodeOptions, runNode } from './process.ts'

const ROOT = join(import.meta.dirname, '../../..')
const DSH_INSTALL = join(ROOT, 'test/dsh-install')
/** Rows that would reach beyond this machine, and one that would ask the model for a title. */
const UNWANTED = ['session-telemetry-otel', 'web-search-deepseek', 'tool-web', 'session-title-llm']
const META = { name: 'bench', description: 'A benchmark' }
const TASK = 'Run the workflow.'

const scratchRoot = mkdtempSync(join(tmpdir(), 'rondo-bench-'))
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }))

/** A folder with these files, which lasts as long as the suite. */
export function scratch(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(scratchRoot, 'in-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** A git repository whose one commit has these files. */
export function repository(files: Record<string, string>): string {
  const cwd = scratch(files)
  const user = 'git config user.name bench; git config user.email bench@example.com; git config gc.auto 0'
  execFileSync('sh', ['-ec', `git init -q; ${user}; git add .; git commit -qm start`], { cwd })
  return cwd
}

export const scriptFile = (script: string): string =>
  join(scratch({ 'bench.js': `export const meta = ${JSON.stringify(META)}\n${script}` }), 'bench.js')

export type Rondo = (args: string[], options?: NodeOptions) => Promise<Finished>

/** The `rondo` command of a new user. It is built first, if a source is newer than the last build. */
export function installRondo(cwd: string, env: NodeJS.ProcessEnv = {}): Rondo {
  const changedAt = (file: string) => statSync(join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const sources = globSync(['packages/*/src/**', 'tsdown.config.ts', 'pnpm-lock.yaml'], { cwd: ROOT })
  if (Math.max(...sources.map(changedAt)) > changedAt('dist/cli.js'))
    execFileSync('tsdown', { cwd: ROOT, stdio: 'pipe' })
  const home = scratch()
  return (args, options) =>
    runNode([join(ROOT, 'bin/rondo.js'), ...args], { cwd, ...options, env: { HOME: home, ...env, ...options?.env } })
}

export const deepseekAt = (url: string): NodeJS.ProcessEnv => ({ DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: url })

export interface Workload {
  cwd: string
  script: string
  concurrency: number
  /** Answers the children. */
  model: ModelScript
  /** Text that the script's result must have. */
  expected: string
}

/** Ways to run one script. Each keeps its home from one call to the next, as a user does. */
export interface Contenders {
  /** `dsh --profile headless`, whose model calls the workflow tool. */
  dsh: () => Promise<Finished>
  /** `rondo run`. */
  run: () => Promise<Finished>
  /** `rondo chat`, whose model calls the workflow tool. */
  chat: () => Promise<Finished>
  close: () => Promise<void>
}

export async function contend({ cwd, script, concurrency, model, expected }: Workload): Promise<Contenders> {
  const server = await serveModel(request => {
    if (request.prompt !== TASK) return model(request)
    return request.exchanges[0]?.result ?? callTool('workflow', { meta: META, script })
  })
  const [dsh, rondo] = [installDsh(concurrency), installRondo(cwd, deepseekAt(server.url))]
  const flags = ['--concurrency', String(concurrency), '--yes']
  const file = scriptFile(script)
  const checked = (start: () => Promise<Finished>) => async () => {
    const finished = await start()
    assert(finished.stdout.includes(expected), `No "${expected}" in:\n${finished.stdout}\n${finished.stderr}`)
    return finished
  }
  return {
    dsh: checked(() => runNode([...dsh.args, TASK], { cwd, env: { ...dsh.env, ...deepseekAt(server.url) } })),
    run: checked(() => rondo(['run', file, ...flags])),
    chat: checked(() => rondo(['chat', TASK, ...flags])),
    close: () => server.close(),
  }
}

function installDsh(maxConcurrentAgents: number): { args: string[]; env: NodeJS.ProcessEnv } {
  execFileSync('pnpm', ['install', '--frozen-lockfile', '--config.confirm-modules-purge=false'], { cwd: DSH_INSTALL })
  const patch = [
    ...UNWANTED.map(id => ({ id, disabled: true })),
    { id: 'workflow-worker-thread', config: { provider: 'spawn', maxConcurrentAgents } },
  ]
  return {
    args: [join(DSH_INSTALL, 'node_modules/@deepseek-ai/dsh/lib/bin.js'), '--profile', 'headless'],
    env: {
      HOME: scratch(),
      DSH_HOME: scratch({ 'cordis.patch.yml': JSON.stringify(patch) }),
      DSH_TELEMETRY_DISABLED: '1',
    },
  }
}
