import type { Context } from '@deepseek-ai/cordis'
import { untraced } from '@rondo/workflow'
import { GOAL_NEEDS } from './goals.ts'
import { LISTENERS_NEEDS } from './listeners.ts'
import { NAMES } from './names.ts'
import { missingNames, need, type Needs } from './needs.ts'
import { STAND_IN_NEEDS } from './read-only.ts'
import { TOOL_ACCESS_NEEDS } from './tool-access.ts'

const NEEDS: Needs = {
  "a way to the service behind Cordis's proxy": ({ events }) => untraced(events) !== events,
  ...GOAL_NEEDS,
  ...LISTENERS_NEEDS,
  ...STAND_IN_NEEDS,
  ...TOOL_ACCESS_NEEDS,
}

/** Modules do not change under a process, however many hosts it has. */
let unnamed: string[] | undefined

/** Call it once the host's rows are mounted. Throws an error that names all that is missing. */
export function checkDsh(ctx: Context): void {
  const failed = Object.entries(NEEDS).flatMap(([what, test]) => {
    try {
      return test(ctx) ? [] : what
    } catch {
      return what
    }
  })
  const lacking = [...failed, ...(unnamed ??= missingNames(NAMES))]
  need(lacking.length === 0, lacking.join('; '))
}
