// Runs before each of the long test files.
import { existsSync, readFileSync } from 'node:fs'
import { expect, inject } from 'vitest'
import { until } from '../../packages/testkit/src/waiting.ts'
import { needsArtifacts } from './artifacts.ts'

if (needsArtifacts(expect.getState().testPath ?? '')) {
  const { outcome } = inject('artifacts')
  await until(() => existsSync(outcome), 900_000)
  const failure = readFileSync(outcome, 'utf8')
  if (failure) throw new Error(failure)
}
