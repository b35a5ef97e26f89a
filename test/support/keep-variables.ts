// Runs before each test file. A worker loads every module once for all its files, and each gets the variables as new.
import { afterAll, vi } from 'vitest'

const before = { ...process.env }
afterAll(() => {
  vi.unstubAllEnvs()
  for (const name of Object.keys(process.env)) if (!(name in before)) Reflect.deleteProperty(process.env, name)
  Object.assign(process.env, before)
})
