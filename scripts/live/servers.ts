// Real inference servers on loopback, each with a home of its own that goes when it stops.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'

export const TOOLCHAIN = join(import.meta.dirname, '../../.toolchain')
const OLLAMA = join(TOOLCHAIN, 'ollama/bin/ollama')
const MODEL_ID = 'smollm2'
const LOG_CHARS = 4000

export const llamaProgram = (name: string): string => join(TOOLCHAIN, 'llama.cpp/bin', name)
export const execute = promisify(execFile)

export interface Serving {
  /** A GGUF file. */
  weights: string
  /** The tokens that one conversation may have. */
  window: number
  threads: number
  /** Text at which the server ends an answer. */
  stop?: string
}

export interface Server {
  /** With no path. */
  url: string
  stop: () => Promise<void>
}

/**
 * Both take the likeliest token each time, so that a run can be repeated. The template that comes with the model
 * leaves tools out, so both get one that writes them in the form that its model card gives.
 */
export const SERVERS = { 'llama-server': serveWithLlama, ollama: serveWithOllama }
export type ServerName = keyof typeof SERVERS

async function serveWithLlama({ weights, window, threads, stop }: Serving): Promise<Server> {
  const [port, slots] = [await freePort(), 2]
  const flags = {
    model: weights,
    alias: MODEL_ID,
    host: '127.0.0.1',
    port,
    threads,
    parallel: slots,
    'ctx-size': window * slots,
    // conda-forge's build has no instructions for half precision, and writes three times as fast like this.
    'flash-attn': 'off',
    'cache-type-k': 'f32',
    'cache-type-v': 'f32',
    temp: 0,
    'chat-template-file': join(import.meta.dirname, 'template.jinja'),
    ...(stop && { 'reverse-prompt': stop }),
  }
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)])
  const env = { OMP_NUM_THREADS: String(threads) }
  return start(llamaProgram('llama-server'), [...args, '--offline'], env, `http://127.0.0.1:${port}/health`)
}

async function serveWithOllama({ weights, window, threads, stop }: Serving): Promise<Server> {
  const ollama = await startOllama({ OLLAMA_CONTEXT_LENGTH: String(window) })
  const modelfile = [
    `FROM ${weights}`,
    `TEMPLATE """${readFileSync(join(import.meta.dirname, 'template.gotmpl'), 'utf8')}"""`,
    `PARAMETER num_thread ${threads}`,
    // Its OpenAI endpoint overrides a model's temperature, but not this.
    'PARAMETER top_k 1',
    'PARAMETER repeat_penalty 1',
    ...(stop ? [`PARAMETER stop """${stop}"""`] : []),
  ]
  try {
    await ollama.create(modelfile.join('\n'))
    return ollama
  } catch (error) {
    await ollama.stop()
    throw error
  }
}

export interface Ollama extends Server {
  /** Makes its one model from a Modelfile's text, and gives the path of the model's GGUF file. */
  create: (modelfile: string) => Promise<string>
}

export async function startOllama(settings: Record<string, string> = {}): Promise<Ollama> {
  const OLLAMA_HOST = `127.0.0.1:${await freePort()}`
  // Without OLLAMA_NO_CLOUD it asks its makers for their list of models as it starts.
  const env = { OLLAMA_HOST, OLLAMA_NO_CLOUD: '1', OLLAMA_KEEP_ALIVE: '-1', OLLAMA_FLASH_ATTENTION: '0', ...settings }
  const { home, ...server } = await start(OLLAMA, ['serve'], env, `http://${OLLAMA_HOST}/api/version`)
  const command = (...args: string[]) =>
    execute(OLLAMA, args, { cwd: home, env: { HOME: home, ...env }, maxBuffer: 1e8 })
  return {
    ...server,
    async create(modelfile) {
      writeFileSync(join(home, 'Modelfile'), modelfile)
      await command('create', MODEL_ID)
      const { stdout } = await command('show', '--modelfile', MODEL_ID)
      const file = /^FROM (.+)$/m.exec(stdout)?.[1]
      if (!file) throw new Error(`Ollama names no file for the model that it made:\n${stdout}`)
      return file
    },
  }
}

/** Settles once `ready` answers. The server gets none of this process's variables. */
async function start(program: string, args: string[], env: object, ready: string): Promise<Server & { home: string }> {
  const home = mkdtempSync(join(tmpdir(), 'rondo-server-'))
  const child = spawn(program, args, { env: { HOME: home, ...env }, stdio: ['ignore', 'ignore', 'pipe'] })
  let log = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-LOG_CHARS)))
  const ended = once(child, 'exit').finally(() => rmSync(home, { recursive: true, force: true }))
  const answers = () =>
    fetch(ready).then(
      ({ ok }) => ok,
      () => false,
    )
  while (!(await answers())) {
    if (await Promise.race([ended, sleep(100)])) throw new Error(`${program} ended before it was ready:\n${log}`)
  }
  return {
    url: new URL(ready).origin,
    home,
    async stop() {
      child.kill()
      await ended
    },
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}
