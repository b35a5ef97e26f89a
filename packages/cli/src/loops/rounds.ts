import { count } from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'
import { z } from 'zod'
import { badInput } from '../exit.ts'

/** For a goal that began with no cap of its own. */
const MORE_ROUNDS = 64

const Capped = z.object({ maxRounds: z.int() })
const Ending = z.object({ status: z.string(), code: z.string().optional(), roundsStarted: z.int() })

/** The rounds that a loop had run when it stopped at its cap. Undefined for any other run or ending. */
export function roundsAtCap({ header, end }: RunDetails): number | undefined {
  const ending = header.kind === 'workflow' ? undefined : Ending.safeParse(end?.value).data
  return ending?.status === 'budget-limited' || ending?.code === 'round-limit' ? ending.roundsStarted : undefined
}

/**
 * The cap that a loop goes on under: the one asked for, else its own or, if that is used up, as many again as at first.
 * @throws WorkflowError if the one asked for leaves no round.
 */
export function nextCap({ header }: RunDetails, rounds: { done: number; cap: number; asked?: number }): number {
  const { done, cap, asked } = rounds
  if (asked !== undefined && asked <= done) {
    throw badInput(`--max-rounds counts the ${count(done, 'round')} already run, so it must be more than ${done}.`)
  }
  return asked ?? (done < cap ? cap : done + (Capped.safeParse(header.args).data?.maxRounds ?? MORE_ROUNDS))
}
