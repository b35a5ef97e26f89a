import type { LocalRondo } from '@rondo/host'
import { NO_AGENT } from '@rondo/host/agent'
import { clusterOf } from '@rondo/host/temporal'
import { checkAgent, checkModel, checkTemporal } from '../doctor/children.ts'
import type { Finding } from '../doctor/finding.ts'
import { checkDsh, checkGit, checkHome, checkNode } from '../doctor/machine.ts'
import { checkSandbox } from '../doctor/sandbox.ts'
import type { Status } from '../exit.ts'
import { type HostFlags, withRondo } from '../rondo.ts'
import { fold, print, printJson, type Span } from '../terminal.ts'

const NAME_WIDTH = 9
const MARKS: Record<Finding['status'], Span> = {
  ok: ['✓', 'green'],
  absent: ['-', 'dim'],
  warning: ['!', 'yellow'],
  failed: ['✗', 'red'],
}

interface DoctorFlags extends HostFlags {
  ping?: boolean
  dsh?: string
}

/** `rondo doctor`. */
export async function doctor(flags: DoctorFlags): Promise<Status> {
  const checks = await withRondo(flags, {}, async rondo => [
    { name: 'node', ...checkNode() },
    { name: 'git', ...checkGit() },
    { name: 'home', ...checkHome(rondo.environment.rondoHome) },
    { name: 'sandbox', ...(await checkSandbox(flags, rondo.environment)) },
    await checkChildren(rondo, flags),
    { name: 'dsh', ...checkDsh(flags.dsh) },
  ])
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
async function checkChildren(rondo: LocalRondo, flags: DoctorFlags): Promise<Finding & { name: string }> {
  const settings = await rondo.settings('doctor')
  if (flags.temporal || Object.keys(clusterOf(settings)).length > 0) {
    return { name: 'temporal', ...(await checkTemporal(settings, rondo.environment)) }
  }
  if ((settings.agent ?? NO_AGENT) !== NO_AGENT) return { name: 'agent', ...(await checkAgent(flags)) }
  return { name: 'model', ...(await checkModel(settings, flags, rondo.environment)) }
}
