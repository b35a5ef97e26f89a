import { describe } from 'vitest'
import { testInSandbox } from './sandboxed.ts'

describe('with overlays, where there are any', () => testInSandbox({ overlays: true, variants: true }))
// ignored.long.test.ts has the tests of copies, without a sandbox.
describe('with copies', () => testInSandbox({ overlays: false, variants: true }))
