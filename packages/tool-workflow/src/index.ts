import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolExecution } from '@deepseek-ai/dsh-tools'
import Schema from '@deepseek-ai/schemastery'
import { addToolPolicy, askToSpend, offerShortcuts, orchestrator, recordRun, startRunJob } from '@rondo/dsh-host'
import type { WorkflowRun } from '@rondo/workflow'
import { asJob } from './background.ts'
import { collect, followNotices } from './collect.ts'
import { DESCRIPTION, policy } from './guide.ts'
import { renderOutput } from './render.ts'
import { readRequest } from './request.ts'
import { savedShortcuts } from './saved.ts'
import { type Arguments, OUTPUT, type Output, PARAMETERS } from './shapes.ts'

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

/** Gives the model a tool that runs a script on `ctx.workflowEngine`, and the policy for using it. */
export function apply(ctx: Context, { toolName, maxResultChars }: Config): void {
  async function execute(given: Arguments, call: ToolExecution): Promise<Output> {
    const { agent: parent } = call
    if (!parent) throw new Error(`The ${toolName} tool needs a calling agent, to be the parent of the run's children.`)
    const journal = ctx.get('workflowJournal')
    const recall = (runId: string) => journal?.recall(parent.id, runId)
    const notices: string[] = []
    const notice = (text: string) => void notices.push(text)
    const library = ctx.get('workflowLibrary')?.forRun(parent, notice)
    const sources = { recall: journal && recall, library, notice }
    const request = { ...readRequest(given, sources), parent, confirm: askToSpend(parent) }
    const holding = { recall, maxResultChars, notices, sandbox: ctx.get('workflowSandbox') }

    function start(signal?: AbortSignal): WorkflowRun {
      const run = ctx.workflowEngine.start({ ...request, signal })
      recordRun(call, run)
      followNotices(request.parent.ctx, run, notice)
      return run
    }

    if (!given.run_in_background) return collect(start(call.signal), holding)
    const { name } = request.meta
    return { name, ...startRunJob(parent, name, () => asJob(parent.ctx, start(), holding)) }
  }

  const tool = defineTool({
    name: toolName,
    description: DESCRIPTION,
    parameters: PARAMETERS,
    output: { schema: OUTPUT, render: (_, output) => [{ type: 'text', text: renderOutput(output, maxResultChars) }] },
    execute,
    presentCall: ({ meta, script, name, scriptPath, resume }) => ({
      card: 'generic',
      title: `Workflow: ${meta?.name ?? name ?? scriptPath ?? (resume ? `resume ${resume}` : 'script')}`,
      rawInput: script,
    }),
  })
  ctx.tools.register(orchestrator(tool))
  addToolPolicy(ctx, toolName, policy(toolName))
  offerShortcuts(ctx, toolName, agent => {
    const saved = ctx.get('workflowLibrary')?.list(agent)
    return saved && savedShortcuts(toolName, saved)
  })
}
