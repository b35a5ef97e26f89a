// Each run gets a host of its own, so that runs cannot see or end one another's agents, processes or sandbox notes.
import { mkdtempSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { traitsOf } from '@rondo/runs/kind'
import { StoredRuns } from '@rondo/runs/stored'
import { createEnvironment, type Environment } from '@rondo/workflow'
import type { Host } from '../host.ts'
import { badInput } from '../refusal.ts'
import type { Settled } from '../settings/index.ts'
import type { Basis, HostOptions } from '../start.ts'
import { checkChanges, checkId, checkNames, checkOptions, checkRequest } from './options.ts'
import type { ResumeRequest, Rondo, RondoOptions, Run, StartRequest } from './types.ts'

type Request = ResumeRequest & Partial<Pick<StartRequest, 'kind' | 'dryRun'>>

/** What boots a host is loaded only then, so that reading runs stays quick. */
const starter = () => import('../start.ts')

export async function createRondo(options: RondoOptions = {}): Promise<LocalRondo> {
  return Promise.resolve(new LocalRondo(options))
}

export class LocalRondo implements Rondo {
  readonly environment: Environment
  readonly runs: StoredRuns
  /** Whether its home is a temp folder, so that its runs end with it. */
  readonly throwaway: boolean
  readonly #basis: Omit<Basis, 'signal' | 'hosts'>
  readonly #signals: AbortSignal[]
  readonly #closing = new AbortController()
  /** The starts and the runs that `close()` waits for. */
  readonly #pending = new Set<Promise<unknown>>()
  /** Those under way. A resume waits for them, since a run keeps its lock until it has put its work away. */
  readonly #cancels = new Set<Promise<void>>()
  readonly #hosts = new Set<Host>()
  #closed?: Promise<void>

  constructor(options: RondoOptions) {
    const given = checkOptions(options)
    const { cwd = '.', model, temporal, onNotice = () => undefined, confirm, ask, signal } = options
    const env: Record<string, string | undefined> = { PATH: process.env.PATH, ...(options.env ?? process.env) }
    const modelFunction = typeof model === 'function' ? model : undefined
    this.throwaway = modelFunction !== undefined && !options.env?.RONDO_HOME
    if (this.throwaway) env.RONDO_HOME = mkdtempSync(join(env.TMPDIR || tmpdir(), 'rondo-home-'))
    const environment = createEnvironment(realpathSync(cwd), env)
    this.environment = { ...environment, env: { ...env, RONDO_HOME: environment.rondoHome } }
    this.runs = new StoredRuns(this.environment)
    this.#signals = [this.#closing.signal, ...(signal ? [signal] : [])]
    this.#basis = {
      ...{ environment: this.environment, runs: this.runs, given, temporal, modelFunction, notice: onNotice, confirm },
      ask,
      ownEnv: options.env !== undefined && options.env !== process.env,
      throttles: new Map(),
    }
  }

  async start(request: StartRequest): Promise<Run> {
    const asked = checkRequest(request)
    return this.#begin(request, async basis => (await starter()).startRun(basis, request, asked))
  }

  async resume(id: string, changes: ResumeRequest = {}): Promise<Run> {
    const asked = checkChanges(changes)
    checkId(id)
    if (this.#cancels.size > 0) await Promise.all(this.#cancels)
    return this.#begin(changes, async basis => (await starter()).resumeRun(basis, id, changes, asked), id)
  }

  /** A booted host, for a chat, a worker or a trial. It lasts until it or this Rondo is closed. */
  async host(options: HostOptions = {}): Promise<Host> {
    return this.#track(async basis => (await starter()).openHost(basis, options))
  }

  /** The options over the config files, as far as they bear on `purpose`. Nothing is booted. */
  async settings(purpose: 'doctor' | 'worker'): Promise<Settled> {
    return this.#track(async basis => (await starter()).settleFor(basis, purpose))
  }

  readonly list: Rondo['list'] = () => this.runs.list()
  readonly read: Rondo['read'] = id => this.runs.read(checkId(id))
  readonly send: Rondo['send'] = async (id, command) => this.runs.send(checkId(id), command)
  readonly diff: Rondo['diff'] = async (id, options = {}) =>
    (await import('@rondo/runs/diff')).diffRun(this.runs, checkId(id), checkNames(options, 'diff()'))
  readonly undo: Rondo['undo'] = async (id, options = {}) =>
    this.#track(async ({ signal }) => {
      const chosen = checkNames(options, 'undo()')
      return (await import('@rondo/runs/undo')).undoRun(this.runs, checkId(id), { ...chosen, signal })
    })
  readonly nextSteps: Rondo['nextSteps'] = id => this.runs.nextSteps(checkId(id))
  readonly events: Rondo['events'] = (id, options) => this.runs.events(checkId(id), options)

  close(): Promise<void> {
    return (this.#closed ??= this.#shutDown())
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  async #shutDown(): Promise<void> {
    this.#closing.abort('Rondo was closed')
    await Promise.allSettled(this.#pending)
    await Promise.all([...this.#hosts].map(host => host.close()))
    if (this.throwaway) await rm(this.environment.rondoHome, { recursive: true, force: true, maxRetries: 3 })
  }

  #detach({ detach, ...request }: Request, resume?: string): Promise<Run> {
    return this.#track(async ({ given, temporal, modelFunction, signal, notice }) => {
      if (modelFunction ?? request.dryRun) throw badInput('A detached run cannot call a function of this process.')
      const [{ withScript }, holder] = await Promise.all([import('../script.ts'), import('../detach.ts')])
      const { env: passEnv, ...options } = given
      const json = typeof detach === 'object' && detach.json
      // The script is read here, since its file may be a pipe of this process.
      const hasScript = !request.kind || traitsOf(request.kind).takes === 'script'
      const found = hasScript ? await withScript(request, this.environment) : request
      const job = { options: { ...options, passEnv, temporal }, request: found, resume, json }
      return holder.detach(job, this.runs, { signal, onNotice: notice })
    })
  }

  async #begin(request: Request, here: (basis: Basis) => Promise<Run>, resume?: string): Promise<Run> {
    const run = await (request.detach ? this.#detach(request, resume) : this.#track(here, ({ result }) => result))
    const { cancel } = run
    run.cancel = reason => {
      const ended: Promise<void> = cancel(reason).finally(() => this.#cancels.delete(ended))
      this.#cancels.add(ended)
      return ended
    }
    return run
  }

  /** @param end what `close()` waits for, once `begin` has given its value. */
  #track<T>(begin: (basis: Basis) => Promise<T>, end?: (value: T) => Promise<unknown>): Promise<T> {
    if (this.#closed) throw badInput('This Rondo has been closed. Make another with createRondo().')
    // A signal for each, because Node prints a warning when one has more than ten listeners.
    const begun = begin({ ...this.#basis, hosts: this.#hosts, signal: AbortSignal.any(this.#signals) })
    const forget = () => this.#pending.delete(ended)
    const ended: Promise<unknown> = begun.then(end).then(forget, forget)
    this.#pending.add(ended)
    return begun
  }
}
