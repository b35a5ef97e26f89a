import { hash } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { release } from 'node:os'
import { join } from 'node:path'
import { WorkflowError } from '@rondo/workflow'
import { WITHOUT_SANDBOX } from './choose.ts'
import { type Proof, prove } from './proof.ts'
import type { Sandbox } from './sandbox.ts'

/** How to get a row that does not hold, and how to go without it. */
export function remedyFor({ row }: Proof): string {
  const get =
    process.platform === 'linux'
      ? 'Install bubblewrap 0.11 or later, and bash.'
      : 'Run Rondo in a Linux machine or container.'
  return `${get} ${row === 'network' ? "To go without this limit, pass --allow-host '*'." : WITHOUT_SANDBOX}`
}

/**
 * For a backend that Rondo's own tests cannot run: proves it here, once for each version of the system and of Node.
 * @throws WorkflowError `SANDBOX_UNAVAILABLE`, naming each row that does not hold and that the user has not waived.
 */
export async function assure({ backend, layout }: Sandbox): Promise<void> {
  if (!backend.untested) return
  const { env, grants, records } = layout.setup
  const machine = [backend.name, release(), process.execPath, import.meta.url].join()
  const stamp = join(records, `proved-${hash('sha256', machine).slice(0, 12)}`)
  if (existsSync(stamp)) return
  const broken = (await prove(env)).proofs.filter(({ holds }) => !holds)
  if (broken.length === 0) writeFileSync(stamp, '', { mode: 0o600 })
  const needed = broken.filter(({ row }) => row !== 'network' || !grants.hosts.includes('*'))
  if (needed.length === 0) return
  const lines = needed.map(proof => `- ${proof.row}: ${proof.detail}. ${remedyFor(proof)}`)
  throw new WorkflowError(['The sandbox does not hold on this machine.', ...lines].join('\n'), 'SANDBOX_UNAVAILABLE')
}
