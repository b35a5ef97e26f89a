// The host reads scripts and agent files with the user's rights, but a model or a project chooses their paths.
import { existsSync, realpathSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { WorkflowError, type WorkflowSandbox } from '@rondo/workflow'
import { isUsersOwn } from './places.ts'

/** What a file of one kind is called, and the folder that such files are kept in. */
export interface Naming {
  folder: string
  extension: RegExp
}

/** Where a session works, and what confines its agents. */
export interface Reader {
  cwd: string
  sandbox?: Pick<WorkflowSandbox, 'locate'>
}

/**
 * The file to read for an absolute path. Beyond what agents can read, that is only a real file of this kind in a folder
 * for such files or in one of the user's own places.
 * @throws WorkflowError `INVALID_ARGUMENT` for any other, before anything of it is read.
 */
export function locate(path: string, { folder, extension }: Naming, { cwd, sandbox }: Reader): string {
  const real = existsSync(path) ? realpathSync(path) : path
  const isOfKind = extension.test(real)
  if (isOfKind && existsSync(path) && (dirname(real).split(sep).includes(folder) || isUsersOwn(path, folder, cwd)))
    return real
  if (sandbox) return sandbox.locate(path)
  if (isOfKind) return real
  throw new WorkflowError(
    `${path} is a link to another kind of file, ${real}. Put the file itself there.`,
    'INVALID_ARGUMENT',
  )
}
