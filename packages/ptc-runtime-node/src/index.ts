import { resolve } from 'node:path'
import { type Context, Service } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import { Reaper } from '@rondo/workflow/reaper'
import { describeThrown, environmentOf, trustedPath, untraced } from '@rondo/workflow'
import { Config } from './config.ts'
import { type Command, confine } from './confinement.ts'
import { Execution } from './execution.ts'
import type { PtcRunFailure, PtcRunRequest, PtcRunResult, PtcRunSpec, PtcRuntime } from './seam.ts'

export type * from './seam.ts'

const IDENTIFIER = /^[A-Za-z_]\w*$/

/**
 * `ctx.ptcRuntime`: each program gets a new Node process with an empty environment. Rondo's sandbox seals it, and in a
 * host without that `ctx.sandbox` confines it.
 */
export default class NodePtcRuntime extends Service implements PtcRuntime {
  static inject = ['sandbox', 'sandboxPolicy']
  static Config = Config

  readonly language = 'typescript'
  readonly isolation = 'process'
  readonly #config: Config
  readonly #reaper = new Reaper()
  readonly #executions = new Set<Execution>()
  #loaded = true

  constructor(ctx: Context, config: Config) {
    super(ctx, 'ptcRuntime')
    this.#config = config
    ctx.effect(() => async () => {
      this.#loaded = false
      for (const execution of this.#executions) execution.abort()
      await Promise.all([...this.#executions].map(({ result }) => result))
      await this.#reaper.close()
    })
  }

  resolve(request: PtcRunRequest): PtcRunSpec {
    const self = untraced(this)
    const { timeoutMs = self.#config.timeoutMs, sandboxPolicy = self.ctx.sandboxPolicy.resolve() } = request
    if (timeoutMs !== null && !(timeoutMs > 0))
      throw new TypeError(`timeoutMs must be positive or null, not ${timeoutMs}`)
    const globals = request.bindings.flatMap(({ global, errorClass }) =>
      errorClass ? [global, errorClass.name] : global,
    )
    const unusable = globals.find(
      (name, at) => !IDENTIFIER.test(name) || name === 'console' || globals.indexOf(name) < at,
    )
    if (unusable !== undefined) throw new TypeError(`A program cannot be given a global named "${unusable}"`)
    return {
      ...request,
      sandboxPolicy,
      cwd: resolve(environmentOf(self.ctx).cwd, request.cwd ?? sandboxPolicy.workspaceRoot),
      timeoutMs: timeoutMs && Math.min(timeoutMs, self.#config.maxTimeoutMs),
    }
  }

  run(spec: PtcRunSpec): Promise<PtcRunResult> {
    return untraced(this).#run(spec)
  }

  async #run(spec: PtcRunSpec): Promise<PtcRunResult> {
    if (!this.#loaded || spec.signal?.aborted) return notRun('abort', 'The program was aborted before it started.')
    const node = [process.execPath, `--max-old-space-size=${this.#config.maxHeapMb}`, '--no-warnings', '-']
    let command: Command
    try {
      const [policy, own] = [spec.sandboxPolicy ?? this.ctx.sandboxPolicy.resolve(), this.ctx.get('workflowSandbox')]
      command = own ? { argv: own.seal(node), mode: 'read-only' } : confine(this.ctx.sandbox, node, policy)
    } catch (error) {
      return notRun('sandbox-unavailable', describeThrown(error))
    }
    let execution: Execution
    try {
      const PATH = trustedPath(environmentOf(this.ctx), [spec.cwd])
      execution = new Execution(spec, { ...command, PATH }, this.#config, this.#reaper)
    } catch (error) {
      return notRun('worker-exit', `The program's process could not be started: ${describeThrown(error)}`)
    }
    this.#executions.add(execution)
    return execution.result.finally(() => this.#executions.delete(execution))
  }
}

const notRun = (kind: PtcRunFailure['kind'], message: string): PtcRunResult => ({ logs: [], error: { kind, message } })
