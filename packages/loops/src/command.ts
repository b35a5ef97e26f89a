import { WorkflowError } from '@rondo/workflow'
import { parsePlan, type Plan } from './plan.ts'

export const HINT = '[<command> | --protect <glob> | --judge | --no-judge | --timeout <seconds> | --clear]'

/**
 * Gives the plan after `/check <input>`.
 * @param configured what `--clear` goes back to.
 * @throws WorkflowError `INVALID_ARGUMENT`
 */
export function amend(plan: Plan, input: string, configured: Plan): Plan {
  const line = input.trim()
  if (!line) return plan
  const [, flag, value = ''] = /^(-\S*)\s*(.*)$/s.exec(line) ?? []
  if (!flag) return parsePlan({ ...plan, checks: [...new Set([...plan.checks, line])] })
  if (flag === '--protect' && value) {
    // No shell is here to take off the quotes that people put around a glob.
    return parsePlan({ ...plan, protect: [...plan.protect, value.replace(/^(['"])(.*)\1$/, '$2')] })
  }
  if (flag === '--timeout' && Number(value) > 0) {
    return parsePlan({ ...plan, checkTimeoutMs: Math.ceil(Number(value) * 1000) })
  }
  if (flag === '--judge' && !value) return { ...plan, judge: true }
  if (flag === '--no-judge' && !value) return { ...plan, judge: false }
  if (flag === '--clear' && !value) return configured
  throw new WorkflowError(`Usage: /check ${HINT}`, 'INVALID_ARGUMENT')
}

export function showPlan({ checks, protect, judge, checkTimeoutMs }: Plan): string {
  return [
    'For goals and Ralph loops that start from now on:',
    ...(checks.length > 0 ? checks.map(command => `Check: ${command}`) : ['Checks: none']),
    `Protected: ${protect.join(' ') || 'nothing'}`,
    `Judge: ${judge === 'auto' ? 'where the checks prove too little' : judge ? 'yes' : 'no'}`,
    `Timeout: ${checkTimeoutMs / 1000} s for each check`,
  ].join('\n')
}
