// The command's way into the library.
import type { LocalRondo, RondoOptions } from '@rondo/host'
import { StoredRuns } from '@rondo/runs/stored'
import { createEnvironment } from '@rondo/workflow'
import { note } from './terminal.ts'

/** The flags that are options of the library under the same name. */
const OPTIONS = [
  ...(['model', 'baseUrl', 'contextWindow', 'agent', 'preset', 'concurrency', 'yes'] as const),
  ...(['budget', 'deadline', 'fallback', 'price', 'onEnd'] as const),
  ...(['allowRead', 'allowWrite', 'allowHost', 'setup'] as const),
  ...(['temporal', 'remote', 'queue', 'temporalAddress', 'temporalWait'] as const),
]

/** The flags of every command that boots a host. */
export interface HostFlags extends Pick<RondoOptions, (typeof OPTIONS)[number]> {
  env?: string[]
  json?: boolean
}

/** The runs under this process's `RONDO_HOME`, for a command that starts none. */
export const openRuns = (): StoredRuns => new StoredRuns(createEnvironment())

export const showNotice = (text: string, level: 'info' | 'warning'): void =>
  note(level === 'warning' ? `  ! ${text}` : text)

/** Lends `use` a Rondo that is set up as the flags say, and closes it. */
export async function withRondo<T>(
  flags: HostFlags,
  more: RondoOptions,
  use: (rondo: LocalRondo) => Promise<T>,
): Promise<T> {
  const { createRondo } = await import('@rondo/host')
  const rondo = await createRondo({
    ...Object.fromEntries(OPTIONS.map(name => [name, flags[name]])),
    passEnv: flags.env,
    onNotice: showNotice,
    ...more,
  })
  try {
    return await use(rondo)
  } finally {
    await rondo.close()
  }
}
