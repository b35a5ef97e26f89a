import { WorkflowError } from '@rondo/workflow'

/** Before the objective or after it. */
const CAP = /^--max-rounds[=\s]+([1-9]\d*)(?:\s|$)|\s--max-rounds[=\s]+([1-9]\d*)$/
/** Any flag at the start, and anywhere else those of `rondo ralph` and `rondo goal`. */
const FLAG =
  /^--\w[\w-]*|(?<=\s)--(?:max-rounds|check|check-timeout|protect|judge|no-judge|stall-rounds|budget|deadline|file)(?=[=\s]|$)/
const QUOTED = /`[^`]*`|"[^"]*"/g

/**
 * Reads what follows `/ralph` or `/goal`. No flag becomes part of the objective unseen.
 * @throws WorkflowError `INVALID_ARGUMENT` for a flag that it cannot honour.
 */
export function readSlashFlags(command: string, input: string): { text: string; maxRounds?: number } {
  const [, before, cap = before] = CAP.exec(input.trim()) ?? []
  const text = input.trim().replace(CAP, '').trim()
  const flag = FLAG.exec(text.replace(QUOTED, '_'))?.[0]
  if (!flag) return { text, maxRounds: cap ? Number(cap) : undefined }
  throw new WorkflowError(
    `Usage: /${command} [--max-rounds <n>] <objective>\nNothing was started, because ${flag} cannot be used like ` +
      'that here. Set checks first, with /check. If it is part of the objective, put it in `backticks`.',
    'INVALID_ARGUMENT',
  )
}
