import type { RunRequest } from '@rondo/runs/kind'
import { describeThrown, type DryCall, type Json, oneLine } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { type HostFlags, withRondo } from '../rondo.ts'
import { note, print, printJson } from '../terminal.ts'
import { CAVEAT, countModels, describeRehearsal, type Rehearsal } from './report.ts'
import { standIn } from './stand-ins.ts'

/** `rondo run --dry-run`. It boots the host of a real run, so that it meets the same limits, tools and agent types. */
export function dryRun(request: RunRequest, flags: HostFlags): Promise<Status> {
  const rehearsal: Rehearsal = { phases: [], calls: [], notices: [] }
  const reach = (phase?: string) => phase && !rehearsal.phases.includes(phase) && rehearsal.phases.push(phase)

  function answer(call: DryCall): Json {
    reach(call.phase)
    try {
      return standIn(call, rehearsal.calls.push(call))
    } catch (error) {
      const why = oneLine(describeThrown(error), 300)
      rehearsal.notices.push(`"${call.label}" got null, because no answer was found that fits its schema: ${why}`)
      return null
    }
  }

  return withRondo(flags, { signal: Interrupt.fromSignals().signal }, async rondo => {
    const run = await rondo.start({ ...request, dryRun: answer })
    note(`Dry run of ${oneLine(run.meta.name, 80)}, as if on ${run.model}`)
    for await (const event of run.events) {
      if (event.type === 'phase') reach(event.text)
      else if (event.type === 'notice') rehearsal.notices.push(event.text)
      else if (event.type === 'log') note(event.text)
    }
    const result = await run.result
    const { status, value, error, errorCode, failures, usage } = result
    const facts = { dryRun: true, status, value, error, errorCode, agentsStarted: 0, failures, usage }
    if (flags.json) printJson({ ...facts, ...rehearsal, models: countModels(rehearsal), caveat: CAVEAT })
    else print(`${describeRehearsal(rehearsal, result).join('\n')}\n`)
    return status
  })
}
