// Which files an agent's tool calls can see or change, told from the calls themselves.
import { resolve } from 'node:path'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { observeAgents } from './standalone/activity.ts'
import { BOOKKEEPING } from './tool-results.ts'

/** By tool, whether it writes the one file that it names. */
const FILE_TOOLS = new Map([
  ['read', false],
  ['read_image', false],
  ['write', true],
  ['edit', true],
])
/** By tool, the argument whose glob narrows its search. */
const SEARCH_TOOLS = new Map([
  ['glob', 'pattern'],
  ['grep', 'include'],
])

export interface FileUse {
  /** An absolute path of a file or a folder. Absent if it could be anything, as for a command or an unknown tool. */
  path?: string
  /** For a search of only those names that end so. */
  ending?: string
  writes: boolean
}

/** Tells of the file uses of some agents of a host, each before its tool runs. */
export class FileUseWatch {
  readonly #root: Agent['ctx'] | undefined
  readonly #agents = new Map<string, { cwd: string; hear: (use: FileUse) => void }>()
  #stop?: () => void

  /** @param member any agent of the host. */
  constructor(member: Agent) {
    this.#root = (member as Partial<Agent>).ctx?.root
  }

  /** Gives the agent's folder, or undefined if it is in another process and so cannot be watched. */
  add(agentId: string, hear: (use: FileUse) => void): string | undefined {
    const cwd = this.#root?.get('agents')?.get(agentId as Agent['id'])?.session.header.cwd
    if (!this.#root || cwd === undefined) return
    this.#agents.set(agentId, { cwd, hear })
    this.#stop ??= observeAgents(this.#root, (id, activity) => {
      const agent = this.#agents.get(id)
      if (agent && activity.kind === 'tool' && !BOOKKEEPING.has(activity.name)) agent.hear(useOf(activity, agent.cwd))
    })
    return cwd
  }

  remove(agentId: string): void {
    this.#agents.delete(agentId)
  }

  close(): void {
    this.#stop?.()
    this.#agents.clear()
  }
}

/** Whatever is not understood could be anything, so a tool that dsh renames or changes is never overlooked. */
function useOf({ name, input }: { name: string; input: string }, cwd: string): FileUse {
  const [writes, filter] = [FILE_TOOLS.get(name), SEARCH_TOOLS.get(name)]
  const { file_path: file, path = '.', [filter ?? '']: glob } = argumentsOf(input)
  if (writes !== undefined) return typeof file === 'string' ? { path: resolve(cwd, file), writes } : { writes }
  if (!filter || typeof path !== 'string') return { writes: !filter }
  const ending = typeof glob === 'string' ? /^[^!].*?(\.\w+)$/.exec(glob)?.[1] : undefined
  return { path: resolve(cwd, path), ending, writes: false }
}

function argumentsOf(input: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(input) as object) }
  } catch {
    return {}
  }
}
