// The machine's processes, as the host sees them.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { descendantsOf } from '@rondo/workflow/reaper'

export interface ProcessRow {
  pid: number
  parent: number
  group: number
  /** Its arguments and then its first variables, with spaces between them. */
  command: string
}

/** This process's descendants on Linux. On macOS, where nothing of ours adopts an orphan, every process. */
export function listProcesses(): ProcessRow[] {
  if (process.platform === 'linux') return descendantsOf(process.pid).flatMap(readProcess)
  const args = ['-AEww', ...['pid=', 'ppid=', 'pgid=', 'command='].flatMap(column => ['-o', column])]
  return parsePs(execFileSync('/bin/ps', args, { env: {}, encoding: 'utf8', maxBuffer: Infinity }))
}

export function parsePs(output: string): ProcessRow[] {
  const rows = [...output.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)]
  return rows.map(([, pid, parent, group, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    command: command.trimStart(),
  }))
}

/** `roots`, and all that they have started. */
export function familyOf(table: ProcessRow[], roots: ProcessRow[]): ProcessRow[] {
  const family = new Set(roots)
  for (const { pid } of family) for (const row of table) if (row.parent === pid) family.add(row)
  return [...family]
}

function readProcess(pid: number): ProcessRow[] {
  const read = (name: string) => {
    try {
      return readFileSync(`/proc/${pid}/${name}`, 'latin1')
    } catch {
      // It has ended, or lets nobody read it.
      return ''
    }
  }
  const [, parent, group] = /\) \S (\d+) (\d+) [^)]*$/.exec(read('stat')) ?? []
  const command = (read('cmdline') + read('environ')).replaceAll('\0', ' ')
  return parent ? [{ pid, parent: Number(parent), group: Number(group), command }] : []
}
