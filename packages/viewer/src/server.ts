import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { createAdaptorServer } from '@hono/node-server'
import type { Rondo } from '@rondo/host'
import { describeThrown, WorkflowError } from '@rondo/workflow'
import { routes } from './routes.ts'

export interface Viewer {
  /** The address of the list of runs, or of one run. It holds the token, in the part that a browser never sends. */
  link(runId?: string): string
  close(): Promise<void>
}

/**
 * Serves the viewer on loopback, under a new token and by default on any free port.
 * @throws WorkflowError `INVALID_ARGUMENT` if the port cannot be had.
 */
export async function startViewer(rondo: Rondo, { port = 0 } = {}): Promise<Viewer> {
  const token = randomBytes(24).toString('base64url')
  const { fetch } = routes(rondo, token)
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (error) {
    const message = `The viewer cannot listen on port ${port}: ${describeThrown(error)}. Choose another, or none.`
    throw new WorkflowError(message, 'INVALID_ARGUMENT')
  }
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    link: runId => `${origin}/#/${runId ? `runs/${runId}` : ''}?token=${token}`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
