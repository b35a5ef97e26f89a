import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'

declare module 'vitest' {
  interface ProvidedContext {
    /** For what a worker makes once and uses in several files. */
    shared: string
  }
}

/** Vitest's global set-up. */
export default function setup(project: TestProject): () => void {
  const folder = mkdtempSync(join(tmpdir(), 'rondo-tests-'))
  project.provide('shared', folder)
  return () => rmSync(folder, { recursive: true, force: true })
}
