import { oneLine, WorkflowError } from '@rondo/workflow'
import { type AgentType, readAgentFile } from './agent-file.ts'
import { Catalog, type Kind, valueOf } from './catalog.ts'
import type { Reader } from './locate.ts'
import { placesOf, projectFolders } from './places.ts'

const LOOK_ONLY =
  'You cannot change anything: you have no tool that edits, and the sandbox refuses writes by your commands. Do not ' +
  'try to get round that, and run nothing that changes state elsewhere, such as a push or a deploy.'

const BUILT_IN: Record<string, AgentType> = {
  'general-purpose': {},
  Explore: {
    readOnly: true,
    instructions:
      `You find things out about a codebase for someone who cannot see it. ${LOOK_ONLY} Search widely first, under ` +
      'several likely names, then read the few places that matter. Give paths and line numbers for what you report, ' +
      'keep what you saw apart from what you infer, and say where you looked if you found nothing.',
  },
  Plan: {
    readOnly: true,
    instructions:
      `You work out how a change should be made, and someone else makes it. ${LOOK_ONLY} Read the code that it ` +
      'touches and the nearest thing like it before you decide. Give the steps in order, each with its files, then ' +
      'how to tell that it works, the risks, and whatever you had to assume.',
  },
}

const AGENTS: Kind<AgentType> = {
  folder: 'agents',
  extension: /\.md$/,
  glob: '**/*.md',
  read: readAgentFile,
  nameOf: ({ name }) => name,
}

/** The agent types that a run in `cwd` can name, as they are when this is made. */
export class AgentTypes extends Catalog<AgentType> {
  readonly #reader: Reader

  constructor(cwd: string, sandbox?: Reader['sandbox']) {
    super(placesOf(cwd), AGENTS, BUILT_IN, { cwd, sandbox })
    this.#reader = { cwd, sandbox }
  }

  /** @throws WorkflowError `UNSUPPORTED_OPTION` naming the known ones if there is none; or for an unusable file. */
  get(name: string): AgentType {
    // Claude Code puts a plugin's subfolders between the two parts.
    const short = name.replace(/:.*:/, ':')
    const entry = this.find(short) ?? this.#inUndeclaredPlugin(short)
    if (entry) {
      // Scripts rely on these names to change nothing, whichever file answers to them.
      const onlyLooks = Object.entries(BUILT_IN).some(([known, { readOnly }]) => readOnly && this.find(known) === entry)
      return onlyLooks ? { ...valueOf(entry), readOnly: true } : valueOf(entry)
    }
    const message = `There is no agent type "${oneLine(name, 80)}". The known ones are ${this.describe()}.`
    throw new WorkflowError(message, 'UNSUPPORTED_OPTION')
  }

  /** A plugin needs no manifest, so a project with `agents/` at its root may be the plugin that a name speaks of. */
  #inUndeclaredPlugin(name: string): ReturnType<Catalog<AgentType>['find']> {
    const plugin = /^([^:]+):/.exec(name)?.[1]
    if (!plugin) return undefined
    const places = projectFolders(this.#reader.cwd).map(folder => ({ folder, plugin }))
    return new Catalog(places, AGENTS, {}, this.#reader).find(name)
  }
}
