import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** A path in the root package, which is further up from the sources than from the bundle. */
export function productPath(...segments: string[]): string {
  let root = import.meta.dirname
  while (!existsSync(join(root, 'presets')) && dirname(root) !== root) root = dirname(root)
  return join(root, ...segments)
}
