import type { Context } from '@deepseek-ai/cordis'
import { environmentOf } from '@rondo/workflow'
import { Checkpoints } from '@rondo/workspace'

/** The checkpoints of a run that is at work in `folder`. Keep the instance. */
export function checkpointsOf(ctx: Context, runId: string, folder: string): Checkpoints {
  return new Checkpoints({ folder, runId, environment: environmentOf(ctx) })
}
