// Runs before each of the long test files.
import { existsSync, readFileSync } from 'node:fs'
import { inject } from 'vitest'
import { until } from '../../packages/testkit/src/waiting.ts'

const { outcome } = inject('artifacts')
await until(() => existsSync(outcome), 900_000)
const failure = readFileSync(outcome, 'utf8')
if (failure) throw new Error(failure)
