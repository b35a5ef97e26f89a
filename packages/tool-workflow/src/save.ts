import { mkdir, writeFile } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { describeThrown, type Json, rondoHome, type WorkflowSandbox } from '@rondo/workflow'
import { pretty } from './render.ts'
import type { Completed } from './shapes.ts'

/**
 * Saves a run's value where only its owner can read it. Rondo's sandbox hides that place, so there the model is given a
 * copy. It never rejects: the run has been paid for either way.
 */
export async function saveResult(
  runId: string,
  value: Json,
  sandbox: WorkflowSandbox | undefined,
): Promise<NonNullable<Completed['saved']>> {
  // As JSON, a text would be a single line, and tools that read files cut long lines.
  const [extension, content] = typeof value === 'string' ? ['txt', value] : ['json', pretty(value)]
  const path = rondoHome('results', `${runId}.${extension}`)
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    await writeFile(path, content, { mode: 0o600 })
    return { path: (await sandbox?.share(basename(path), content)) ?? path }
  } catch (error) {
    return { error: describeThrown(error) }
  }
}
