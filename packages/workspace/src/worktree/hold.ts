// A held worktree is one that a resume can go back into. It outlasts a stop, a crash and a recovery.
import { randomBytes } from 'node:crypto'
import { readFile, rename, writeFile } from 'node:fs/promises'
import { basename, join, parse } from 'node:path'
import { type Environment, realPath } from '@rondo/workflow'
import { z } from 'zod'

const HOLD_FILE = 'held.json'

const Hold = z.object({
  /** The run whose child was last in it. That is a fork's id, if the folder is named after an ancestor. */
  runId: z.string(),
  /** New each time that a child goes in, so that another run can tell whether the files are as it knew them. */
  visit: z.string(),
  /** Present once all its work is on its branch and among its kept files. `tip` is empty if there is no branch. */
  suspended: z.object({ tip: z.string() }).optional(),
})
export type Hold = z.infer<typeof Hold>

export const newHold = (runId: string): Hold => ({ runId, visit: randomBytes(4).toString('hex') })

export const readHold = (folder: string): Promise<Hold | undefined> =>
  readFile(join(folder, HOLD_FILE), 'utf8')
    .then(text => Hold.parse(JSON.parse(text)))
    .catch(() => undefined)

export async function saveHold(folder: string, hold: Hold): Promise<void> {
  const path = join(folder, HOLD_FILE)
  await writeFile(`${path}.new`, JSON.stringify(hold))
  await rename(`${path}.new`, path)
}

/** The run, or other owner, that a working folder belongs to. */
export const ownerOf = async (folder: string): Promise<string> => (await readHold(folder))?.runId ?? parse(folder).name

export const idOf = (folder: string, { visit }: Hold): string => `${basename(folder)}@${visit}`

/** Whichever visit the id is of. */
export const isIdOf = (id: string, folder: string): boolean => id.startsWith(`${basename(folder)}@`)

/** The folder of a worktree's `id`, if it is held for `runId` or has not been entered since the id was given. */
export async function findHeld(
  { rondoHome }: Environment,
  id: string,
  runId: string,
): Promise<{ folder: string; hold: Hold } | undefined> {
  const [, name, visit] = /^([\w-]+\.\w+)@(\w+)$/.exec(id) ?? []
  if (!name) return undefined
  const folder = realPath(join(rondoHome, 'worktrees', name))
  const hold = await readHold(folder)
  return hold && (hold.runId === runId || hold.visit === visit) ? { folder, hold } : undefined
}
