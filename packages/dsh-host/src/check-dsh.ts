import type { Context } from '@deepseek-ai/cordis'
import { need, type Needs } from './needs.ts'
import { QUESTIONS_NEEDS } from './questions.ts'
import { RUN_RECORDS_NEEDS } from './run-records.ts'
import { TOOL_ACCESS_NEEDS } from './tool-access.ts'

const NEEDS: Needs = {
  // One port to a line.
  ...QUESTIONS_NEEDS,
  ...RUN_RECORDS_NEEDS,
  ...TOOL_ACCESS_NEEDS,
}

/** Call it once the host's rows are mounted. Throws an error that names all that is missing. */
export function checkDsh(ctx: Context): void {
  const lacking = Object.entries(NEEDS).flatMap(([what, test]) => {
    try {
      return test(ctx) ? [] : what
    } catch {
      return what
    }
  })
  need(lacking.length === 0, lacking.join('; '))
}
