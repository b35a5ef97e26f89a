import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Host, RondoOptions } from '@rondo/host'
import { type HostFlags, withRondo } from '../rondo.ts'

const TIMEOUT_MS = 60_000

/** Lends `use` a host with a scratch home. It works in `cwd`, by default a scratch folder too. */
export async function onTrialHost<T>(
  flags: HostFlags,
  options: RondoOptions,
  use: (host: Host) => Promise<T>,
  cwd?: string,
): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), 'rondo-doctor-'))
  try {
    const trial = { cwd: cwd ?? mkdtempSync(join(scratch, 'project-')), home: join(scratch, 'home') }
    // What there is to say of the config files has been said.
    const quiet = { ...options, signal: AbortSignal.timeout(TIMEOUT_MS), onNotice: undefined }
    return await withRondo(flags, quiet, async rondo => use(await rondo.host({ trial })))
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}
