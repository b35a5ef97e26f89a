import { hash } from 'node:crypto'
import { hostname } from 'node:os'
import { environmentOf, oneLine } from '@rondo/workflow'
import { discardWorktrees } from '@rondo/workspace/remote'
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker'
import { type Cluster, WORKFLOWS_FILE } from '../config.ts'
import { connect } from '../server.ts'
import type { Activities } from '../workflows.ts'
import { Attempt, BEAT_MS, type WorkerSetup } from './attempt.ts'

export async function serve(cluster: Cluster, setup: WorkerSetup): Promise<void> {
  const { cwd, signal, slots, say } = setup
  const environment = environmentOf(setup.ctx)
  const machine = `worker-${hash('sha256', hostname()).slice(0, 8)}-`
  const owner = machine + String(process.pid)
  // A worker that was killed left its worktrees, whose children have since run elsewhere.
  await discardWorktrees(environment, name => name.startsWith(machine) && !isAlive(Number(name.slice(machine.length))))
  const { server, remote } = await connect(cluster, { cwd, environment }, owner)
  const logger = new DefaultLogger('ERROR', ({ message }) => say(`  ! Temporal: ${oneLine(message, 300)}`))
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging: { filter: 'ERROR', forward: {} } } })
  const connection = await NativeConnection.connect(server.options)
  try {
    const identity = `${hostname()}:${process.pid}`
    const activities: Activities = {
      runChild: order => new Attempt({ ...setup, server, remote, owner, identity }).run(order),
    }
    const worker = await Worker.create({
      connection,
      identity,
      namespace: server.namespace,
      taskQueue: server.queue,
      workflowsPath: WORKFLOWS_FILE,
      activities,
      maxConcurrentActivityTaskExecutions: slots,
      // A cancellation comes only in the answer to a heartbeat.
      maxHeartbeatThrottleInterval: BEAT_MS - 250,
      // A cached workflow is sent to the worker that has it, which delays it by ten seconds if that one is dead.
      maxCachedWorkflows: 0,
      // Children that have been paid for are finished. This is about the longest that a timer can wait.
      shutdownGraceTime: '24 days',
    })
    if (signal.aborted) return
    signal.addEventListener('abort', () => worker.shutdown())
    say(`Serving the queue "${server.queue}" at ${server.address}, ${slots} at once, with files from ${remote.url}`)
    await worker.run()
  } finally {
    await Promise.allSettled([connection.close(), server.close()])
  }
}

function isAlive(pid: number): boolean {
  try {
    // An earlier worker can have had this process's id, as in a container.
    return pid !== process.pid && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
