// Tells an agent and its helpers, such as MCP servers, from the commands that it keeps running. Before its first prompt
// it has run no command, and it starts each one in a new process group or through a shell.
import { execFileSync } from 'node:child_process'
import { killAll, ownDescendants, readProc } from '@rondo/sandbox/processes'

const SHELL_COMMAND = /^(\S*\/)?(ba|da|z)?sh -\w*c /

/** `command` is a process's arguments and then its first variables, with spaces between them. */
type Row = Record<'pid' | 'parent' | 'group', number> & { command: string }

/**
 * Call it before the first prompt. What it gives kills the commands whose parent is still the agent. Its box knows the
 * others as strays.
 * @param mark a variable that the agent was started with.
 */
export function watchLeftovers(mark: string): () => void {
  const first = listProcesses()
  const marked = first.filter(({ command }) => command.includes(`${mark}=`))
  const helpers = familyOf(first, marked)
  const isHelper = ({ pid }: Row) => helpers.some(helper => helper.pid === pid)
  const isCommand = (row: Row) =>
    !isHelper(row) && (SHELL_COMMAND.test(row.command) || !helpers.some(({ group }) => group === row.group))
  return () => {
    const table = listProcesses()
    killAll(familyOf(table, familyOf(table, table.filter(isHelper)).filter(isCommand)).map(({ pid }) => pid))
  }
}

/** `roots`, and all that they have started. */
function familyOf(table: Row[], roots: Row[]): Row[] {
  const family = new Set(roots)
  for (const { pid } of family) for (const row of table) if (row.parent === pid) family.add(row)
  return [...family]
}

/** This process's descendants on Linux. On macOS, where nothing of ours adopts an orphan, every process. */
function listProcesses(): Row[] {
  const args = ['-AEww', ...['pid=', 'ppid=', 'pgid=', 'command='].flatMap(column => ['-o', column])]
  const listing =
    process.platform === 'linux'
      ? ownDescendants().map(lineOf).join('\n')
      : execFileSync('/bin/ps', args, { env: {}, encoding: 'utf8', maxBuffer: Infinity })
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(.*)$/gm)].map(([, pid, parent, group, command = '']) => {
    return { pid: Number(pid), parent: Number(parent), group: Number(group), command }
  })
}

/** As `ps` would print it. Empty if it has ended. */
function lineOf(pid: number): string {
  const family = /\) \S (\d+ \d+) [^)]*$/.exec(readProc(`${pid}/stat`))?.[1]
  const command = (readProc(`${pid}/cmdline`) + readProc(`${pid}/environ`)).replace(/[\0\r\n]/g, ' ')
  return family ? `${pid} ${family} ${command}` : ''
}
