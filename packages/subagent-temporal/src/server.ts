// Reaching the Temporal server, and seeing that it, the git remote and a worker are there.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { describeThrown, type Environment, WorkflowError } from '@rondo/workflow'
import { findRepository, GitRemote, locateRemote } from '@rondo/workspace/remote'
import { Client, Connection, isGrpcServiceError, WorkflowNotFoundError } from '@temporalio/client'
import { loadClientConnectConfig } from '@temporalio/envconfig'
import type { Cluster } from './config.ts'
import { Patience, rootCause, type Waiter } from './patience.ts'
import { Beat } from './protocol.ts'

const CALL_TIMEOUT_MS = 10_000
const PING_EVERY_MS = 2000
const GREETING_MS = 5000
/** Workers take up to this long to find a server that has restarted. */
const WORKER_MS = 10_000
/** gRPC's CANCELLED, UNKNOWN, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. */
const PASSING = new Set([1, 2, 4, 8, 10, 13, 14])

const refusal = (message: string, cause?: unknown) => new WorkflowError(message, 'INVALID_ARGUMENT', { cause })
const mayPass = (error: unknown): boolean =>
  isGrpcServiceError(error) ? PASSING.has(error.code) : error instanceof Error && mayPass(error.cause)

/** The Temporal server, as a client sees it. It connects when it is first used. */
export class Server {
  readonly address: string
  readonly namespace: string
  readonly queue: string
  readonly client: Client
  /** With the keys and certificates that the SDK's `TEMPORAL_*` variables and config file give. */
  readonly options: ReturnType<typeof loadClientConnectConfig>['connectionOptions']
  readonly #connection: Connection
  readonly #patience: Patience

  /** @throws WorkflowError `INVALID_ARGUMENT` if the settings cannot be read. */
  constructor({ address, namespace, queue, waitMs }: Cluster, { env }: Environment) {
    try {
      const config = loadClientConnectConfig({ overrideEnvVars: env as Record<string, string> })
      this.address = address ?? config.connectionOptions.address ?? 'localhost:7233'
      this.namespace = namespace ?? config.namespace ?? 'default'
      this.options = { ...config.connectionOptions, address: this.address }
      // The retries are ours, so that a wait is shown and bounded.
      const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 }
      this.#connection = Connection.lazy({ ...this.options, interceptors: [], channelArgs })
    } catch (cause) {
      throw refusal(`The Temporal settings cannot be used: ${rootCause(cause)}`, cause)
    }
    this.queue = queue
    this.client = new Client({ connection: this.#connection, namespace: this.namespace })
    this.#patience = new Patience(`Temporal server at ${this.address}`, waitMs, mayPass)
  }

  /** Makes a call that the server answers at once, and waits out a server that does not. */
  ask<T>(call: () => Promise<T>, waiter: Waiter): Promise<T> {
    return this.wait(() => this.once(call), waiter)
  }

  /** As `ask`, for a call that may take any time. */
  wait<T>(call: () => Promise<T>, waiter: Waiter): Promise<T> {
    return this.#patience.retry(() => this.client.withAbortSignal(waiter.signal, call), waiter)
  }

  once<T>(call: () => Promise<T>, timeoutMs = CALL_TIMEOUT_MS): Promise<T> {
    return this.client.withDeadline(Date.now() + timeoutMs, call)
  }

  /** Rejects unless the server answers now, and has the namespace. */
  async greet(timeoutMs: number): Promise<void> {
    await this.once(() => this.client.workflowService.describeNamespace({ namespace: this.namespace }), timeoutMs)
  }

  answers(): Promise<boolean> {
    return this.greet(PING_EVERY_MS)
      .then(() => true)
      .catch(() => false)
  }

  /** A workflow that has ended, or never began, needs nothing. */
  async cancel(workflowId: string): Promise<void> {
    try {
      await this.once(() => this.client.workflow.getHandle(workflowId).cancel())
    } catch (error) {
      if (!(error instanceof WorkflowNotFoundError)) throw error
    }
  }

  /** The latest heartbeat of a child that a worker has now. */
  async beatOf(workflowId: string, waiter: Waiter): Promise<Beat | undefined> {
    const { raw } = await this.ask(() => this.client.workflow.getHandle(workflowId).describe(), waiter)
    const [payload] = raw.pendingActivities?.[0]?.heartbeatDetails?.payloads ?? []
    const { payloadConverter } = this.client.options.loadedDataConverter
    return Beat.safeParse(payload && payloadConverter.fromPayload(payload)).data
  }

  /** Whether a worker answers within the time. It asks again and again, since a dead worker can swallow a question. */
  async hasWorker(withinMs: number): Promise<boolean> {
    const done = new AbortController()
    const signal = AbortSignal.any([done.signal, AbortSignal.timeout(withinMs)])
    const ping = () =>
      this.client.workflow.execute('rondoPing', {
        workflowId: `rondo-ping-${randomUUID()}`,
        taskQueue: this.queue,
        workflowExecutionTimeout: Math.ceil(withinMs),
      })
    while (!signal.aborted) {
      const answered = this.client.withAbortSignal(signal, ping)
      answered.then(() => done.abort()).catch(() => undefined)
      await sleep(PING_EVERY_MS, undefined, { signal }).catch(() => undefined)
    }
    return done.signal.aborted
  }

  close(): Promise<void> {
    return this.#connection.close()
  }
}

/**
 * Connects to the server and the remote, to see that both answer. The caller closes the server.
 * @throws WorkflowError saying which does not.
 */
export async function connect(
  cluster: Cluster,
  { cwd, environment }: { cwd: string; environment: Environment },
  owner: string,
): Promise<{ server: Server; remote: GitRemote }> {
  const repository = findRepository(cwd, environment, 'Workers')
  const remote = new GitRemote(repository, await locateRemote(repository, cluster.remote), owner)
  const server = new Server(cluster, environment)
  const [greeted, listed] = await Promise.allSettled([server.greet(GREETING_MS), remote.list(owner)])
  if (greeted.status === 'rejected' || listed.status === 'rejected') await server.close()
  if (greeted.status === 'rejected') {
    throw refusal(
      `The Temporal server at ${server.address} cannot be used: ${rootCause(greeted.reason)}\n` +
        'Start one with `temporal server start-dev`, or check --temporal-address and the TEMPORAL_* variables.',
      greeted.reason,
    )
  }
  if (listed.status === 'rejected') {
    throw refusal(`The git remote ${remote.url} cannot be read: ${describeThrown(listed.reason)}`, listed.reason)
  }
  return { server, remote }
}

export async function check(cluster: Cluster, cwd: string, environment: Environment): Promise<Required<Cluster>> {
  const { server, remote } = await connect(cluster, { cwd, environment }, randomUUID())
  try {
    if (!(await server.hasWorker(Math.min(WORKER_MS, cluster.waitMs)))) throw refusal(noWorker(server))
    return { ...cluster, remote: remote.url, address: server.address, namespace: server.namespace }
  } finally {
    await server.close()
  }
}

export const noWorker = ({ queue, address, namespace }: Server): string =>
  `No worker answers on the queue "${queue}" at ${address}, in the namespace ${namespace}. ` +
  'Start `rondo worker` in a clone of this repository.'
