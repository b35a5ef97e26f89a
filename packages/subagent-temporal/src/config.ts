import { extname, join } from 'node:path'
import Schema from '@deepseek-ai/schemastery'

/** The build makes an entry of that name, in the folder of its other files. */
export const WORKFLOWS_FILE = join(import.meta.dirname, `workflows${extname(import.meta.filename)}`)

/** Where children meet their workers. Keys and certificates are not here: the SDK reads them from the environment. */
export interface Cluster {
  remote: string
  queue: string
  address?: string
  namespace?: string
  waitMs: number
}

export const ClusterConfig: Schema<Partial<Cluster>, Cluster> = Schema.object({
  remote: Schema.string().required().description('The git remote that carries the files: a name, a URL or a path.'),
  queue: Schema.string().default('rondo').description('The task queue that the workers serve.'),
  address: Schema.string().description("The server's `host:port`, in place of TEMPORAL_ADDRESS."),
  namespace: Schema.string().description('In place of TEMPORAL_NAMESPACE.'),
  waitMs: Schema.natural()
    .min(2000)
    .max(86_400_000)
    .default(30_000)
    .description('How long the server, the remote or a worker may be out of reach before it counts as gone.'),
})
