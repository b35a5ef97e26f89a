import type { Transcripts } from '@rondo/dsh-host/transcript'
import { secretsOf } from '@rondo/runs/journal/secrets'
import { RunStore } from '@rondo/runs/journal/store'

/** Where the viewer reads. */
export interface Sources {
  store: RunStore
  transcripts: Pick<Transcripts, 'read'>
  /** JSON without the secrets in this process's environment. Transcripts and diffs are stored with theirs. */
  serialize: (value: unknown) => string
}

export interface SourceOptions {
  /** By default the runs under `RONDO_HOME`. */
  store?: RunStore
  /** Folders of dsh sessions. By default those under `RONDO_HOME` and `DSH_HOME`. */
  sessions?: string[]
}

export function openSources({ store = new RunStore(), sessions }: SourceOptions): Sources {
  const { hide } = secretsOf(process.env)
  let transcripts: Promise<Transcripts> | undefined
  // dsh takes longer to load than all the rest.
  const load = async () => new (await import('@rondo/dsh-host/transcript')).Transcripts(sessions)
  return {
    store,
    transcripts: { read: async id => (await (transcripts ??= load())).read(id) },
    serialize: value => hide(JSON.stringify(value)),
  }
}
