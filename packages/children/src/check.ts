// A check is a command whose exit code decides whether work counts. Loops, isolated agents and merges all run it here.
import { stripVTControlCharacters } from 'node:util'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type CheckResult, count, describeThrown, oneLine, type SetupRunner } from '@rondo/workflow'
import { type CommandResult, runCommand } from '@rondo/dsh-host/command'
import { describeAgent } from '@rondo/dsh-host/describe-agent'
import { inFolder } from '@rondo/dsh-host/own-folder'

export const DEFAULT_CHECK_TIMEOUT_MS = 600_000
const SETUP_TIMEOUT_MS = 3_600_000
/** Compilers put what matters first, and test runners put it last. */
const HEAD_CHARS = 1500
const TAIL_CHARS = 4500
const ENDING_CHARS = 2000
const NOT_EXECUTABLE = 126
const NOT_FOUND = 127

export type { CheckResult }

export interface CheckOptions {
  signal: AbortSignal
  timeoutMs: number
}

/**
 * Runs each check in turn as `agent`'s own shell tool would, sandbox included. What commands have left running in its
 * folder is ended before and after, so that nothing changes the files behind a check. Rejects if `signal` aborts.
 */
export async function runChecksAs<const T extends readonly string[]>(
  agent: Agent,
  commands: T,
  options: CheckOptions,
): Promise<{ -readonly [K in keyof T]: CheckResult }> {
  const results: CheckResult[] = []
  if (commands.length > 0) await endProcesses(agent)
  for (const command of commands) {
    results.push(await judge(agent, command, options))
    options.signal.throwIfAborted()
  }
  if (commands.length > 0) await endProcesses(agent)
  return results as { -readonly [K in keyof T]: CheckResult }
}

/** Gives the function that runs a worktree's set-up command, in the sandbox that `parent` would have there. */
export function setupRunner(parent: Agent, signal: AbortSignal): SetupRunner {
  return async (command, cwd, variables) => {
    const result = await judge(inFolder(parent, cwd, variables), command, { signal, timeoutMs: SETUP_TIMEOUT_MS })
    if (result.status !== 'passed') throw new Error(`it ${result.outcome}${endOfOutput(result)}`)
  }
}

export const nameCheck = (command: string): string => `the check \`${oneLine(command, 200)}\``

export const describeCheck = ({ command, outcome }: Pick<CheckResult, 'command' | 'outcome'>): string =>
  `${nameCheck(command)} ${outcome}`

/** For a prompt. The output is indented, so that nothing in it can pass for a line of the prompt. */
export function showCheck(check: CheckResult): string {
  const output = check.output && `. Its output:\n${check.output.replace(/^/gm, '    ')}`
  return `- ${describeCheck(check)}${output}`
}

/** To follow the outcome in a failure's reason. Empty if there was no output. */
export function endOfOutput({ output }: Pick<CheckResult, 'output'>): string {
  return output && `. Its output ends:\n${output.slice(-ENDING_CHARS).toWellFormed()}`
}

/** The program that a check itself names and the shell did not find, by what the check printed. */
export function unknownProgram(command: string, output: string): string | undefined {
  const unknown = /^bash: (?:line \d+: )?(.+): command not found$/m.exec(output)?.[1]
  return unknown && command.includes(unknown) && !command.includes('||') ? unknown : undefined
}

/** Ends what commands have left running in the agent's folder, if Rondo's sandbox holds them. */
export async function endProcesses(agent: Agent): Promise<void> {
  const { cwd } = describeAgent(agent)
  if (cwd !== undefined) await (agent as Partial<Agent>).ctx?.get('workflowSandbox')?.endProcesses(cwd)
}

async function judge(agent: Agent, command: string, options: CheckOptions): Promise<CheckResult> {
  try {
    const ran = await runCommand(agent, command, options)
    const [status, outcome] = classify(command, ran)
    return { command, status, outcome, output: status === 'passed' ? '' : excerpt(ran) }
  } catch (error) {
    return { command, status: 'not-run', outcome: 'could not be run', output: describeThrown(error) }
  }
}

function classify(command: string, ran: CommandResult): [CheckResult['status'], string] {
  const { exitCode } = ran
  if (ran.timedOut) return ['timed-out', `timed out after ${ran.timeoutMs / 1000} s`]
  // A pipe gives the status of its last command, so `tset | tail` would pass for ever.
  const unknown = unknownProgram(command, ran.stderr)
  if (unknown) return ['missing', `needs the command ${unknown}, which does not exist`]
  if (exitCode === 0) return ['passed', 'passed']
  if (exitCode === NOT_FOUND) return ['missing', 'needs a command that does not exist']
  if (exitCode === NOT_EXECUTABLE) return ['missing', 'needs a command that cannot be executed']
  if (ran.denied) return ['denied', 'was denied access to a file by the sandbox']
  return ['failed', exitCode === null ? 'was ended by a signal' : `failed with exit code ${exitCode}`]
}

function excerpt({ stdout, stderr }: CommandResult): string {
  const streams = [stdout, stderr].map(stream => stripVTControlCharacters(stream).trim()).filter(Boolean)
  return streams.map(shorten).join('\n')
}

function shorten(text: string): string {
  const omitted = text.length - HEAD_CHARS - TAIL_CHARS
  if (omitted <= 0) return text
  return `${text.slice(0, HEAD_CHARS)}\n[${count(omitted, 'character')} left out]\n${text.slice(-TAIL_CHARS)}`.toWellFormed()
}
