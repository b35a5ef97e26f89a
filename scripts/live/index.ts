// `npm run live`: chooses a real model, fetches what serves it, and runs test/live against it.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { MODELS, provideWeights } from './models.ts'
import { type ServerName, SERVERS } from './servers.ts'
import { providerTarget, type Target } from './targets.ts'

interface Flags {
  local?: true
  large?: true
  server?: ServerName
  threads: number
  baseUrl?: string
  model?: string
  wording?: string
  only?: string
}

const NAMES = Object.keys(SERVERS) as ServerName[]
const OWN = ['local', 'large', 'server']

const program: Command = new Command('npm run live --')
  .description("Runs Rondo on a real model: your provider's if its key is set, or else a small one on this machine.")
  .option('--local', 'use the model on this machine even if a key is set')
  .option('--large', 'use a local model of 1.7 billion parameters in place of 135 million')
  .addOption(new Option('--server <name>', 'use only this local server').choices(NAMES))
  .option('--threads <n>', 'for the local servers', count, availableParallelism())
  .addOption(new Option('--base-url <url>', 'use a server of your own').conflicts(OWN))
  .addOption(new Option('--model <id>', 'as for rondo: provider/id, or an id at --base-url').conflicts(OWN))
  .addOption(
    new Option('--wording <tasks>', 'measure how the model follows the prompts').choices(['tuning', 'held-out']),
  )
  .option('--only <pattern>', 'run only the tests whose names match')
const flags = program.parse().opts<Flags>()

const targets = await chooseTargets(flags)
const only = flags.only ? ['--testNamePattern', flags.only] : []
process.exitCode = await runTests([flags.wording ? 'wording' : 'guarantees', ...only], {
  RONDO_LIVE_TARGETS: JSON.stringify(targets),
  RONDO_LIVE_TASKS: flags.wording,
})

/** The tests have a process group and a temp folder, so that no server or copy of a model outlives a Ctrl-C. */
async function runTests(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const TMPDIR = mkdtempSync(join(tmpdir(), 'rondo-'))
  const vitest = spawn('vitest', ['run', '--config', 'test/live/vitest.config.ts', ...args], {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { ...process.env, ...env, TMPDIR },
    detached: true,
  })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => vitest.pid && process.kill(-vitest.pid, 'SIGTERM'))
  }
  await once(vitest, 'exit')
  rmSync(TMPDIR, { recursive: true, force: true, maxRetries: 5 })
  return vitest.exitCode ?? 1
}

async function chooseTargets({ local, large, server, threads, baseUrl, model: modelId }: Flags): Promise<Target[]> {
  if (baseUrl !== undefined) {
    const url = URL.parse(baseUrl)
    if (!url?.host) program.error(`--base-url takes an address such as http://localhost:11434/v1, not "${baseUrl}".`)
    return [{ type: 'server', name: url.host, url: baseUrl, modelId }]
  }
  const provider = local || large || server ? undefined : providerTarget(modelId, process.env)
  if (provider) {
    console.error(`Using ${provider.name}, since its key is set. That costs money. For a local model, add -- --local.`)
    return [provider]
  }
  if (modelId) program.error(`No key is set for the provider of --model ${modelId}. Set it, or give --base-url.`)

  execFileSync(process.execPath, ['scripts/toolchain.js', 'servers'], { stdio: 'inherit' })
  const model = large ? MODELS.large : MODELS.small
  const weights = await provideWeights(model)
  return (server ? [server] : NAMES).map(name => ({ type: 'own', name, model, weights, threads }))
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.')
  return Number(text)
}
