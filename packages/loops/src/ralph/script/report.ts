// The one definition of a round's report. The script includes it, so it imports nothing.

/** What one round hands to the next. */
export interface Report {
  status: 'continue' | 'complete' | 'blocked'
  summary: string
  evidence: string[]
  nextSteps: string[]
  blocker: string
}

const list = (description: string) => ({ type: 'array', items: { type: 'string' }, description })

export const REPORT_SCHEMA = {
  type: 'object',
  properties: {
    status: { type: 'string', enum: ['continue', 'complete', 'blocked'] },
    summary: { type: 'string', description: 'What this round did, and where the work stands.' },
    evidence: list('What you ran or read, and what it showed. Needed for complete.'),
    nextSteps: list('What the next round should do. Needed for continue, empty for complete.'),
    blocker: { type: 'string', description: 'What only a person can resolve. Empty unless blocked.' },
  },
  required: ['status', 'summary', 'evidence', 'nextSteps', 'blocker'],
  additionalProperties: false,
}

/** Gives the report without the whitespace around its texts, or says what is wrong with it. Nothing else is cut. */
export function readReport(value: unknown, maxChars: number): Report | string {
  const { status, summary, evidence, nextSteps, blocker, ...extra } = (value ?? {}) as Record<string, unknown>
  if (status !== 'continue' && status !== 'complete' && status !== 'blocked') return 'status is not one of the three'
  if (!isText(summary) || !isText(blocker)) return 'summary and blocker must be strings'
  if (!isTexts(evidence) || !isTexts(nextSteps)) return 'evidence and nextSteps must be lists of strings'
  if (Object.keys(extra).length > 0) return `a report has no ${Object.keys(extra).join(' or ')}`

  const trim = (text: string) => text.trim()
  const report: Report = {
    status,
    summary: trim(summary),
    evidence: evidence.map(trim),
    nextSteps: nextSteps.map(trim),
    blocker: trim(blocker),
  }
  return violations(report, maxChars).join('; ') || report
}

function violations(report: Report, maxChars: number): string[] {
  const { status, summary, evidence, nextSteps, blocker } = report
  const { length } = JSON.stringify(report)
  return [
    !summary && 'summary must not be empty',
    [...evidence, ...nextSteps].includes('') && 'no item of evidence or nextSteps may be empty',
    status === 'continue' && nextSteps.length === 0 && 'continue needs at least one of nextSteps',
    status === 'complete' && evidence.length === 0 && 'complete needs evidence',
    status === 'complete' && nextSteps.length > 0 && 'complete allows no nextSteps; if work remains, use continue',
    status === 'blocked' && !blocker && 'blocked needs a blocker that says what is in the way',
    status !== 'blocked' && blocker !== '' && `${status} needs blocker to be the empty string`,
    length > maxChars && `the report has ${length} characters as JSON and may have ${maxChars}; put details in a file`,
  ].filter(isText)
}

const isText = (value: unknown): value is string => typeof value === 'string'
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText)
