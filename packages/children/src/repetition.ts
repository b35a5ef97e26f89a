// Tells when an agent is going round in a circle: the same few steps, with the same results, again and again.
import { hash } from 'node:crypto'
import type { ToolExchange } from '@rondo/dsh-host/steps'
import { oneLine } from '@rondo/workflow'

/** The code of a child that was ended for it. */
export const REPEATING = 'REPEATING'

const LONGEST_CYCLE = 8
/** By how many times a cycle has come round. One that waits on purpose may be polling something slow. */
const LIMITS = { working: { warn: 8, end: 24 }, waiting: { warn: 60, end: 180 } }
/** A command that sleeps, or a tool that looks at a background job. */
const WAITS = /(\b|\\n)sleep [\d.$]|^\w*(job_|output|wait|stdin)\w* /i
const INPUT_CHARS = 120
/** A test run that is repeated differs only in these. */
const TIMES = /\d+:\d\d:\d\d(\.\d+)?|(?<![\d.])[\d.]+ ?(ms|s|secs?|seconds)\b|duration_ms:? [\d.]+/g
/** A model words this anew for the same command. */
const DESCRIPTION = /"description"\s*:\s*"(\\.|[^\\"])*"/

/** A tool's output without its clock times and durations. */
export const withoutTimes = (output: string): string => output.replace(TIMES, '')

/** `text` is for the agent, and `reason` for people. */
export type Repetition = { kind: 'warn'; text: string; reason: string } | { kind: 'end'; reason: string }

interface Step {
  digest: string
  waits: boolean
  /** Its first call, for messages. */
  shown: string
}

/** Follows the steps of one agent. It does no I/O. */
export class Repetitions {
  /** The latest first. */
  #steps: Step[] = []
  /** At `n`, how many steps in a row have been the same as the one `n + 1` before them. */
  #matches: number[] = []

  /** A step with no call, such as an answer, breaks any cycle. */
  hear(calls: readonly ToolExchange[]): Repetition | undefined {
    const step = stepOf(calls)
    this.#matches = this.#steps.map(({ digest }, n) => (digest === step?.digest ? (this.#matches[n] ?? 0) + 1 : 0))
    this.#steps = step ? [step, ...this.#steps].slice(0, LONGEST_CYCLE) : []

    // A cycle comes round more often than its multiples do, so it is the first to reach a limit.
    for (const [n, matches] of this.#matches.entries()) {
      const cycle = this.#steps.slice(0, n + 1)
      const times = matches / cycle.length + 1
      const { warn, end } = cycle.some(({ waits }) => waits) ? LIMITS.waiting : LIMITS.working
      if (times < warn) continue
      if (times % warn !== 0) return undefined
      const what = cycle.length === 1 ? 'the same call' : `the same ${cycle.length} steps`
      const did = `made ${what} ${times} times in a row, with the same results`
      const reason = `it ${did}: ${cycle.at(-1)?.shown ?? ''}`
      return times >= end ? { kind: 'end', reason } : { kind: 'warn', text: warning(did), reason }
    }
  }
}

const warning = (did: string) =>
  `[You have ${did}. Doing so again will show nothing new, and if you keep on you will be stopped. Try another way, ` +
  'or finish and say what stands in the way. If you are waiting for something, or mean to repeat a command, do that ' +
  'in one command with a loop.]'

function stepOf(calls: readonly ToolExchange[]): Step | undefined {
  const asked = calls.map(({ tool, input }) => `${tool} ${input.replace(DESCRIPTION, '')}`)
  const [first] = calls
  if (!first) return undefined
  return {
    digest: hash('sha1', JSON.stringify([asked, calls.map(({ output }) => withoutTimes(output))]), 'base64'),
    waits: asked.some(call => WAITS.test(call)),
    shown: oneLine(`${first.tool} ${first.input}`, INPUT_CHARS),
  }
}
