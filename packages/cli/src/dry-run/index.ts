import { describeThrown, type DryCall, type Json, oneLine, runStatus } from '@rondo/workflow'
import type { ScriptFile } from '@rondo/workflow-library'
import type { Status } from '../exit.ts'
import { withHost } from '@rondo/host/host'
import { withStandInKeys } from '@rondo/host/models'
import { type HostFlags, planHost } from '@rondo/host/plan'
import { Interrupt } from '../interrupt.ts'
import { type HoldFlags, spendingTerms } from '../runs/start.ts'
import { note, print, printJson } from '../terminal.ts'
import { CAVEAT, countModels, describeRehearsal, type Rehearsal } from './report.ts'
import { standIn } from './stand-ins.ts'

/** `rondo run --dry-run`. It boots the host of a real run, so that it meets the same limits, tools and agent types. */
export async function dryRun(
  { notices, ...script }: ScriptFile,
  args: Json | undefined,
  flags: HostFlags & HoldFlags,
): Promise<Status> {
  const env = withStandInKeys(flags, process.env)
  const plan = await planHost({ ...flags, scriptOnly: true }, env)
  for (const row of plan.rows)
    if (row.name === '@rondo/sandbox') row.config = { ...(row.config as object | undefined), warm: false }
  return withHost({ ...plan, dry: true }, Interrupt.fromSignals().signal, async host => {
    const { ctx, agent, model, signal } = host
    const rehearsal: Rehearsal = { phases: [], calls: [], notices: [...notices] }
    const reach = (phase?: string) => phase && !rehearsal.phases.includes(phase) && rehearsal.phases.push(phase)

    function answer(call: DryCall): Json {
      reach(call.phase)
      const place = rehearsal.calls.push(
        call.hook === 'agent' ? { ...call, model: call.model ?? plan.model.model } : call,
      )
      try {
        return standIn(call, place)
      } catch (error) {
        const why = oneLine(describeThrown(error), 300)
        rehearsal.notices.push(`"${call.label}" got null, because no answer was found that fits its schema: ${why}`)
        return null
      }
    }

    ctx.on('workflow/phase', (_run, title) => void reach(title))
    ctx.on('workflow/log', (_run, text, source) =>
      source === 'engine' ? void rehearsal.notices.push(text) : note(text),
    )
    const { budget } = spendingTerms(host, flags)
    const run = ctx.workflowEngine.start({ ...script, args, budget, parent: agent, signal, dryRun: answer })
    const assumed = env !== process.env && flags.model === undefined ? ' (no key is set and no model named)' : ''
    note(`Dry run of ${oneLine(script.meta.name, 80)}, as if on ${model}${assumed}`)
    const result = await run.result
    await run.dispose()

    const status = runStatus(result)
    const { value, error, errorCode, failures, usage } = result
    const facts = { dryRun: true, status, value, error, errorCode, agentsStarted: 0, failures, usage }
    if (flags.json) printJson({ ...facts, ...rehearsal, models: countModels(rehearsal), caveat: CAVEAT })
    else print(`${describeRehearsal(rehearsal, result).join('\n')}\n`)
    return status
  })
}
