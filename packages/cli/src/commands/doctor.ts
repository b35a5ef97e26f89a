import { checkTemporal } from '../doctor/cluster.ts'
import type { Finding } from '../doctor/finding.ts'
import { checkDsh, checkGit, checkHome, checkNode } from '../doctor/machine.ts'
import { checkSandbox } from '../doctor/sandbox.ts'
import { checkAgent, checkModel } from '../doctor/trial.ts'
import type { Status } from '../exit.ts'
import { NO_AGENT } from '@rondo/host/agent'
import type { HostFlags } from '@rondo/host/plan'
import { clusterOf, type TemporalFlags } from '@rondo/host/temporal'
import { fold, print, printJson, type Span } from '../terminal.ts'

const NAME_WIDTH = 9
const MARKS: Record<Finding['status'], Span> = {
  ok: ['✓', 'green'],
  absent: ['-', 'dim'],
  warning: ['!', 'yellow'],
  failed: ['✗', 'red'],
}

export interface DoctorFlags extends HostFlags, TemporalFlags {
  json?: boolean
  ping?: boolean
  dsh?: string
}

/** `rondo doctor`. */
export async function doctor(flags: DoctorFlags): Promise<Status> {
  const checks = [
    { name: 'node', ...checkNode() },
    { name: 'git', ...checkGit() },
    { name: 'home', ...checkHome() },
    { name: 'sandbox', ...(await checkSandbox(flags)) },
    await checkChildren(flags),
    { name: 'dsh', ...checkDsh(flags.dsh) },
  ]
  const ok = checks.every(({ status }) => status !== 'failed')
  if (flags.json) printJson({ ok, checks })
  else printFindings(checks, 0)
  return ok ? 'completed' : 'error'
}

function printFindings(findings: (Finding & { name: string })[], indent: number): void {
  const width = Math.max(...findings.map(({ name }) => name.length), NAME_WIDTH - 2) + 2
  for (const { name, status, detail, remedy, rows = [] } of findings) {
    const text = fold([detail, remedy].filter(Boolean).join('\n'), process.stdout, indent + width + 2)
    print([' '.repeat(indent), MARKS[status], ` ${name.padEnd(width)}${text}\n`])
    printFindings(rows, indent + 2)
  }
}

/** Checks whatever would run the agents of a run with these flags. */
async function checkChildren(flags: DoctorFlags): Promise<Finding & { name: string }> {
  if (flags.temporal || Object.keys(clusterOf(flags)).length > 0)
    return { name: 'temporal', ...(await checkTemporal(flags)) }
  if (flags.agent !== undefined && flags.agent !== NO_AGENT) return { name: 'agent', ...(await checkAgent(flags)) }
  return { name: 'model', ...(await checkModel(flags)) }
}
