import { sep } from 'node:path'
import type { ConfinedArgv, SandboxExecutionPolicy, SandboxMode, SandboxProvider } from '@deepseek-ai/dsh-sandbox'

/** A command line, and the policy that it runs under. */
export interface Command extends Partial<ConfinedArgv> {
  argv: string[]
  /** Where the sandbox's launcher is looked for. */
  PATH?: string
  mode: SandboxMode
}

/** @throws if the policy needs confinement and this machine has none. */
export function confine(sandbox: SandboxProvider, argv: string[], policy: SandboxExecutionPolicy): Command {
  const { mode } = policy
  if (mode === 'danger-full-access') return { argv, mode }
  const confined = sandbox.confine(argv, { ...policy, mode })
  // Bubblewrap gives a writable run an empty temp folder, which hides a Node that is installed under the real one.
  // The stricter policy keeps the real folder.
  const emptied = confined.argv.includes('--tmpfs') && confined.argv[confined.argv.indexOf('--tmpfs') + 1]
  const holdsNode = (folder: string) => process.execPath.startsWith(folder + sep)
  if (mode === 'workspace-write' && emptied && holdsNode(emptied) && !holdsNode(policy.workspaceRoot)) {
    return confine(sandbox, argv, { ...policy, mode: 'read-only' })
  }
  return { ...confined, mode }
}

/** Whether `text` holds one of the sandbox's phrases. */
export function mentions(text: string, phrases: readonly string[] = []): boolean {
  const lower = text.toLowerCase()
  return phrases.some(phrase => lower.includes(phrase.toLowerCase()))
}
