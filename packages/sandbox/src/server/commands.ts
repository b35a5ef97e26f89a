import type { ChildProcess } from 'node:child_process'
import { killAll } from '../processes.ts'
import { attempt, unique } from '../raw-files.ts'
import type { Call, Stream } from './protocol.ts'

const { execFileSync, spawn } = process.getBuiltinModule('node:child_process')
const fs = process.getBuiltinModule('node:fs')
const net = process.getBuiltinModule('node:net')

/** How long output is still read after a command has exited. Only a process that it left running holds its pipes. */
const DRAIN_MS = 100
const PIPES_AT_ONCE = 32

export interface CommandSpec {
  argv: readonly string[]
  cwd: string
  env: Record<string, string>
  /** Whether `input` will be sent. */
  stdin: boolean
  /** The folder for pipes, and for whole output. */
  temp: string
  /** A stream of more than `over` bytes is also saved to a file, if it has no more than `most`. */
  save?: { over: number; most: number }
}

export interface CommandEnd {
  exitCode: number | null
  signal: NodeJS.Signals | null
  saved: Partial<Record<Stream, string>>
}

const running = new Map<number, { child: ChildProcess; stopping: boolean }>()
const pipes: { read: number; write: number }[] = []

/** A real pipe. Node would give a socket, which cannot be opened again as `/dev/stderr`. */
function takePipe(temp: string): { read: number; write: number } {
  const pipe = pipes.pop()
  if (pipe) return pipe
  const folder = fs.mkdtempSync(`${temp}/.pipes-`)
  try {
    const paths = Array.from({ length: PIPES_AT_ONCE }, (_, at) => `${folder}/${at}`)
    execFileSync('mkfifo', paths, { env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' } })
    for (const path of paths) {
      const read = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
      pipes.push({ read, write: fs.openSync(path, 'w') })
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
  return takePipe(temp)
}

/** Keeps a stream's first bytes, and from the moment that there are too many, all of it in a file. */
function saveOutput({ save, temp }: CommandSpec) {
  const path = `${temp}/output-${unique()}.log`
  const head: Buffer[] = []
  let bytes = 0
  let file: number | undefined
  return {
    add(chunk: Buffer): void {
      if (!save || bytes > save.most) return
      bytes += chunk.length
      head.push(chunk)
      if (bytes <= save.over || bytes > save.most) return
      try {
        fs.appendFileSync((file ??= fs.openSync(path, 'wx')), Buffer.concat(head.splice(0)))
      } catch {
        bytes = Infinity
      }
    },
    /** Gives the file if it has the whole stream, and otherwise deletes it. */
    close(): string | undefined {
      if (file === undefined) return undefined
      fs.closeSync(file)
      if (bytes <= (save?.most ?? 0)) return path
      attempt(() => fs.unlinkSync(path))
    },
  }
}

const signalGroup = ({ pid }: ChildProcess, signal: NodeJS.Signals) => killAll(pid ? [-pid] : [], signal)

async function run(spec: CommandSpec, call: Call): Promise<CommandEnd> {
  const { argv, cwd, env, stdin, temp } = spec
  if (!fs.existsSync(cwd)) throw Object.assign(new Error(`There is no folder ${cwd}.`), { code: 'ENOENT' })
  const outputs = (['stdout', 'stderr'] as const).map(stream => {
    const { read, write } = takePipe(temp)
    const socket = new net.Socket({ fd: read, readable: true, writable: false })
    const saved = saveOutput(spec)
    socket.on('error', () => undefined)
    socket.on('data', chunk => {
      saved.add(chunk)
      call.emit(stream, chunk)
    })
    return { stream, write, socket, saved, closed: new Promise(resolve => socket.on('close', resolve)) }
  })
  let child: ChildProcess
  try {
    const stdio = [stdin ? ('pipe' as const) : ('ignore' as const), ...outputs.map(({ write }) => write)]
    child = spawn(argv[0] ?? '', argv.slice(1), { cwd, env, stdio, detached: true })
  } finally {
    for (const { write } of outputs) fs.closeSync(write)
  }
  child.stdin?.on('error', () => undefined)
  const command = { child, stopping: false }
  running.set(call.id, command)
  await new Promise((resolve, reject) => child.on('exit', resolve).on('error', reject)).finally(() =>
    running.delete(call.id),
  )
  if (command.stopping) signalGroup(child, 'SIGKILL')

  let timer: NodeJS.Timeout | undefined
  // The immediate lets a server that was held up read what is in the pipes first.
  const drained = new Promise(resolve => (timer = setTimeout(() => setImmediate(resolve), DRAIN_MS)))
  await Promise.race([Promise.all(outputs.map(({ closed }) => closed)), drained])
  clearTimeout(timer)
  // A server that was left running can go on printing.
  for (const { socket } of outputs) socket.removeAllListeners('data').resume()
  const saved = Object.fromEntries(outputs.map(({ stream, saved }) => [stream, saved.close()]))
  return { exitCode: child.exitCode, signal: child.signalCode, saved }
}

/** Without `data` it closes the command's stdin. */
function input({ id, data }: { id: number; data?: string }): void {
  const stdin = running.get(id)?.child.stdin
  if (data === undefined) stdin?.end()
  else stdin?.write(data, 'base64')
}

/** Asks a command's process group to end, and kills it after `graceMs`. */
function stop({ id, graceMs }: { id: number; graceMs: number }): void {
  const command = running.get(id)
  if (!command) return
  command.stopping = true
  signalGroup(command.child, 'SIGTERM')
  setTimeout(() => running.has(id) && signalGroup(command.child, 'SIGKILL'), graceMs)
}

export const commandOperations = { run, input, stop }
