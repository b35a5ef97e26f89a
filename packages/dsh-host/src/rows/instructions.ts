// dsh's loader of AGENTS.md and its like, for a host whose files are this machine's. Before each step of each agent it
// looks for a dozen files, nearly all absent, and each look through `ctx.fs` is several trips to the thread pool.
import { statSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import * as instructions from '@deepseek-ai/dsh-agent-instructions'
import type { FileSystem, FsInfo, FsTarget } from '@deepseek-ai/dsh-fs'
import Schema from '@deepseek-ai/schemastery'
import { untraced } from '@rondo/workflow'
import { overlay } from '../overlay.ts'
import { needNames } from './needs.ts'

export const name = 'instructions'
export const inject = ['fs']

/** Any other key of dsh's plugin is passed on to it. */
export const Config = Schema.object({
  maxBytes: Schema.natural()
    .default(65_536)
    .description('The most of `AGENTS.md` and `CLAUDE.md` that an agent is given.'),
})

const ABSENT = {} as FsTarget
/** Of a folder, such as `.git`, it asks only whether it is there. */
const FOLDER = {} as FsTarget
const FOLDER_INFO = { type: 'directory' } as FsInfo

export function apply(ctx: Context, config: instructions.Config): void {
  needNames({ 'agent-instructions': 'fs .get(' })
  const real = untraced(ctx.fs)
  const fs = overlay<FileSystem>(real, {
    async resolve(path, options) {
      const found = statSync(path, { throwIfNoEntry: false })
      return !found ? ABSENT : found.isDirectory() ? FOLDER : real.resolve(path, options)
    },
    stat: async (target, signal) =>
      target === ABSENT ? undefined : target === FOLDER ? FOLDER_INFO : real.stat(target, signal),
  })
  const get = (service: string): unknown => (service === 'fs' ? fs : ctx.get(service))
  instructions.apply(ctx.extend({ get }), instructions.Config(config))
}
