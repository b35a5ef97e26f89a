// A run's working folders. They are apart from its journal, so that deleting a run destroys no work.
import { randomBytes } from 'node:crypto'
import { readdir, rm } from 'node:fs/promises'
import { realPath, rondoHome } from '@rondo/workflow'
import { unlockFolders } from './files.ts'
import { inertConfig } from './git-folder.ts'
import type { Repository } from './repository.ts'
import { Stage } from './stage.ts'

/** A name for a new folder of the run. It creates nothing. */
export function newFolder(runId: string): { id: string; folder: string } {
  const id = randomBytes(4).toString('hex')
  return { id, folder: realPath(rondoHome('worktrees', `${runId}.${id}`)) }
}

export async function foldersOf(runId: string): Promise<string[]> {
  const names = await readdir(rondoHome('worktrees')).catch(() => [])
  return names.filter(name => name.startsWith(`${runId}.`)).map(name => rondoHome('worktrees', name))
}

export async function removeFolder(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 })
  await remove().catch(() => unlockFolders(folder).then(remove))
}

/** Lends a stage over the caller's files, which begins as the caller's index. */
export async function withCallersStage<T>(
  repository: Repository,
  runId: string,
  use: (stage: Stage, config: string) => Promise<T>,
): Promise<T> {
  const { folder } = newFolder(runId)
  try {
    const stage = new Stage(repository, folder, repository.top)
    const config = await inertConfig(repository)
    await stage.create(config)
    await stage.copyCallersIndex()
    return await use(stage, config)
  } finally {
    await removeFolder(folder)
  }
}
