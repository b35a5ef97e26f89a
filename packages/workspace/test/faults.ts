import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { vi } from 'vitest'

const WRITES = ['chmod', 'link', 'mkdir', 'rename', 'rm', 'rmdir', 'symlink', 'unlink', 'writeFile']

/** Calls `hook` before each write to the file system that `act` makes. Gives what `act` throws. */
export async function watching(hook, act) {
  let writes = 0
  for (const name of WRITES) {
    const real = fs[`${name}Sync`]
    vi.spyOn(fs, `${name}Sync`).mockImplementation((...args) => {
      hook(++writes, `${name} ${args.slice(0, 2).join(' ')}`)
      return real(...args)
    })
  }
  syncBuiltinESMExports()
  try {
    await act()
  } catch (error) {
    return error
  } finally {
    vi.restoreAllMocks()
    syncBuiltinESMExports()
  }
}

/** A process that has died is one whose every later write fails. Gives whether it got as far as `when`. */
export async function fail(when, act, { dies }) {
  let reached = false
  const error = await watching((...write) => {
    if (!(reached && dies) && (reached || !when(...write))) return
    reached = true
    throw new Error('fault')
  }, act)
  return { reached, error }
}
