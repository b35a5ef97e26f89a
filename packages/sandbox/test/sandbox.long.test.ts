import { BACKENDS } from '@rondo/testkit'
import { describe } from 'vitest'
import { testLimits } from './limits.ts'
import { testWiring } from './wiring.ts'

describe.each(BACKENDS)('under $name', backend => {
  testLimits(backend)
  testWiring(backend)
})
