// An agent's process in a box of its own, from the making of its state to the removal of it.
import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { PassThrough, Writable } from 'node:stream'
import type { ToolCallUpdate } from '@agentclientprotocol/sdk/unstable'
import type { Box } from '@rondo/sandbox'
import { describeThrown, type SandboxNote } from '@rondo/workflow'
import type { Scope } from './access.ts'
import { isChatter } from './hosts.ts'
import { type Launch, planConfined, type Setup } from './launch.ts'
import { Leftovers } from './leftovers.ts'
import { Login } from './login.ts'
import { describeExit, newMark, type Running } from './process.ts'
import { closeStateFolder, makeStateFolder, tidyStateFolders } from './state.ts'
import type { Attend } from './turn.ts'

const MOST_DENIALS = 3

/** Each takes back one step of a start. */
type Undo = (() => Promise<void>)[]

async function undoAll(undo: Undo): Promise<void> {
  for (const step of undo.splice(0).reverse()) await step()
}

/** @throws if there is no sandbox, or the agent cannot be held in it. */
export function confine(setup: Setup, scope: Scope, notice: (text: string) => void): Running {
  const { sandbox, leave } = setup.sandboxes.enter(scope, notice)
  const undo: Undo = [leave]
  try {
    const { env, userHome: home, project, records } = sandbox.layout.setup
    const tidying = tidyStateFolders(records)
    const needs = setup.agent.needs?.({ env, home, project: project.top })
    const state = makeStateFolder(records, setup.agent.name)
    let confined: Confined | undefined = undefined
    undo.push(
      () => tidying,
      () => closeStateFolder(state, confined?.wasPrompted ? undefined : []),
    )
    const { rules, hosts, ...launch } = planConfined({ setup, scope, sandbox, needs, state })

    const login = needs && (setup.login ??= new Login(needs.login))
    const copy = login?.place(state, records)
    if (copy) {
      undo.push(copy.release)
      rules.push({ path: copy.top, access: 'write' })
      if (needs?.login.folderVariable) launch.env[needs.login.folderVariable] = dirname(copy.path)
    }
    const opened = sandbox.open(scope.cwd, scope.roots?.length === 0, { rules, hosts })
    const { box } = opened
    undo.push(() => opened.close())
    const ready = setup.sandboxes.proved(sandbox).then(async () => {
      await box.ready()
      if (login && copy) undo.push(await login.attach({ box, path: copy.path, notice }))
    })
    return (confined = new Confined({ box, launch, login, ready, undo }))
  } catch (error) {
    void undoAll(undo)
    throw error
  }
}

interface Prepared {
  box: Box
  launch: Launch
  login: Login | undefined
  /** Settles when the agent can be started. */
  ready: Promise<void>
  undo: Undo
}

class Confined implements Running {
  readonly stdin: Writable
  readonly stdout = new PassThrough()
  readonly stderr = new PassThrough()
  readonly exited: Promise<string>
  wasPrompted = false
  readonly #box: Box
  readonly #cwd: string
  readonly #login: Login | undefined
  readonly #undo: Undo
  readonly #leftovers: Leftovers
  readonly #stop = new AbortController()
  readonly #refused = new Set<string>()
  /** Tool calls that have begun, and what the box has yet to do about those that have ended. */
  readonly #calls = new Set<Promise<void>>()
  /** Its commands that are running. Between two turns a check, which may share its box, counts as one. */
  #commands = 0

  constructor({ box, launch: { argv, cwd, env }, login, ready, undo }: Prepared) {
    this.#login = login
    const mark = newMark()
    this.#box = box
    this.#cwd = cwd
    this.#undo = undo
    this.#leftovers = new Leftovers(mark)
    const started = ready.then(() =>
      box.run({
        argv,
        cwd,
        env: { ...env, [mark]: '1' },
        stdin: true,
        background: true,
        resident: { endCommands: () => this.#leftovers.end(), refused: note => this.#hearRefusal(note) },
        signal: this.#stop.signal,
        graceMs: 0,
        hear: (stream, chunk) => this[stream].write(chunk),
      }),
    )
    const send = (data: Buffer | undefined, done: () => void) =>
      void started.then(command => command.write(data)).then(done, () => done())
    this.stdin = new Writable({
      write: (data: Buffer, _, done) => send(data, done),
      final: done => send(undefined, done),
    })
    this.exited = started
      .then(({ done }) => done)
      .then(
        ({ exitCode, signal, notes }) => {
          for (const { message } of notes) this.#refused.add(message)
          return describeExit(exitCode, signal)
        },
        (error: unknown) => `could not be run: ${describeThrown(error)}`,
      )
      .finally(() => this.stdout.end())
  }

  get denials(): string {
    return [...this.#refused]
      .slice(-MOST_DENIALS)
      .map(message => ` (${message})`)
      .join('')
  }

  readonly attend: Attend = ({ kind }) => {
    const isCommand = kind === 'execute' || kind === 'fetch'
    if (isCommand) this.#commands++
    const ending = Promise.withResolvers<[ToolCallUpdate, string]>()
    const attended = this.#attend(ending.promise)
      .catch(() => undefined)
      .finally(() => this.#calls.delete(attended))
    this.#calls.add(attended)
    return (call, output) => {
      if (isCommand) this.#commands--
      ending.resolve([call, output])
    }
  }

  beginTurn(): () => Promise<void> {
    if (this.wasPrompted) this.#commands--
    this.wasPrompted = true
    this.#leftovers.beforePrompt()
    return async () => {
      this.#commands++
      // An agent need not report its calls.
      const whole = { toolCallId: 'turn' }
      this.attend(whole)(whole, '')
      await Promise.all(this.#calls)
    }
  }

  readonly mayWrite = async (path: string): Promise<boolean> => {
    // The sandbox has nothing to say of a path whose folder is missing.
    if (!existsSync(dirname(path))) return this.mayWrite(dirname(path))
    return !(await this.#box.denial(path, 'write'))
  }

  async beforeEnd(): Promise<void> {
    await this.#login?.refreshed()
  }

  async kill(): Promise<void> {
    this.#stop.abort()
    await this.exited
    await undoAll(this.#undo)
  }

  /** Has the box treat a tool call as one of its own commands: git is guarded at its end, and its denials are noted. */
  async #attend(ending: Promise<[ToolCallUpdate, string]>): Promise<void> {
    const end = await this.#box.attend()
    const [{ kind, status, title, rawInput, locations }, output] = await ending
    const command = `${title ?? ''} ${JSON.stringify(rawInput ?? '')}`
    end({ command, cwd: this.#cwd, output })
    if (status !== 'failed' || (kind !== 'read' && kind !== 'edit')) return
    for (const { path } of locations ?? []) {
      await this.#box.denial(resolve(this.#cwd, path), kind === 'read' ? 'read' : 'write')
    }
  }

  #hearRefusal({ subject, message }: SandboxNote): boolean {
    if (isChatter(subject, this.#commands > 0)) return false
    if (this.#commands === 0) this.#refused.add(message)
    return true
  }
}
