import type { Fault } from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import { nameOfHook } from './call-arguments.ts'
import type { Purse } from './purse.ts'
import { Slots } from './slots.ts'

type Hook = CallMessage['hook']

/** For `workflow()` and `setTimeout()`, which cost nothing but would let a loop go on for ever. */
const MAX_FREE_CALLS = 10_000

export interface CallLimits {
  concurrency: number
  maxTotalAgents: number
  maxTotalCommands: number
}

/** For each hook: the slots that its calls wait for, the most that a run may make, and how many it has made. */
export type Lanes = Record<Hook, { slots: Slots; cap: number; count: number }>

export function createLanes({ concurrency, maxTotalAgents, maxTotalCommands }: CallLimits, purse: Purse): Lanes {
  const commands = { slots: new Slots(concurrency), cap: maxTotalCommands, count: 0 }
  return {
    agent: { slots: new Slots(concurrency, running => purse.admits(running)), cap: maxTotalAgents, count: 0 },
    exec: commands,
    merge: commands,
    workflow: { slots: new Slots(Infinity), cap: MAX_FREE_CALLS, count: 0 },
    timer: { slots: new Slots(Infinity), cap: MAX_FREE_CALLS, count: 0 },
    host: { slots: new Slots(concurrency), cap: Infinity, count: 0 },
  }
}

/** Why a call is refused when its lane is at its cap. */
export function pastCap(hook: Hook, cap: number): Fault {
  if (hook === 'workflow' || hook === 'timer') {
    return { code: 'LIMIT_EXCEEDED', message: `A run may call ${nameOfHook(hook)} at most ${cap} times.` }
  }
  const key = hook === 'agent' ? 'maxTotalAgents' : 'maxTotalCommands'
  const message = `This run may call ${nameOfHook(hook)} at most ${cap} times. Do less in one run, or raise ${key}.`
  return { code: hook === 'agent' ? 'AGENT_CAP' : 'EXEC_CAP', message }
}
