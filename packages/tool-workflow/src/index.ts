import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { askInSession, askToSpend } from '@rondo/dsh-host/questions'
import { startRunJob } from '@rondo/dsh-host/run-jobs'
import { recordRun } from '@rondo/dsh-host/run-records'
import { offerShortcuts } from '@rondo/dsh-host/slash-commands'
import { addRunTool } from '@rondo/dsh-host/tools'
import type { Run } from '@rondo/runs/run'
import { runsOf } from '@rondo/runs/service'
import { describeThrown, WorkflowError } from '@rondo/workflow'
import { liftHeader } from '@rondo/workflow-library'
import { collect } from './collect.ts'
import { DESCRIPTION, policy } from './guide.ts'
import { renderOutput, renderProgress } from './render.ts'
import { prepareResume } from './resume.ts'
import { savedShortcuts } from './saved.ts'
import { OUTPUT, type Output, PARAMETERS } from './shapes.ts'

export const name = 'tool-workflow'
export const inject = ['tools', 'systemPrompt', 'workflowEngine']

export interface Config {
  toolName: string
  maxResultChars: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  toolName: Schema.string()
    .pattern(/^[\w-]{1,64}$/)
    .default('workflow')
    .description('The name that the model calls.'),
  maxResultChars: Schema.natural()
    .min(1)
    .default(50_000)
    .description('How much of the returned JSON the model is shown. A longer value is saved to a file.'),
})

const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')

/** Gives the model a tool that runs a script through `ctx.runs`, and the policy for using it. */
export function apply(ctx: Context, { toolName, maxResultChars }: Config): void {
  const runs = runsOf(ctx)

  addRunTool(ctx, {
    name: toolName,
    description: DESCRIPTION,
    policy: policy(toolName),
    parameters: PARAMETERS,
    output: OUTPUT,
    // A model may pass any further argument, so only these are passed on. None of them sets a budget.
    async execute(
      { meta, script, name, scriptPath, args, resume, retryFailed, recheck, keep, run_in_background },
      call,
    ) {
      const { agent } = call
      const [needsRun] = Object.entries({ retryFailed, recheck, keep }).find(([, given]) => given) ?? []
      if (needsRun && !resume) throw invalid(`${needsRun} needs resume, with the id of a run.`)
      const past = resume ? runs.ofSession(agent.id, resume).summary : undefined
      const label = name || scriptPath || (meta ?? past ?? liftHeader(script ?? '').meta)?.name
      if (label === undefined) {
        throw invalid('A new run needs both meta and script, or a script with a header, or name, or scriptPath.')
      }

      const source = { meta, name, scriptPath, args }
      const changes = { ...source, script: script || undefined, retryFailed, recheck, keep }
      const resumed =
        past && (await prepareResume(runs, past.runId, changes, { ctx, parent: agent, signal: call.signal }))

      function start(signal?: AbortSignal): Run {
        const caller = { ctx, parent: agent, signal, confirm: askToSpend(agent), ask: askInSession(agent) }
        const run = resumed ? resumed(caller) : runs.start({ kind: 'workflow', ...source, script }, caller)
        recordRun(call, run)
        return run
      }

      const holding = { runs, maxResultChars, sandbox: ctx.get('workflowSandbox') }
      if (!run_in_background) return collect(start(call.signal), holding)
      return startRunJob(agent, label, () => {
        const run = start()
        let message = ''
        const ending = collect(run, holding, text => (message = text))
        const text = ending.then(output => renderOutput(output, maxResultChars), describeThrown)
        return { run, text, progress: () => renderProgress(run, message) }
      })
    },
    render: output => renderOutput(output as Output, maxResultChars),
    present: ({ meta, script, name, scriptPath, resume }) => ({
      title: `Workflow: ${meta?.name ?? name ?? scriptPath ?? (resume ? `resume ${resume}` : 'script')}`,
      rawInput: script,
    }),
  })
  offerShortcuts(ctx, toolName, agent => {
    const saved = ctx.get('workflowLibrary')?.list(agent)
    return saved && savedShortcuts(toolName, saved)
  })
}
