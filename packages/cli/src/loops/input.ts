import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { parsePlan, type Plan, planOf } from '@rondo/loops'
import { readTextFile } from '@rondo/workflow-library'
import { badInput } from '../exit.ts'
import type { HostFlags } from '@rondo/host/plan'
import type { HoldFlags } from '../runs/start.ts'

const MAX_FILE_BYTES = 2 ** 20

/** The flags that `rondo ralph` and `rondo goal` share. */
export interface LoopFlags extends HostFlags, HoldFlags {
  file?: string
  check?: string[]
  protect?: string[]
  judge?: boolean
  /** In seconds. */
  checkTimeout?: number
  stallRounds?: number
  maxRounds?: number
}

/** @throws WorkflowError unless exactly one of the argument and `--file` gives some text. */
export async function readObjective(argument: string | undefined, { file }: LoopFlags): Promise<string> {
  if (argument !== undefined && file !== undefined)
    throw badInput('Give the objective as text or with --file, not both.')
  const text = file === undefined ? argument : (await readTextFile(file, MAX_FILE_BYTES)).replaceAll('\r\n', '\n')
  if (text?.trim()) return text.trim()
  throw badInput(`${file ?? 'The objective'} is empty. Say what must be true at the end, as text or with --file.`)
}

/** The preset's plan, with the flags' checks and globs added to its own. */
export function planFrom({ ctx, agent }: { ctx: Context; agent: Agent }, flags: Partial<LoopFlags>): Plan {
  const preset = planOf(ctx, agent)
  const { check = [], protect = [], judge = preset.judge, stallRounds = preset.stallRounds, checkTimeout } = flags
  return parsePlan({
    checks: [...preset.checks, ...check],
    protect: [...preset.protect, ...protect],
    checkTimeoutMs: checkTimeout === undefined ? preset.checkTimeoutMs : checkTimeout * 1000,
    judge,
    stallRounds,
  })
}
