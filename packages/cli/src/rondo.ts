import { StoredRuns } from '@rondo/runs/stored'
import { createEnvironment } from '@rondo/workflow'

/** The runs under this process's `RONDO_HOME`, for a command that starts none. */
export const openRuns = (): StoredRuns => new StoredRuns(createEnvironment())
