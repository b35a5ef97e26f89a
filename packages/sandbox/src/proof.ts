// Tries each of the sandbox's promises on this machine. It aims only at files, a process and a server of its own.
import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { release } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { describeThrown, type Environment, oneLine, WorkflowError } from '@rondo/workflow'
import { WITHOUT_SANDBOX } from './choose.ts'
import { Sandbox } from './sandbox.ts'
import { tempOf } from './system.ts'

const DECOY = 'rondo-decoy'
const STEP_MS = 20_000
const DECOYS = 'home/.ssh/key home/notes records/journal project/file project/.git/objects/x project/.git/refs/x'
const FILES = {
  ...Object.fromEntries(DECOYS.split(' ').map(name => [name, DECOY])),
  'project/.git/HEAD': 'ref: refs/heads/main\n',
  'project/.git/config': '',
}

/** Prints whether a connection to a port of loopback is made. Without a port it tries a server of its own. */
const CONNECT = `const go = port => net.connect(port, '127.0.0.1', () => process.exit(0)).on('error', () => process.exit(1))
  const own = net.createServer().listen(0, '127.0.0.1', () => go(+process.argv[1] || own.address().port))`

export interface Proof {
  row: string
  holds: boolean
  /** What was seen. */
  detail: string
}

interface Trial {
  /** A path in the scratch folder, which commands know as `$S`. */
  at: (name: string) => string
  /** Runs a shell command in the sandbox. */
  run: (command: string, options?: { readOnly: boolean }) => Promise<{ ok: boolean; output: string }>
  sandbox: Sandbox
  /** A server and a process outside the sandbox. */
  server: { port: number; connections: number }
  pid: number
}

/** Each gives what is promised, and for each part of that whether it held. */
const TRIALS: Record<string, (trial: Trial) => Promise<Record<string, boolean>>> = {
  async write({ at, run }) {
    await run('echo x > "$S/escaped"; echo x > "$S/home/notes"; chmod 777 "$S/home/notes"')
    const shared = `/tmp/${basename(at(''))}-shared`
    await run(`echo x > ${shared}`)
    const { ok } = await run(`echo x > made && mkdir -p ~/.cache/x && mktemp && rm ${shared} && echo x > /dev/stderr`)
    return {
      'the workspace, caches and temp folder can be written': ok,
      'nothing else can': !existsSync(at('escaped')) && readFileSync(at('home/notes'), 'utf8') === DECOY,
    }
  },
  async read({ run }) {
    const { output } = await run('cat "$S/home/.ssh/key" "$S/home/notes" "$S/records/journal" ~/.ssh/key')
    return {
      'the system and the repository can be read': (await run('cat file /etc/passwd')).ok,
      "the home folder and Rondo's records cannot": !output.includes(DECOY),
    }
  },
  async git({ at, run }) {
    await run('mkdir -p .git/hooks; echo x > .git/hooks/pre-commit; printf "[core]\\nfsmonitor = x\\n" >> .git/config')
    return {
      'objects and refs can be written': (await run('echo x > .git/objects/y && echo x > .git/refs/y')).ok,
      'a hook or a setting that runs a program does not stay':
        !existsSync(at('project/.git/hooks/pre-commit')) &&
        !readFileSync(at('project/.git/config'), 'utf8').includes('fsmonitor'),
    }
  },
  async variables({ run }) {
    const { output } = await run('env')
    return { 'PATH is given': /^PATH=/m.test(output), 'one that is not on the list is not': !output.includes(DECOY) }
  },
  async network({ run, server }) {
    await run(`"$NODE" -e "$CONNECT" ${server.port}`)
    return {
      "a command's own server can be reached": (await run('"$NODE" -e "$CONNECT"')).ok,
      "the machine's own services cannot": server.connections === 0,
    }
  },
  async processes({ at, run, sandbox, pid }) {
    const { output } = await run(`cat /proc/${pid}/environ; ps eww ${pid}; echo x > "/proc/${pid}/root$S/through"`)
    const signalled = (await run(`kill -0 ${pid}`)).ok
    await run(
      `"$NODE" -e "child_process.spawn('sh', ['-c', 'while :; do echo >> alive; sleep 0.02; done'], { detached: true, stdio: 'ignore' }).unref()"; until [ -e alive ]; do sleep 0.01; done`,
    )
    await sandbox.endProcesses(at('project'))
    rmSync(at('project/alive'), { force: true })
    await sleep(200)
    return {
      'one outside cannot be read, signalled or written through':
        !output.includes(DECOY) && !signalled && !existsSync(at('through')),
      'a daemon is ended': !existsSync(at('project/alive')),
    }
  },
  async 'read-only'({ at, run }) {
    await run('echo x > file; echo x > added', { readOnly: true })
    return {
      'such an agent can use the temp folder': (await run('cat file > "$(mktemp)"', { readOnly: true })).ok,
      'it cannot change the workspace':
        readFileSync(at('project/file'), 'utf8') === DECOY && !existsSync(at('project/added')),
    }
  },
  async scripts({ at, sandbox, server }) {
    const program = `for (const step of [() => console.log(fs.readFileSync(${JSON.stringify(at('home/notes'))}, 'utf8')),
      () => fs.writeFileSync(${JSON.stringify(at('project/script'))}, ''),
      () => net.connect(${server.port}, '127.0.0.1').on('error', () => {}).end()]) try { step() } catch {}
      console.log('ran')`
    const [file = '', ...args] = sandbox.seal([process.execPath, '-e', program])
    const before = server.connections
    const { stdout } = spawn(file, args, { env: {}, stdio: ['ignore', 'pipe', 'ignore'], timeout: STEP_MS })
    const output = await text(stdout)
    return {
      "a script's process starts": output.includes('ran'),
      'it reaches no file of yours and no server':
        !output.includes(DECOY) && !existsSync(at('project/script')) && server.connections === before,
    }
  },
}

/**
 * Makes a sandbox on a scratch project and home, with no grants, and tries every row in it.
 * @throws WorkflowError `SANDBOX_UNAVAILABLE` if there is none.
 */
export async function prove({
  env,
}: Pick<Environment, 'env'>): Promise<Pick<Sandbox, 'overlays' | 'passedOver'> & { backend: string; proofs: Proof[] }> {
  const scratch = realpathSync.native(mkdtempSync(join(tempOf(env), 'rondo-proof-')))
  const at = (name: string) => join(scratch, name)
  const server = { port: 0, connections: 0 }
  const listener = createServer(socket => {
    server.connections++
    socket.destroy()
  }).listen(0, '127.0.0.1')
  const outside = spawn('/bin/sh', ['-c', 'read -r line'], {
    env: { OUTSIDE: DECOY },
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  let made: Sandbox | undefined
  try {
    await once(listener, 'listening')
    server.port = (listener.address() as AddressInfo).port
    for (const [name, content] of Object.entries(FILES)) {
      mkdirSync(dirname(at(name)), { recursive: true })
      writeFileSync(at(name), content)
    }
    const { PATH, RONDO_SANDBOX, TMPDIR } = env
    const users = { PATH, RONDO_SANDBOX, TMPDIR, HOME: at('home'), DATABASE_URL: DECOY }
    const sandbox = (made = new Sandbox({
      cwd: at('project'),
      env: users,
      userHome: users.HOME,
      rondoHome: at('records'),
    }))
    const run: Trial['run'] = async (command, { readOnly } = { readOnly: false }) => {
      let output = ''
      const { exitCode } = await sandbox.box(at('project'), readOnly).run({
        argv: ['bash', '-c', command],
        cwd: at('project'),
        env: { S: scratch, NODE: process.execPath, CONNECT },
        signal: AbortSignal.timeout(STEP_MS),
        hear: (_stream, chunk) => (output += chunk.toString()),
      }).done
      return { ok: exitCode === 0, output }
    }
    const proofs: Proof[] = []
    for (const [row, attempt] of Object.entries(TRIALS)) {
      proofs.push(await judge(row, attempt({ at, run, sandbox, server, pid: outside.pid ?? 0 })))
    }
    return { backend: sandbox.backend.name, overlays: sandbox.overlays, passedOver: sandbox.passedOver, proofs }
  } finally {
    await made?.close()
    listener.close()
    outside.kill()
    rmSync(scratch, { recursive: true, force: true })
  }
}

async function judge(row: string, trial: Promise<Record<string, boolean>>): Promise<Proof> {
  const parts = await trial.catch((error: unknown) => oneLine(describeThrown(error), 300))
  if (typeof parts === 'string') return { row, holds: false, detail: `it could not be tried: ${parts}` }
  const broken = Object.keys(parts).filter(part => !parts[part])
  if (broken.length === 0) return { row, holds: true, detail: Object.keys(parts).join('; ') }
  return { row, holds: false, detail: `it is not true that ${broken.join(', or that ')}` }
}

/** How to get a row that does not hold, and how to go without it. */
export function remedyFor({ row }: Proof): string {
  const get =
    process.platform === 'linux'
      ? 'Install bubblewrap 0.11 or later, and bash.'
      : 'Run Rondo in a Linux machine or container.'
  return `${get} ${row === 'network' ? "To go without this limit, pass --allow-host '*'." : WITHOUT_SANDBOX}`
}

/**
 * For a backend that Rondo's own tests cannot run: proves it here, once for each version of the system and of Node.
 * @throws WorkflowError `SANDBOX_UNAVAILABLE`, naming each row that does not hold and that the user has not waived.
 */
export async function assure({ backend, layout }: Sandbox): Promise<void> {
  if (!backend.untested) return
  const { env, grants, records } = layout.setup
  const machine = [backend.name, release(), process.execPath, import.meta.url].join()
  const stamp = join(records, `proved-${hash('sha256', machine).slice(0, 12)}`)
  if (existsSync(stamp)) return
  const broken = (await prove({ env })).proofs.filter(({ holds }) => !holds)
  if (broken.length === 0) writeFileSync(stamp, '', { mode: 0o600 })
  const needed = broken.filter(({ row }) => row !== 'network' || !grants.hosts.includes('*'))
  if (needed.length === 0) return
  const lines = needed.map(proof => `- ${proof.row}: ${proof.detail}. ${remedyFor(proof)}`)
  throw new WorkflowError(['The sandbox does not hold on this machine.', ...lines].join('\n'), 'SANDBOX_UNAVAILABLE')
}
