// `node scripts/toolchain.js <task> [args]` runs a task with a suitable Node, the pinned pnpm and the locked
// dependencies, first fetching whichever is missing. It needs only Node 20 and npm, so it is plain JavaScript.
import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { constants } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { nodeIsSupported } from '../bin/node-version.js'

const NODE_MAJOR = 22
const STDERR = 2

const root = dirname(import.meta.dirname)
const toolchain = join(root, '.toolchain')
const [task = '', ...args] = process.argv.slice(2)

/** @type {Record<string, () => Promise<number>>} */
const TASKS = {
  start: () => run('node', [join(root, 'packages/cli/src/main.ts'), ...(args.length > 0 ? args : ['demo'])], caller()),
  test,
  field,
  live: () => run('node', ['scripts/live/index.ts', ...args]),
  lint: async () => (await run('eslint', ['.'])) || (await run('prettier', ['--check', '.'])) || run('knip', []),
  typecheck: async () => (await run('tsc', args)) || run('tsc', ['--project', 'packages/viewer/page', ...args]),
  bench: () => run('node', ['scripts/bench/index.ts', ...args]),
  chaos: () => run('node', ['scripts/chaos.ts', ...args]),
  soak: () => run('node', ['scripts/soak.ts', ...args]),
  agents: () => run('pnpm', ['--dir', 'test/agents-install', 'install', '--frozen-lockfile']),
  temporal: provideTemporal,
  servers: provideServers,
  build,
  prepare: build,
}

const perform = TASKS[task]
if (!perform) fail(`There is no task "${task}". The tasks are ${Object.keys(TASKS).join(', ')}.`)
if (task !== 'prepare' || bundleIsWanted()) {
  const path = [join(root, 'node_modules/.bin'), provideNode(), providePnpm(), process.env.PATH]
  process.env.PATH = path.join(delimiter)
  provideDependencies()
  process.exitCode = await perform()
}

/** npm runs scripts in the package's folder, and leaves the one that it was called from in INIT_CWD. */
function caller() {
  return process.env.npm_lifecycle_event === task ? process.env.INIT_CWD : process.cwd()
}

/** `prepare` also runs after each `pnpm install`, ours included, and twice when npm installs from git. */
function bundleIsWanted() {
  const { npm_config_user_agent: agent = '', npm_command: command, _PACOTE_NO_PREPARE_: firstOfTwo } = process.env
  // npm would link its temporary clone into the global folder, over the files that it is unpacking there.
  if (firstOfTwo && process.env.npm_config_global && !process.env.npm_config_install_links) {
    fail('npm needs one more flag to install a git URL globally: npm install --global --install-links <url>')
  }
  return agent.startsWith('pnpm/') ? command === 'pack' || command === 'publish' : !firstOfTwo
}

async function test() {
  if (args.length > 0) return run('vitest', ['run', ...args])
  const code = await run('vitest', ['run', '--project=quick'])
  console.log(
    'Skipped the long tests: installs, real dsh, ACP agents, Temporal, the second engine and sandbox, and other slow ones.',
  )
  console.log('To run them: npm test -- --project long')
  console.log('Skipped the field suite, which works on public projects. To run it: npm run field')
  return code
}

function field() {
  const rust = join(toolchain, 'rust')
  const hasCargo = existsSync(join(rust, 'bin/cargo')) || attempt('cargo', ['--version'])
  if (!hasCargo && !condaInstall(rust, 'rust')) fail("micromamba could not install conda-forge's rust. Install Cargo.")
  process.env.PATH = [process.env.PATH, join(rust, 'bin')].join(delimiter)
  return run('vitest', ['run', '--config', 'test/field/vitest.config.ts', ...args])
}

/** Prints to stderr only, because `npm pack` answers on stdout. */
function build() {
  step('tsdown', [])
  step('pnpm', ['--dir', 'packages/dsh-rondo', 'pack', '--out', join(root, 'dist/dsh-rondo.tgz')])
  return Promise.resolve(0)
}

/** Gives the folder of the `node` to use. */
function provideNode() {
  if (nodeIsSupported) return dirname(process.execPath)
  const [fromConda, fromNpm] = [join(toolchain, 'conda'), join(toolchain, 'node')]
  const conda = join(fromConda, 'bin')
  const npm = join(fromNpm, 'node_modules/node/bin')
  const found = [conda, npm].find(folder => existsSync(join(folder, '../.ready')))
  if (found) return found

  console.error(`Node ${process.versions.node} cannot run Rondo. Fetching Node ${NODE_MAJOR} into ${toolchain}, once.`)
  rmSync(fromConda, { recursive: true, force: true })
  const folder = condaInstall(fromConda, `nodejs>=${NODE_MAJOR}.19,<${NODE_MAJOR + 1}`) ? conda : npm
  if (folder === npm) npmInstall(fromNpm, `node@^${NODE_MAJOR}.19`)
  step(join(folder, 'node'), ['--version'])
  writeFileSync(join(folder, '../.ready'), '')
  return folder
}

/** Gives the folder of the pnpm that package.json pins. */
function providePnpm() {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const { packageManager } = /** @type {{ packageManager: string }} */ (manifest)
  const prefix = join(toolchain, packageManager)
  const folder = join(prefix, 'node_modules/.bin')
  if (!existsSync(join(folder, 'pnpm'))) npmInstall(prefix, packageManager)
  return folder
}

function provideDependencies() {
  const modules = join(root, 'node_modules')
  const stamp = join(modules, '.installed-lockfile')
  const lockfile = createHash('sha256')
    .update(readFileSync(join(root, 'pnpm-lock.yaml')))
    .digest('hex')
  // What npm installed follows no lockfile and has no links to our packages.
  if (existsSync(join(modules, '.package-lock.json'))) rmSync(modules, { recursive: true })
  // The Temporal SDK is larger than all the rest. It comes with the first task that needs it, and then stays.
  const needsSdk = task === 'start' ? args[0] === 'worker' || args.includes('--temporal') : perform !== build
  const hasSdk = existsSync(join(modules, '@temporalio/worker'))
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile && (hasSdk || !needsSdk)) return
  console.error('Installing dependencies.')
  step('pnpm', [
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--loglevel=warn',
    '--config.confirm-modules-purge=false',
    ...(needsSdk || hasSdk ? [] : ['--filter=!@rondo/temporal-sdk', '--include-workspace-root']),
  ])
  writeFileSync(stamp, lockfile)
}

/** The server that the tests and the benchmark of `rondo worker` start. */
function provideTemporal() {
  const prefix = join(toolchain, 'temporal')
  if (!existsSync(join(prefix, 'bin/temporal')) && !condaInstall(prefix, 'temporalio-cli')) {
    fail("micromamba could not install conda-forge's temporalio-cli. Any `temporal` on PATH does as well.")
  }
  return Promise.resolve(0)
}

/** The inference servers of the live suite, at the versions that its documented results come from. */
function provideServers() {
  for (const [name, version] of Object.entries({ 'llama.cpp': '9222', ollama: '0.24.0' })) {
    const prefix = join(toolchain, name)
    const stamp = join(prefix, `.ready-${version}`)
    if (existsSync(stamp)) continue
    console.error(`Fetching ${name} ${version} into ${prefix}, once.`)
    rmSync(prefix, { recursive: true, force: true })
    if (!condaInstall(prefix, `${name}=${version}=cpu*`)) {
      fail(`micromamba could not install conda-forge's ${name}. Install micromamba, or name a server with --base-url.`)
    }
    writeFileSync(stamp, '')
  }
  return Promise.resolve(0)
}

/** @param {string} prefix @param {string} spec */
function condaInstall(prefix, spec) {
  const channel = ['--override-channels', '--channel', 'conda-forge']
  return attempt('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, spec])
}

/** @param {string} prefix @param {string} spec */
function npmInstall(prefix, spec) {
  step('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', '--no-package-lock', spec])
}

/** Runs a step of the set-up, and says whether it worked. @param {string} command @param {string[]} words */
function attempt(command, words) {
  // npm hands its own flags down. Those of `npm install --global` or `npm pack --dry-run` are not meant for this step.
  const flags = /^npm_config_(global|location|dry_run|pack_destination|json|loglevel|omit|production)$/i
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !flags.test(name)))
  return spawnSync(command, words, { cwd: root, env, stdio: ['ignore', STDERR, STDERR] }).status === 0
}

/** @param {string} command @param {string[]} words */
function step(command, words) {
  if (!attempt(command, words)) fail(`\`${[command, ...words].join(' ')}\` failed. Fix what it reports and try again.`)
}

/**
 * Runs the task's own command with our streams and signals, and gives its exit code.
 * @param {string} command @param {string[]} words @returns {Promise<number>}
 */
function run(command, words, cwd = root) {
  const child = spawn(command, words, { cwd, stdio: 'inherit' })
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal))
  }
  return new Promise(resolve => {
    child.on('error', error => fail(`${command} could not be started: ${error.message}`))
    child.on('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)))
  })
}

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message)
  process.exit(1)
}
