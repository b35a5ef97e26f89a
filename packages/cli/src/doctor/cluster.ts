import { WorkflowError } from '@rondo/workflow'
import { findCluster, type TemporalFlags } from '@rondo/host/temporal'
import type { Finding } from './finding.ts'

/** Makes the checks that a run with these flags would begin with. Nothing is pushed. */
export async function checkTemporal(flags: TemporalFlags): Promise<Finding> {
  try {
    const { queue, address, remote } = (await findCluster({ ...flags, temporal: true }, process.cwd())) ?? {}
    return {
      status: 'ok',
      detail: `a worker answers on "${queue ?? ''}" at ${address ?? ''}, and ${remote ?? ''} can be read`,
    }
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error
    return { status: 'failed', detail: 'a run could not reach its workers', remedy: error.message }
  }
}
