// What differs between the agents that Rondo knows by name.
import type { Access } from './access.ts'
import { claudeNeeds, codexNeeds, geminiNeeds, type Needs, opencodeNeeds, type User } from './needs.ts'

export interface Agent {
  /** What messages call it. */
  name: string
  /** A shell command that serves the protocol on its standard streams. */
  command: string
  /** Set for an agent that was chosen by name. */
  install?: { program: string; from: string }
  /** What a person runs to log in. */
  login?: string
  /** What its box must have, given the user's settings as they are now. */
  needs?(user: User): Needs
  /** Variables to add to those that it is given. */
  env?(access: Access, env: NodeJS.ProcessEnv): Record<string, string>
  /** The `_meta` of a new session. */
  meta?(access: Access): Record<string, unknown>
  /** The session mode to work in, whatever the user's default. */
  mode?: string
  /** Whether `env` or `meta` takes its shell away when it may only look. */
  canLoseShell?: boolean
  /** Whether it is known to report every tool call. */
  reportsTools?: boolean
  /** Whether the tokens that its model thinks in are in neither its output nor its total. */
  totalOmitsThought?: boolean
  /** Why its count of tokens is too low. */
  undercounts?: string
}

interface KnownAgent extends Omit<Agent, 'name' | 'command' | 'install'> {
  program: string
  args?: string
  from: string
}

const BEYOND_LOOKING = ['edit', 'bash', 'task', 'webfetch', 'websearch']
const objectIn = (json: string | undefined) => JSON.parse(json || '{}') as Record<string, object | undefined>

const KNOWN: Record<string, KnownAgent> = {
  claude: {
    program: 'claude-agent-acp',
    from: '@agentclientprotocol/claude-agent-acp',
    login: 'claude-agent-acp --cli /login',
    needs: claudeNeeds,
    env: (_, { TMPDIR = '/tmp' }) => ({ CLAUDE_CODE_TMPDIR: TMPDIR, DISABLE_AUTOUPDATER: '1' }),
    meta: access => ({
      claudeCode: {
        options: { disallowedTools: ['Workflow'], ...(access === 'look' && { tools: ['Read', 'Glob', 'Grep'] }) },
      },
    }),
    // In its other modes it does not ask before an edit.
    mode: 'default',
    canLoseShell: true,
    reportsTools: true,
  },
  codex: {
    program: 'codex-acp',
    from: '@agentclientprotocol/codex-acp',
    login: 'codex login',
    needs: codexNeeds,
    // Its other modes put commands in a sandbox of its own, which cannot be set up inside ours.
    mode: 'agent-full-access',
  },
  gemini: {
    program: 'gemini',
    args: '--acp',
    from: '@google/gemini-cli',
    login: 'gemini',
    needs: geminiNeeds,
    // Not every sandbox lets it open a terminal for a command.
    env: () => ({ GEMINI_PTY_INFO: 'child_process' }),
    mode: 'default',
    totalOmitsThought: true,
  },
  opencode: {
    program: 'opencode',
    args: 'acp',
    from: 'opencode-ai',
    login: 'opencode auth login',
    needs: opencodeNeeds,
    env(access, env) {
      // Only denials are added. An `ask` or an `allow` would replace the user's own rules for that tool.
      const denied = access === 'look' ? BEYOND_LOOKING : access === 'read-only' ? ['edit'] : []
      const denials = Object.fromEntries(denied.map(tool => [tool, 'deny']))
      const config = objectIn(env.OPENCODE_CONFIG_CONTENT)
      // Otherwise one refusal ends its turn, without an answer.
      const experimental = { ...config.experimental, continue_loop_on_deny: true }
      return {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, experimental }),
        OPENCODE_PERMISSION: JSON.stringify({ ...objectIn(env.OPENCODE_PERMISSION), ...denials }),
      }
    },
    canLoseShell: true,
    reportsTools: true,
    undercounts: 'reports the tokens of only the last request of each turn',
  },
}

export const AGENT_NAMES = Object.keys(KNOWN)

/** @param wanted a known name, or a shell command. One that runs a known agent is treated as that agent is. */
export function findAgent(wanted: string): Agent {
  // What follows a long flag, such as `--backend gemini`, does not name the program.
  const [head = ''] = wanted.split(/\s--\w/)
  const words = head.split(/[\s'"]+/).map(word => word.split('/').at(-1))
  for (const [name, { program, args, from, ...traits }] of Object.entries(KNOWN)) {
    const command = args ? `${program} ${args}` : program
    if (wanted === name) return { name, command, install: { program, from }, ...traits }
    if (words.includes(program)) return { name, command: wanted, ...traits }
  }
  // The rest of a command may hold a key.
  return { name: words.find(word => word && !word.includes('=')) ?? wanted, command: wanted }
}
