// The sandbox for macOS. It is written from public sources, and Rondo's tests have never run it.
import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Duplex } from 'node:stream'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { describeThrown, oneLine, realPath } from '@rondo/workflow'
import type { Backend, Confined, Limits, Unusable } from '../backend.ts'
import { SWEEP } from '../programs.embed.ts'
import { BADGE, CONTROL, isMember, killMembers, loadKernel } from './members.ts'
import { boxProfile, type Machine, type Profile, sealedProfile } from './profile.ts'

/** Not found on PATH, where an agent could have put another. */
const PROGRAM = '/usr/bin/sandbox-exec'
const PROBE_MS = 10_000
/** Waits until its input closes, which the host's death does too, and then becomes Node. */
const KEEPER = 'read -r line; exec "$0" -e "$SWEEP" -- "$1" "$2"'

/** @param store a folder that is out of agents' reach. */
export function seatbelt(store: string): Backend | Unusable {
  const probe = ['-p', '(version 1) (allow default)', '/usr/bin/true']
  const { status, stderr, error } = spawnSync(PROGRAM, probe, { env: {}, encoding: 'utf8', timeout: PROBE_MS })
  if (status !== 0) {
    return {
      problem: `sandbox-exec cannot start (${oneLine(error?.message ?? stderr, 200)})`,
      remedy: "macOS allows no sandbox inside another, so run Rondo outside any other, such as a coding agent's.",
    }
  }
  try {
    return backendWith(store, createRequire(import.meta.url).resolve('koffi'))
  } catch (error) {
    return {
      problem: `The package koffi, through which Rondo finds a box's processes, did not load: ${oneLine(describeThrown(error), 200)}`,
      remedy: 'Install Rondo again with its optional dependencies.',
    }
  }
}

function argumentsFor({ text, parameters }: Profile): string[] {
  return ['-p', text, ...Object.entries(parameters).map(([name, value]) => `-D${name}=${value}`), '--']
}

function backendWith(store: string, koffi: string): Backend {
  const kernel = loadKernel(koffi)
  /** The folder of each box that is open. */
  const folders = new Set<string>()
  /** Found once, so that what one box makes there is open to the others. */
  let found: ReturnType<typeof findScratch> | undefined

  async function launch(limits: Limits, args: string[]): Promise<Confined> {
    const [scratch, ports] = await Promise.all([
      (found ??= findScratch()),
      servicePorts(pid => [...folders].some(folder => isMember(kernel, folder, pid))),
    ])
    const folder = mkdtempSync(join(store, 'box-'))
    for (const name of [BADGE, CONTROL]) writeFileSync(join(folder, name), '')
    // Both are detached, so that they have no terminal to type into, and Ctrl-C is the host's to handle.
    const keeper = spawn('/bin/sh', ['-c', KEEPER, process.execPath, koffi, folder], {
      cwd: '/',
      env: { SWEEP },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    await once(keeper, 'spawn')
    keeper.stdin.on('error', () => undefined)
    const swept = new Promise(resolve => keeper.on('exit', resolve))

    const profile = boxProfile(limits, { ...scratch, ports, badge: join(folder, BADGE) })
    const argv = [...argumentsFor(profile), process.execPath, ...args]
    const server = spawn(PROGRAM, argv, { cwd: '/', env: {}, detached: true })
    for (const event of ['exit', 'error']) server.on(event, () => keeper.stdin.end())
    await once(server, 'spawn')
    folders.add(folder)
    return {
      channel: Duplex.from({ readable: server.stdout, writable: server.stdin }),
      pid: keeper.pid ?? 0,
      exited: Promise.all([text(server.stderr), swept]).then(([said]) => (folders.delete(folder), said)),
      hasStrays: () => kernel.pids('orphans').some(pid => isMember(kernel, folder, pid)),
      endStrays: () => killMembers(kernel, folder, 'orphans'),
      kill: () => void server.kill('SIGKILL'),
    }
  }

  const seal: Backend['seal'] = ({ rules }, argv) => [PROGRAM, ...argumentsFor(sealedProfile(rules)), ...argv]
  return { name: 'seatbelt', mounts: false, overlays: false, untested: true, launch, seal }
}

/** Each takes a statement, and a profile has a limited size. A folder that has more stays closed. */
const MOST_TAKEN = 500

const output = async (file: string, ...args: string[]) =>
  (await promisify(execFile)(file, args, { env: {}, maxBuffer: Infinity })).stdout

/** The ports of the machine's own services. `isOurs` says whether a process is in a box. */
async function servicePorts(isOurs: (pid: number) => boolean): Promise<number[]> {
  const [all, users] = await Promise.all([
    output('/usr/sbin/netstat', '-an'),
    // It fails if it finds nothing.
    output('/usr/sbin/lsof', '-nP', '-iTCP', '-sTCP:LISTEN', '-Fpn').catch(() => ''),
  ])
  return portsIn(all, users, isOurs)
}

/** `netstat` lists every user's sockets, and `lsof` tells whose the user's own are. */
export function portsIn(netstat: string, lsof: string, isOurs: (pid: number) => boolean): number[] {
  const bound = netstat.matchAll(/^(?:tcp\S*(?=.*LISTEN)|udp\S*) +\d+ +\d+ +\S+\.(\d+) +\*\.\*/gm)
  const ports = new Set([...bound].map(([, port]) => Number(port)))
  const processes = Map.groupBy(lsof.split(/^p/m), listing => isOurs(parseInt(listing)))
  const portsOf = (ours: boolean) =>
    processes
      .get(ours)
      ?.join('')
      .match(/(?<=^n.*:)\d+$/gm)
      ?.map(Number) ?? []
  for (const port of portsOf(true)) ports.delete(port)
  for (const port of portsOf(false)) ports.add(port)
  return [...ports]
}

/** `/tmp`, where the system's `mktemp` makes its files, and where its bash keeps a here-document. */
async function findScratch(): Promise<Pick<Machine, 'scratch' | 'taken'>> {
  const users = realPath((await output('/usr/bin/getconf', 'DARWIN_USER_TEMP_DIR')).trim())
  return scratchIn([
    ['/private/tmp', ''],
    [users, 'tmp.'],
    ['/private/var/tmp', 'sh-thd'],
  ])
}

export function scratchIn(places: [folder: string, start: string][]): Pick<Machine, 'scratch' | 'taken'> {
  const open = places
    .map(([folder, start]) => ({ folder, start, names: readdirSync(folder).filter(name => name.startsWith(start)) }))
    .filter(({ names }) => names.length <= MOST_TAKEN)
  const taken = open.flatMap(({ folder, names }) => names.map(name => join(folder, name)))
  return { scratch: open.map(({ folder, start }) => `${folder}/${start}`), taken }
}
