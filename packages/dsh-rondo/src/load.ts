// By their paths, because this package's manifest is published and may name nothing of the workspace.
import { NAMES } from '../../dsh-host/src/names.ts'
import { describeLack, describeUntested, dshVersion, missingNames, TESTED_DSH } from '../../dsh-host/src/needs.ts'

const version = dshVersion()
const lacking = missingNames(NAMES).join('; ')
let refusal: Error | undefined

/** dsh prints what a row throws too, but only after pages of nested stacks. */
export function refuse(reason: string): Error {
  const message = `${reason} To take Rondo out, run \`dsh plugin --profile NAME remove dsh-rondo\`.`
  if (!refusal) console.error(message)
  return (refusal ??= new Error(message))
}

/** Says so if a dsh that has passed every check is not the tested one. */
export function noteVersion(): void {
  if (version && version !== TESTED_DSH && !refusal) console.error(describeUntested(version))
}

/** Imports one of the bundle's plugins, unless the dsh around it lacks what they need. */
export async function load(importPlugin: () => Promise<{ default?: unknown }>): Promise<unknown> {
  // pnpm links a folder where it lies, out of reach of dsh's packages.
  if (!version) throw refuse("dsh-rondo cannot find dsh's packages. Add it with `rondo install`, not as a folder.")
  if (lacking) throw refuse(describeLack(lacking))
  const plugin = await importPlugin().catch((error: unknown) => {
    // This is how Node reports an export that is not there.
    throw error instanceof SyntaxError ? refuse(describeLack(`an export (${error.message})`)) : error
  })
  return plugin.default ?? plugin
}
