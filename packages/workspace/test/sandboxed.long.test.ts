import { testInSandbox } from './sandboxed.ts'

// ignored.test.ts has the quick tests of copies, without a sandbox.
testInSandbox({ overlays: false })
