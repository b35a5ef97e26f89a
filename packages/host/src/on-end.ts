// `--on-end`: the user's own command, which hears when a run ends or needs a person. It runs outside the sandbox.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { type FileHandle, open, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { RunResult } from '@rondo/runs/events'
import type { Caller } from '@rondo/runs/kind'
import type { Run } from '@rondo/runs/run'
import { describeThrown, duration, NO_USAGE, oneLine, type Question, trustedPath } from '@rondo/workflow'
import type { Surroundings } from './host.ts'

const TIME_LIMIT_MS = 60_000
/** Questions that are asked together are told together, and one that is answered at once is not told. */
const GATHER_MS = 500
const OUTPUT_BYTES = 2000

type Askers = Pick<Caller, 'ask' | 'confirm'>

/** Tells the command of one run, one call at a time. */
export class OnEnd {
  run?: Pick<Run, 'id' | 'progress'>
  readonly #command: string
  readonly #surroundings: Pick<Surroundings, 'environment' | 'notice'>
  readonly #questions = new Map<string, Question>()
  #confirm?: string
  #gathering?: NodeJS.Timeout
  #calls = Promise.resolve()

  constructor(command: string, surroundings: Pick<Surroundings, 'environment' | 'notice'>) {
    this.#command = command
    this.#surroundings = surroundings
  }

  /** The same askers, but the command hears of what they wait for. */
  watch({ ask, confirm }: Askers): Askers {
    return {
      ask:
        ask &&
        (async (question, terms) => {
          const forget = () => this.#questions.delete(question.id)
          this.#questions.set(question.id, question)
          terms.signal.addEventListener('abort', forget)
          if (terms.problem === undefined) this.#gather()
          return Promise.resolve(ask(question, terms)).finally(forget)
        }),
      confirm:
        confirm &&
        (async (question, signal) => {
          this.#confirm = question
          this.#gather()
          return Promise.resolve(confirm(question, signal)).finally(() => (this.#confirm = undefined))
        }),
    }
  }

  /** Settles when the command has ended. Never rejects. */
  ended(result: RunResult): Promise<void> {
    clearTimeout(this.#gathering)
    return this.#tell(result)
  }

  #gather(): void {
    this.#gathering ??= setTimeout(() => {
      this.#gathering = undefined
      const [questions, confirm] = [[...this.#questions.values()], this.#confirm]
      if (questions.length === 0 && confirm === undefined) return
      const usage = this.run?.progress()?.usage ?? NO_USAGE
      void this.#tell({ runId: this.run?.id, status: 'running', value: null, usage, questions, confirm })
    }, GATHER_MS)
  }

  #tell(news: object): Promise<void> {
    const { notice } = this.#surroundings
    return (this.#calls = this.#calls.then(async () => {
      const { problem, output } = await this.#call(`${JSON.stringify(news)}\n`).catch((error: unknown) => ({
        problem: `could not be run: ${describeThrown(error)}`,
        output: '',
      }))
      if (problem) notice(`--on-end \`${oneLine(this.#command, 80)}\` ${problem}.${output && `\n${output}`}`, 'warning')
      else if (output) notice(output, 'info')
    }))
  }

  /** Its output goes to a file, so that what it leaves running holds no pipe of this process. */
  async #call(input: string): Promise<{ problem?: string; output: string }> {
    const path = join(this.#surroundings.environment.rondoHome, `on-end-${randomUUID()}.log`)
    const log = await open(path, 'w+', 0o600)
    try {
      await rm(path)
      return await this.#spawn(input, log)
    } finally {
      await log.close()
    }
  }

  async #spawn(input: string, log: FileHandle): Promise<{ problem?: string; output: string }> {
    const { environment } = this.#surroundings
    const child = spawn('/bin/sh', ['-c', this.#command], {
      cwd: environment.cwd,
      env: { ...environment.env, PATH: trustedPath(environment) },
      stdio: ['pipe', log.fd, log.fd],
      detached: true,
    })
    // It need not read its input.
    child.stdin?.on('error', () => undefined).end(input)
    const limit = AbortSignal.timeout(TIME_LIMIT_MS)
    const kill = () => child.pid && process.kill(-child.pid, 'SIGKILL')
    limit.addEventListener('abort', kill)
    const [code, signal] = (await once(child, 'exit').finally(() => limit.removeEventListener('abort', kill))) as [
      number | null,
      string | null,
    ]
    child.stdin?.destroy()
    const position = Math.max(0, (await log.stat()).size - OUTPUT_BYTES)
    const { buffer, bytesRead } = await log.read({ position, length: OUTPUT_BYTES })
    const output = buffer.toString('utf8', 0, bytesRead).trim()
    if (limit.aborted) return { problem: `was ended after ${duration(TIME_LIMIT_MS)}`, output }
    return { problem: code === 0 ? undefined : `failed with ${signal ?? `exit code ${code}`}`, output }
  }
}
