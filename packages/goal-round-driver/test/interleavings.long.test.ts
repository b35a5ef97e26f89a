import { test } from 'vitest'
import { meddle } from './meddling.ts'

test('on the real host, whatever a person does and whenever, the session stays valid and every message is read', () =>
  meddle(100))
