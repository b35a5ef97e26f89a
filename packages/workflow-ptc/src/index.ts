import type { Context } from '@deepseek-ai/cordis'
import type { SandboxExecutionPolicy } from '@deepseek-ai/dsh-sandbox'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { PtcRunFailure, PtcRuntime } from '@rondo/ptc-runtime-node'
import { describeThrown, type WorkflowErrorCode } from '@rondo/workflow'
import { type EngineConfig, GuestEngine, type Transport, type TransportListener } from '@rondo/workflow-runtime'
import { PROGRAM } from './program.embed.ts'

const CODES: Partial<Record<PtcRunFailure['kind'], WorkflowErrorCode>> = {
  'sandbox-unavailable': 'SANDBOX_UNAVAILABLE',
  'output-limit': 'LIMIT_EXCEEDED',
}

/** Runs each script in a process of its own, in the calling session's folder and under its file policy. */
export default class PtcEngine extends GuestEngine {
  static inject = ['subagents', 'ptcRuntime', 'sandboxPolicy']

  constructor(ctx: Context, config: EngineConfig) {
    const { ptcRuntime, sandboxPolicy } = ctx
    if (ptcRuntime.language !== 'typescript') {
      throw new Error(`workflow-ptc needs a TypeScript ptcRuntime, and the mounted one runs ${ptcRuntime.language}.`)
    }
    super(ctx, config, parent => {
      // Without the session's id, sessions that have one policy can share a spare. The id grants nothing more.
      const { mode, workspaceRoot } = sandboxPolicy.resolve({ session: parent?.session })
      return {
        key: `${mode} ${workspaceRoot}`,
        launch: listener => launch(ptcRuntime, { mode, workspaceRoot }, listener),
      }
    })
  }
}

function launch(runtime: PtcRuntime, sandboxPolicy: SandboxExecutionPolicy, listener: TransportListener): Transport {
  const abort = new AbortController()
  let answer: ((batch: string | null) => void) | undefined
  const exchange = (batch: unknown) =>
    new Promise<string | null>(resolve => {
      answer?.(null)
      answer = resolve
      listener.receive(typeof batch === 'string' ? batch : '')
    })

  const spec = runtime.resolve({
    program: PROGRAM,
    bindings: [{ global: 'link', functions: { exchange } }],
    cwd: sandboxPolicy.workspaceRoot,
    sandboxPolicy,
    timeoutMs: null,
    signal: abort.signal,
    plainJavaScript: true,
    unref: true,
  })
  const lost = (message: string, code: WorkflowErrorCode = 'GUEST_FAILED') =>
    listener.lost({ code, message: `The script's process failed. ${message}` })
  const gone = runtime.run(spec).then(
    ({ error }) => lost(error?.message ?? 'It ended early.', error && CODES[error.kind]),
    (error: unknown) => lost(describeThrown(error)),
  )

  return {
    send: batch => answer?.(batch),
    kill() {
      abort.abort()
      answer?.(null)
      return gone
    },
  }
}
