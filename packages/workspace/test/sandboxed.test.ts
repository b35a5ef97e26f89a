import { testInSandbox } from './sandboxed.ts'

testInSandbox({ overlays: true })
