import type { Context } from '@deepseek-ai/cordis'
import { type Config, ENV_OVERRIDES, LocalBashExecutor } from '@deepseek-ai/dsh-bash-local'
import type { SandboxExecutionPolicy, SandboxMode } from '@deepseek-ai/dsh-sandbox'
import type { ShellExecRequest, ShellExecSpec, ShellProcess, ShellRunResult } from '@deepseek-ai/dsh-shell'
import type {} from '@deepseek-ai/dsh-system-prompt'
import Schema from '@deepseek-ai/schemastery'
import type { Box } from '@rondo/sandbox'
import { describeThrown, MAX_TIMER_MS } from '@rondo/workflow'
import { callerOf, callersBox } from '../sandbox/caller.ts'
import { Output } from '../sandbox/output.ts'

const MINUTE_MS = 60_000

const positive = (fallback: number) => Schema.natural().min(1).max(MAX_TIMER_MS).default(fallback)

/** `ctx.shell`: runs the commands of dsh's `bash` tool in Rondo's sandbox. */
export default class SandboxedShell extends LocalBashExecutor {
  static override inject = ['subprocess', 'sandbox', 'sandboxPolicy', 'confinement']
  static override Config: Schema<Config> = Schema.object({
    timeoutMs: positive(10 * MINUTE_MS).description("How long an agent's command may run, unless it asks for longer."),
    maxTimeoutMs: positive(240 * MINUTE_MS).description(
      'The most that it may ask for. Checks and `exec()` have their own limits.',
    ),
    maxOutputBytes: positive(64_000).description('How much of the end of each stream an agent is shown.'),
    maxSpillBytes: positive(64 * 2 ** 20).description(
      'The most of a stream that is saved in the temp folder, or given to `exec()`.',
    ),
    graceMs: positive(3000).description('How long a command may take to end when it is asked to, before it is killed.'),
  })

  constructor(ctx: Context, config: Config) {
    super(ctx, config)
    const limit = `A command is ended after ${this.config.timeoutMs / 1000} s, unless you pass a larger timeoutMs.`
    ctx.inject(['systemPrompt', 'tools'], ({ systemPrompt, tools }) => {
      systemPrompt.section({
        name: 'rondo:timeout',
        order: 105,
        text: ({ scope }) => (tools.get('bash', scope) ? limit : ''),
      })
    })
  }

  override get sandboxMode(): SandboxMode {
    return this.ctx.sandboxPolicy.defaultMode
  }

  override resolve(request: ShellExecRequest): ShellExecSpec {
    const { kind } = callerOf(this.ctx)
    const spec = { ...super.resolve(request), sandboxPolicy: request.sandboxPolicy ?? this.ctx.sandboxPolicy.resolve() }
    const timeoutMs = kind === 'host' ? (request.timeoutMs ?? MAX_TIMER_MS) : spec.timeoutMs
    return { ...spec, timeoutMs, env: { ...this.ctx.confinement.named, ...spec.env } }
  }

  override async run(spec: ShellExecSpec): Promise<ShellRunResult> {
    const { mode } = policyOf(spec)
    const box = callersBox(this.ctx, policyOf(spec).mode)
    if (!box) return { ...(await this.runArgv(spec, this.outside(spec))), sandbox: { mode, denied: false } }

    const { kind } = callerOf(this.ctx)
    const { command, stdout, stderr } = this.begin(box, spec, kind === 'host' ? 'whole' : 'end')
    const stopped = { byTimer: false }
    const timer = setTimeout(() => {
      stopped.byTimer = !spec.signal?.aborted
      command.stop()
    }, spec.timeoutMs)
    const { exitCode, signal, notes } = await command.done.finally(() => clearTimeout(timer))
    // dsh answers `denied` with advice to ask for a wider sandbox, which a child cannot.
    const denied = kind !== 'child' && exitCode !== 0 && notes.some(note => note.kind !== 'git')
    return {
      exitCode,
      signal,
      timedOut: stopped.byTimer,
      aborted: !stopped.byTimer && (spec.signal?.aborted ?? false),
      timeoutMs: spec.timeoutMs,
      stdout: stdout.whole(),
      stderr: stderr.whole(),
      sandbox: { mode, denied, enforcement: 'full' },
    }
  }

  override start(spec: ShellExecSpec): ShellProcess {
    const box = callersBox(this.ctx, policyOf(spec).mode)
    if (!box) return this.startArgv(spec, this.outside(spec))
    const { command, stdout, stderr } = this.begin(box, spec, 'background')
    const offsets = { stdout: 0, stderr: 0 }
    const job: ShellProcess = {
      status: 'running',
      exitCode: null,
      signal: null,
      done: command.done.then(
        ({ exitCode, signal }) => {
          Object.assign(job, { exitCode, signal, status: signal || job.status === 'killed' ? 'killed' : 'completed' })
        },
        (error: unknown) => {
          job.status = 'killed'
          stderr.addLine(describeThrown(error))
        },
      ),
      readOutput() {
        const [out, err] = [stdout.readFrom(offsets.stdout), stderr.readFrom(offsets.stderr)]
        Object.assign(offsets, { stdout: out.nextOffset, stderr: err.nextOffset })
        const delta = err.text ? `${out.text.replace(/[^\n]$/, '$&\n')}[stderr]\n${err.text}` : out.text
        return { delta, lossy: out.lossy || err.lossy, stdoutSpillPath: out.spillPath, stderrSpillPath: err.spillPath }
      },
      kill() {
        if (job.status !== 'running') return false
        job.status = 'killed'
        command.stop()
        return true
      },
    }
    return job
  }

  /** Where Rondo's sandbox is off, dsh's still keeps a read-only child from writing. */
  private outside(spec: ShellExecSpec): string[] {
    const [argv, { mode, workspaceRoot }] = [['bash', '-c', spec.command], policyOf(spec)]
    return mode === 'danger-full-access' ? argv : this.ctx.sandbox.confine(argv, { mode, workspaceRoot }).argv
  }

  /**
   * What the sandbox denied is at the end of stderr by the time that the command is done.
   * @param kept the host gets the `whole` output in memory, since it must not open a file that a command can replace.
   */
  private begin(box: Box, spec: ShellExecSpec, kept: 'whole' | 'end' | 'background') {
    const { maxOutputBytes, maxSpillBytes, graceMs } = this.config
    const sizes = kept === 'whole' ? [maxSpillBytes, maxSpillBytes] : [spec.stdoutMaxBytes, maxOutputBytes]
    const [stdout, stderr] = sizes.map(most => new Output(most)) as [Output, Output]
    const started = box.run({
      argv: ['bash', '-c', spec.command],
      cwd: spec.workdir,
      env: { ...ENV_OVERRIDES, ...spec.env, ...spec.dshEnv },
      stdin: spec.stdin !== undefined,
      background: kept === 'background',
      save: kept === 'whole' ? undefined : { over: maxOutputBytes, most: maxSpillBytes },
      signal: spec.signal,
      graceMs,
      hear: (stream, chunk) => ({ stdout, stderr })[stream].add(chunk),
    })
    if (spec.stdin !== undefined) for (const data of [Buffer.from(spec.stdin), undefined]) started.write(data)
    const done = started.done.then(end => {
      stdout.spillPath = end.saved.stdout
      stderr.spillPath = end.saved.stderr
      for (const { message } of end.notes) stderr.addLine(`[${message}]`)
      return end
    })
    return { command: { ...started, done }, stdout, stderr }
  }
}

/** `resolve` gives every spec one. */
const policyOf = ({ sandboxPolicy }: ShellExecSpec) => sandboxPolicy as SandboxExecutionPolicy
