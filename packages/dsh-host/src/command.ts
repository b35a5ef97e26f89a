import { randomUUID } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { CallId } from '@deepseek-ai/dsh-llm'
import type { ToolExecutionToken } from '@deepseek-ai/dsh-tools'
import { oneLine, WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import { withVariables } from './own-folder.ts'

const SHELL_TOOL = 'bash'
/** Tells the calls of {@link runCommand} from a model's. */
export const HOST_CALL_PREFIX = 'exec-'
/**
 * Marks a call as made by a program and not by a model. Before a model's call dsh saves the agent's session, which a
 * command adds nothing to, and which it cannot find for an agent that `inFolder` has placed.
 */
const HOST = Symbol('rondo') as ToolExecutionToken

const Stream = z.object({ text: z.string(), truncated: z.boolean(), spillPath: z.string().optional() })
const ShellResult = z.object({
  exitCode: z.number().nullable(),
  timedOut: z.boolean(),
  timeoutMs: z.number(),
  stdout: Stream,
  stderr: Stream,
  sandbox: z.object({ denied: z.boolean(), runnerFailed: z.boolean().optional() }).optional(),
})

export interface CommandOptions {
  signal: AbortSignal
  /** Relative to the agent's folder, which is the default. */
  cwd?: string
  /** The host has a default. `MAX_TIMER_MS` asks for no limit, which dsh's own shell silently lowers to its ceiling. */
  timeoutMs?: number
}

export interface CommandResult {
  /** Null if a signal ended the command, as after a timeout. */
  exitCode: number | null
  stdout: string
  stderr: string
  timedOut: boolean
  /** The timeout that the host applied. */
  timeoutMs: number
  /** Whether the command failed with the words that the sandbox's refusals have. */
  denied: boolean
}

/**
 * Runs a command through the agent's own shell tool, so that its sandbox and guards apply, and gives its whole output.
 * It adds nothing to the agent's session.
 * @throws WorkflowError `UNSUPPORTED_OPTION` if the agent has no shell tool; `EXEC_FAILED` if the command was refused
 * or cancelled, or printed more than the host keeps.
 */
export async function runCommand(agent: Agent, command: string, options: CommandOptions): Promise<CommandResult> {
  const { signal, cwd, timeoutMs } = options
  const tools = (agent as Partial<Agent>).ctx?.get('tools')
  if (!tools?.get(SHELL_TOOL, agent)) {
    throw new WorkflowError(
      `Running a command needs the ${SHELL_TOOL} tool, which this agent lacks.`,
      'UNSUPPORTED_OPTION',
    )
  }
  const failure = (why: string) => new WorkflowError(`The command \`${oneLine(command, 80)}\` ${why}`, 'EXEC_FAILED')
  const result = await tools.execute({
    callId: CallId(HOST_CALL_PREFIX + randomUUID()),
    name: SHELL_TOOL,
    arguments: {
      command: withVariables(agent, command),
      description: 'Run a command',
      ...(cwd && { workdir: cwd }),
      ...(timeoutMs && { timeoutMs }),
    },
    agent,
    parent: HOST,
    signal,
  })
  if (result.isError) throw failure(`was not run: ${explainRefusal(result.error.message)}`)
  const parsed = ShellResult.safeParse(result.value)
  if (!parsed.success) throw failure(`went to a ${SHELL_TOOL} tool that does not report exit codes and streams.`)
  const { sandbox, ...ran } = parsed.data
  if (sandbox?.runnerFailed) throw failure(`was not run, because the sandbox did not start: ${ran.stderr.text}`)

  async function whole({ text, truncated, spillPath }: z.infer<typeof Stream>): Promise<string> {
    if (!truncated) return text
    if (!spillPath) throw failure('printed more than the host keeps. Redirect its output to a file.')
    return readFile(spillPath, 'utf8').finally(() => rm(spillPath, { force: true }))
  }
  const [stdout, stderr] = await Promise.all([whole(ran.stdout), whole(ran.stderr)])
  return { ...ran, stdout, stderr, denied: sandbox?.denied ?? false }
}

function explainRefusal(message: string): string {
  return /approval/i.test(message) ? `it needs an approval that was not or cannot be given here (${message})` : message
}
