import { spawn, spawnSync } from 'node:child_process'
import { chmodSync, lstatSync, mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { Duplex, type Readable, type Writable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { oneLine } from '@rondo/workflow'
import type { Backend, Confined, Limits, Rule, Unusable } from './backend.ts'
import { childrenOf, killAll, killUntil } from './processes.ts'
import { ruleFor } from './rules.ts'

const [ARGS_FD, INFO_FD] = [3, 4]
const PROBE_MS = 10_000
const ISOLATION = ['--unshare-pid', '--unshare-ipc', '--unshare-uts', '--die-with-parent', '--cap-drop', 'ALL']
/** Root keeps what it needs in a checkout that another user owns, as in most containers. */
const AS_ROOT = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID'].flatMap(name => ['--cap-add', `CAP_${name}`])
const DEVICES = ['--dev', '/dev', '--proc', '/proc']
const EVERYTHING = ['--unshare-net', '--ro-bind', '/', '/', ...DEVICES]

/** The command lines that are known to work on this machine. Trying one forks the host. */
const working = new Set<string>()

/** @param store a folder on the file system that will hold overlays' changes. */
export function bubblewrap(program: string | undefined, store: string): Backend | Unusable {
  if (!program) return { problem: 'bubblewrap is not installed', remedy: 'Install the package bubblewrap.' }
  // Root in a container may be unable to make namespaces but inside a user namespace.
  const ways = process.getuid?.() === 0 ? [AS_ROOT, ['--unshare-user']] : [[]]
  let said = ''
  for (const way of ways) {
    const runner = [program, ...ISOLATION, ...way]
    said = working.has(runner.join()) ? '' : probe(runner, [])
    if (said) continue
    working.add(runner.join())
    let overlays: boolean | undefined
    return {
      name: 'bubblewrap',
      mounts: true,
      get overlays() {
        return (overlays ??= canOverlay(runner, store))
      },
      launch: (limits, args) => launch(runner, limits, args),
      seal: (limits, argv) => [...runner, '--unshare-net', ...mountsOf(limits), '--remount-ro', '/dev', '--', ...argv],
    }
  }
  return {
    problem: `bubblewrap cannot start (${said})`,
    remedy:
      'On Ubuntu 24.04, load the AppArmor profile bwrap-userns-restrict, or run `sudo sysctl -w ' +
      'kernel.apparmor_restrict_unprivileged_userns=0`. A container has to allow user namespaces and mounting /proc, ' +
      'which weakens it, so there Landlock is the better choice.',
  }
}

/** Gives why bubblewrap fails with these mounts, or ''. */
function probe([program = '', ...flags]: string[], mounts: string[]): string {
  const argv = [...flags, ...EVERYTHING, ...mounts, '/bin/sh', '-c', ':']
  const { status, stderr, error } = spawnSync(program, argv, { env: {}, encoding: 'utf8', timeout: PROBE_MS })
  return status === 0 ? '' : oneLine(error?.message ?? stderr, 200) || 'it gave no reason'
}

/** It takes bubblewrap 0.11, and a file system that can hold an overlay's changes, which an overlay itself cannot. */
function canOverlay(runner: string[], store: string): boolean {
  const folder = mkdtempSync(join(store, 'overlay-'))
  const [lower = '', upper = '', work = ''] = ['lower', 'upper', 'work'].map(name => join(folder, name))
  for (const path of [lower, upper, join(work, 'work')]) mkdirSync(path, { recursive: true })
  const works = !probe(runner, ['--overlay-src', lower, '--overlay', upper, work, lower])
  // The kernel leaves it with no permissions.
  chmodSync(join(work, 'work'), 0o700)
  rmSync(folder, { recursive: true })
  return works
}

async function launch([program = '', ...flags]: string[], limits: Limits, args: string[]): Promise<Confined> {
  for (const rule of limits.rules) clearTheWay(limits.rules, rule)
  const options = [...flags, ...(limits.network === 'open' ? [] : ['--unshare-net']), ...mountsOf(limits)]
  const argv = ['--args', String(ARGS_FD), '--info-fd', String(INFO_FD), process.execPath, ...args]
  // Detached, so that it has no terminal to type into, and Ctrl-C is the host's to handle.
  const child = spawn(program, argv, { cwd: '/', env: {}, detached: true, stdio: Array(5).fill('pipe') as 'pipe'[] })
  await new Promise((resolve, reject) => child.on('spawn', resolve).on('error', reject))
  const [stdin, stdout, stderr, toArgs, info] = child.stdio as [Writable, Readable, Readable, Writable, Readable]
  toArgs.on('error', () => undefined).end(`${options.join('\0')}\0`)
  const exited = Promise.all([text(stderr), new Promise(resolve => child.on('exit', resolve))]).then(([said]) => said)
  const init = Number(/"child-pid": (\d+)/.exec(await text(info))?.[1])
  if (!init) throw new Error(await exited)
  // The namespace's first process starts the server, and then adopts every orphan.
  const strays = () => childrenOf(init).slice(1)
  return {
    channel: Duplex.from({ readable: stdout, writable: stdin }),
    pid: init,
    exited,
    hasStrays: () => strays().length > 0,
    endStrays: () => killUntil(strays),
    kill() {
      if (child.exitCode === null && child.signalCode === null) killAll([init])
    },
  }
}

function mountsOf({ rules, links }: Pick<Limits, 'rules' | 'links'>): string[] {
  const hidden = rules.filter(({ path, access }) => access === 'none' && statSync(path).isDirectory())
  const mount = (rule: Rule): string[] => {
    const { path, access, source = path, overlay } = rule
    if (overlay) return ['--overlay-src', source, '--overlay', overlay.upper, overlay.work, path]
    if (hidden.includes(rule)) return ['--tmpfs', path]
    return [access === 'write' ? '--bind' : '--ro-bind', access === 'none' ? '/dev/null' : source, path]
  }
  return [
    ...DEVICES,
    ...rules.flatMap(mount),
    ...links.flatMap(({ path, target }) => ['--symlink', target, path]),
    // Last, because the mounts inside them need folders to be made.
    ...['/', ...hidden.map(({ path }) => path)].flatMap(path => ['--remount-ro', path]),
  ]
}

/** In the private home and the temp folder, commands can have left a link or a file where a mount is to go. */
function clearTheWay(rules: readonly Rule[], { path, source = path }: Rule): void {
  const outer = path === '/' ? undefined : ruleFor(rules, dirname(path))
  if (!outer?.scratch || !outer.source) return
  const names = relative(outer.path, path).split('/')
  let step = outer.source
  for (const [at, name] of names.entries()) {
    step = join(step, name)
    const found = lstatSync(step, { throwIfNoEntry: false })
    if (!found) return
    const fits = at < names.length - 1 || statSync(source).isDirectory() ? found.isDirectory() : found.isFile()
    if (!fits) rmSync(step, { recursive: true, force: true })
  }
}
