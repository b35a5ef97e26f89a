import { signalAll } from '@rondo/workflow/reaper'
import { familyOf, listProcesses, type ProcessRow } from '@rondo/sandbox/process-table'

const SHELL_COMMAND = /^(\S*\/)?(ba|da|z)?sh -\w*c /

/**
 * Tells an agent and its helpers, such as MCP servers, from the commands that it keeps running. Before its first prompt
 * it has run no command, and it starts each one in a new process group or through a shell.
 */
export class Leftovers {
  readonly #mark: string
  #helpers?: ProcessRow[]

  /** @param mark a variable that the agent was started with. */
  constructor(mark: string) {
    this.#mark = mark
  }

  beforePrompt(): void {
    if (this.#helpers) return
    const table = listProcesses()
    this.#helpers = familyOf(
      table,
      table.filter(({ command }) => command.includes(`${this.#mark}=`)),
    )
  }

  /** Kills the commands whose parent is still the agent. Its box knows the others as strays. */
  end(): void {
    const helpers = this.#helpers
    if (!helpers) return
    const table = listProcesses()
    const isOld = ({ pid }: ProcessRow) => helpers.some(helper => helper.pid === pid)
    const isCommand = (row: ProcessRow) =>
      !isOld(row) && (SHELL_COMMAND.test(row.command) || !helpers.some(({ group }) => group === row.group))
    const commands = familyOf(table, familyOf(table, table.filter(isOld)).filter(isCommand))
    signalAll(
      commands.map(({ pid }) => pid),
      'SIGKILL',
    )
  }
}
