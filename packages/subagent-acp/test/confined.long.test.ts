import { BACKENDS } from '@rondo/testkit'
import { describe } from 'vitest'
import { testConfined } from './confined.ts'

describe.each(BACKENDS)('under $name', testConfined)
