import { test } from 'vitest'
import { holdsTheBound } from './budget-bound.ts'

test(
  'a bill passes its budget by a tenth or one request at most, whatever the concurrency, sizes and missing usage',
  () => holdsTheBound(100),
  900_000,
)
