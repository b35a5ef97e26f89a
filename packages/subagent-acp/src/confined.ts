// An agent's process in a box of its own, from the making of its state to the removal of it.
import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { PassThrough, Writable } from 'node:stream'
import type { ToolCallUpdate } from '@agentclientprotocol/sdk/unstable'
import type { Box } from '@rondo/sandbox'
import { describeThrown, type SandboxNote } from '@rondo/workflow'
import type { Scope } from './access.ts'
import { type Launch, planConfined, type Setup } from './launch.ts'
import { watchLeftovers } from './leftovers.ts'
import { Login } from './login.ts'
import { type AgentProcess, describeExit, newMark } from './process.ts'
import { closeStateFolder, copyTranscripts, makeStateFolder, nameOfState, tidyStateFolders } from './state.ts'
import type { Attend } from './turn.ts'

const MOST_DENIALS = 3
const TELEMETRY =
  /(^|[.-])(statsig(api)?|sentry|datadoghq|growthbook)\.|^(ab\.chatgpt\.com|play\.googleapis\.com|downloads\.claude\.ai|mcp-proxy\.anthropic\.com)$/
/** Where agents look for updates and plugins. */
const UPKEEP = /(^|\.)(github\.com|githubusercontent\.com|storage\.googleapis\.com)$/

/**
 * Whether a refused host is one that agents call by themselves, and work as well without.
 * @param isInCommand whether one of its commands is running, which may be what asked.
 */
export const isChatter = (host: string, isInCommand: boolean): boolean =>
  TELEMETRY.test(host) || (!isInCommand && UPKEEP.test(host))

/**
 * @param earlier the `state` of an earlier process, whose transcripts this one begins with.
 * @throws if there is no sandbox, or the agent cannot be held in it. Nothing of it is then left.
 */
export async function startConfined(
  setup: Setup,
  scope: Scope,
  notice: (text: string) => void,
  earlier?: string,
): Promise<Confined> {
  const { sandbox, leave } = await setup.sandboxes.enter(scope, notice)
  /** Each takes back one step of the start. */
  const steps = [leave]
  async function undo(): Promise<void> {
    for (const step of steps.splice(0).reverse()) await step()
  }
  try {
    const { env, userHome: home, project, records } = sandbox.layout.setup
    await tidyStateFolders(records)
    const needs = setup.agent.needs?.({ env, home, project: project.top })
    const state = makeStateFolder(records, setup.agent.name)
    let confined: Confined | undefined = undefined
    steps.push(() => closeStateFolder(state, confined?.wasPrompted || (confined && earlier) ? undefined : []))
    if (earlier) await copyTranscripts(earlier, state)
    const launch = planConfined(setup, scope, sandbox, state, needs)

    const login = needs && (setup.login ??= new Login(needs.login))
    const copy = login?.place(state, records)
    if (copy) {
      steps.push(copy.release)
      launch.rules.push({ path: copy.top, access: 'write' })
      if (needs?.login.folderVariable) launch.env[needs.login.folderVariable] = dirname(copy.path)
    }
    const { box, close } = sandbox.open(scope.cwd, scope.roots?.length === 0, launch)
    steps.push(close)
    await box.ready()
    if (login && copy) steps.push(await login.attach({ box, path: copy.path, notice }))
    return (confined = new Confined(box, launch, nameOfState(state), undo))
  } catch (error) {
    await undo()
    throw error
  }
}

export class Confined implements AgentProcess {
  readonly stdin: Writable
  readonly stdout = new PassThrough()
  readonly stderr = new PassThrough()
  readonly exited: Promise<string>
  readonly kill: () => Promise<void>
  /** The name of its folder among Rondo's records. */
  readonly state: string
  readonly #box: Box
  readonly #cwd: string
  readonly #mark = newMark()
  readonly #refused = new Set<string>()
  /** Tool calls that have begun, and what the box has yet to do about those that have ended. */
  readonly #calls = new Set<Promise<void>>()
  /** Its commands that are running. Between two turns a check, which may share its box, counts as one. */
  #commands = 0
  /** Set from the first prompt on. */
  #endLeftovers?: () => void

  constructor(box: Box, { argv, cwd, env }: Launch, state: string, undo: () => Promise<void>) {
    this.state = state
    this.#box = box
    this.#cwd = cwd
    const command = box.run({
      argv,
      cwd,
      env: { ...env, [this.#mark]: '1' },
      stdin: true,
      background: true,
      resident: { endCommands: () => this.#endLeftovers?.(), refused: note => this.#hearRefusal(note) },
      graceMs: 0,
      hear: (stream, chunk) => this[stream].write(chunk),
    })
    const send = (data: Buffer | undefined, done: () => void) => {
      command.write(data)
      done()
    }
    this.stdin = new Writable({
      write: (data: Buffer, _, done) => send(data, done),
      final: done => send(undefined, done),
    })
    this.exited = command.done
      .then(({ exitCode, signal, notes }) => {
        for (const { message } of notes) this.#refused.add(message)
        return describeExit(exitCode, signal)
      })
      .catch((error: unknown) => `could not be run: ${describeThrown(error)}`)
      .finally(() => this.stdout.end())
    this.kill = () => (command.stop(), this.exited.then(undo))
  }

  get wasPrompted(): boolean {
    return this.#endLeftovers !== undefined
  }

  /** Sentences to append to an error, on what it has been refused. */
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

  /** Call it before a prompt, and await what it gives after the answer. */
  beginTurn(): () => Promise<void> {
    if (this.wasPrompted) this.#commands--
    this.#endLeftovers ??= watchLeftovers(this.#mark)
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
