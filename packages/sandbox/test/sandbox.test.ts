import { BACKENDS } from '@rondo/testkit'
import { describe } from 'vitest'
import { testLimits } from './limits.ts'
import { testWiring } from './wiring.ts'

describe.each(BACKENDS.slice(0, 1))('under $name', backend => {
  testLimits(backend)
  testWiring(backend)
})
