import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-system-prompt'
import {
  defineTool,
  type InferArgs,
  type InferValue,
  type ParameterSchemaSpec,
  type ToolExecution,
  type ValueSchemaSpec,
} from '@deepseek-ai/dsh-tools'
import { WorkflowError } from '@rondo/workflow'
import { orchestrator } from './tool-access.ts'

/** Among dsh's guidance on tools, just after that on goals. */
const POLICY_ORDER = 115

/** `parent` is set if another tool made the call, and not the model. */
export type ToolCall = Pick<ToolExecution, 'signal' | 'parent'> & { agent: Agent }

/** A tool that starts runs. A run's children get neither the tool nor its policy. */
export interface RunTool<Parameters extends ParameterSchemaSpec, Output extends ValueSchemaSpec> {
  name: string
  description: string
  /** When a model may call it. This becomes the system prompt section `tool:<name>`. */
  policy: string
  parameters: Parameters
  output: Output
  /** If it throws a `WorkflowError`, the result has the code in `error.info`. */
  execute(args: InferArgs<Parameters>, call: ToolCall): Promise<InferValue<NoInfer<Output>>>
  /** What the model reads of the output. */
  render(output: InferValue<NoInfer<Output>>): string
  /** What a person sees of the call. */
  present(args: InferArgs<Parameters>): { title: string; rawInput?: string }
}

/** Offers the tool for as long as `ctx` lives. `ctx` must inject `tools` and `systemPrompt`. */
export function addRunTool<const Parameters extends ParameterSchemaSpec, const Output extends ValueSchemaSpec>(
  ctx: Context,
  tool: RunTool<Parameters, Output>,
): void {
  const { name, description, parameters, policy } = tool
  const definition = defineTool<Parameters, Output>({
    name,
    description,
    parameters,
    output: { schema: tool.output, render: (_, output) => [{ type: 'text', text: tool.render(output) }] },
    presentCall: args => ({ card: 'generic', ...tool.present(args) }),
    async execute(args, { agent, signal, parent }) {
      if (!agent) throw new Error(`The ${name} tool needs a calling agent, to be the parent of the run's children.`)
      try {
        return await tool.execute(args, { agent, signal, parent })
      } catch (error) {
        // dsh keeps the name and the code only of its own errors.
        if (!(error instanceof WorkflowError)) throw error
        throw Object.assign(new HarnessError(error.message, error.code), { name: error.name })
      }
    },
  })
  ctx.tools.register(orchestrator(definition))
  ctx.systemPrompt.section({
    name: `tool:${name}`,
    order: POLICY_ORDER,
    text: ({ scope }) => (ctx.tools.get(name, scope) ? policy : ''),
  })
}
