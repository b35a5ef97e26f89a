import type { GoalView } from '@deepseek-ai/dsh-goal'
import type { JobSnapshot } from '@deepseek-ai/dsh-jobs'
import { ASK_FOR_DEAD_ENDS } from '@rondo/loops/history'

const INSTRUCTIONS = `The host has started this round by itself, and nobody may be there to answer a question. Go on \
with the objective. Where your memory of earlier rounds differs from the files, from tool results or from the stored \
state of this session, they are right and it is wrong, so look before you build on it.

If work remains when you stop, end your turn with a sentence on what you did and leave the goal active: another round \
will follow. It waits for every background job and agent of yours, so stop any that will not end by itself. Mark the \
goal complete, with get_goal and then update_goal, only when you have evidence that the whole objective is met. \
${ASK_FOR_DEAD_ENDS} on a line of your last message.`

/** Empty if there are no such jobs. */
export function explainOverdue(jobs: JobSnapshot[]): string {
  if (jobs.length === 0) return ''
  return `This round has waited long for these jobs, and they are still running:
${jobs.map(({ id, label }) => `- ${id}: ${label}`).join('\n')}
Look at each with job_output. Before you end your turn, stop with job_kill any that is stuck or will not end by itself.`
}

/** @param plan the objective as its file now has it, if it came from one. */
export const explainObjective = ({ objective }: GoalView, plan: string | undefined): string =>
  `Objective: ${JSON.stringify(plan ?? objective)}`

/** @param notes on the checks and jobs; empty ones are left out. */
export function roundPrompt(objective: string, round: string, notes: string[]): string {
  const head = `${objective}\nRound: ${round}`
  const body = [`${head}\n${INSTRUCTIONS}`, ...notes].filter(Boolean).join('\n\n')
  // Neither the objective nor a check's output may close the element.
  return `<goal_round>\n${body.replaceAll('</goal_round', '<\\/goal_round')}\n</goal_round>`
}
