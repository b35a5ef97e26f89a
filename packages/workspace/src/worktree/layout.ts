import { readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Environment } from '@rondo/workflow'
import { z } from 'zod'
import { type Repository, RepositoryShape } from '../repository.ts'

export const ORIGIN_FILE = 'origin.json'

/** One ignored file or folder that a worktree has. Its name is in Latin-1. */
const Given = z.object({ name: z.string(), isFolder: z.boolean(), isPackages: z.boolean(), isOverlay: z.boolean() })
export type Given = z.infer<typeof Given>

/** What a worktree was made from. It is all that it takes to keep its changes, from any process. */
const Origin = z.object({
  repository: RepositoryShape,
  /** The commit of the files that the child begins with. */
  base: z.string(),
  /** The ref that saves `base` from garbage collection. */
  pin: z.string(),
  branch: z.string(),
  label: z.string(),
  submodules: z.array(z.string()),
  given: z.array(Given).default([]),
})

/** One worktree on disk. Of `folder`, the child can reach only `files`. `uppers` has what it writes to overlays. */
export type Layout = z.infer<typeof Origin> & { repository: Repository; folder: string; files: string; uppers: string }

export function layoutOf(folder: string, origin: z.infer<typeof Origin>, environment: Environment): Layout {
  const places = { folder, files: join(folder, 'tree'), uppers: join(folder, 'upper') }
  return { ...origin, ...places, repository: { ...origin.repository, environment } }
}

export async function readLayout(folder: string, environment: Environment): Promise<Layout> {
  try {
    return layoutOf(folder, Origin.parse(JSON.parse(await readFile(join(folder, ORIGIN_FILE), 'utf8'))), environment)
  } catch (cause) {
    throw new Error(`The worktree in ${folder} is left as it is, because its ${ORIGIN_FILE} is damaged.`, { cause })
  }
}

export async function saveLayout(layout: Layout): Promise<void> {
  const path = join(layout.folder, ORIGIN_FILE)
  // Parsing leaves out the environment, which holds keys.
  await writeFile(`${path}.new`, JSON.stringify(Origin.parse(layout)))
  await rename(`${path}.new`, path)
}
