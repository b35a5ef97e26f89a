import { Worker } from 'node:worker_threads'
import type { Context } from '@deepseek-ai/cordis'
import { describeThrown } from '@rondo/workflow'
import { type EngineConfig, GuestEngine, type Transport, type TransportListener } from '@rondo/workflow-runtime'
import { WORKER } from './worker.embed.ts'

/**
 * Runs each script in a worker thread of its own. That keeps it off the host's event loop and lets it be stopped, but
 * is no boundary: a script can exhaust the host's memory, and one that escapes its context has the host's rights.
 */
export default class WorkerThreadEngine extends GuestEngine {
  static inject = ['subagents']

  constructor(ctx: Context, config: EngineConfig) {
    super(ctx, config, () => ({ key: 'thread', launch }))
  }
}

function launch(listener: TransportListener): Transport {
  const worker = new Worker(WORKER, { eval: true, env: {}, execArgv: [], name: 'workflow', stdout: true, stderr: true })
  const lost = (why: string) => listener.lost({ code: 'GUEST_FAILED', message: `The script's thread ${why}` })
  worker.on('message', batch => listener.receive(typeof batch === 'string' ? batch : ''))
  worker.on('error', error => lost(`failed: ${describeThrown(error)}`))
  worker.on('exit', code => lost(`exited with code ${code}.`))
  worker.unref()
  return {
    send: batch => worker.postMessage(batch),
    async kill() {
      await worker.terminate()
    },
  }
}
