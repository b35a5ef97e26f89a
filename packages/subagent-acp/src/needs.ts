// What each known agent needs of the user's machine, beyond what Rondo's own agents have.
import { hash } from 'node:crypto'
import { join, resolve } from 'node:path'
import { hostOf } from '@rondo/sandbox/hosts'
import { attempt } from '@rondo/sandbox/raw-files'
import { textOf as textAt, words } from '@rondo/sandbox/tools/disk'
import { isSettings as isObject, type Settings as Json } from '@rondo/sandbox/tools/formats'
import { isInside } from '@rondo/workflow'
import { z } from 'zod'

/** A folder of the user's in which the agent keeps its state. A session has a private one in its place. */
interface StateFolder {
  real: string
  /** From the top of the session's folder. */
  copy: string
  /** Patterns of the entries that configure the agent. The others, such as transcripts, stay out of reach. */
  settings: string[]
}

export interface LoginFile {
  real: string
  name: string
  /** The `copy` of the folder that the agent looks for it in. */
  in: string
  /**
   * Set for an agent that takes the lock `FOLDER.lock` to refresh its login. All sessions then share one folder for
   * it, which this variable names, so that the lock holds among them.
   */
  folderVariable?: string
  /** Where macOS keeps it, in place of the file. */
  keychain?: { service: string; home: string; account?: string }
}

export interface Needs {
  /** Matches the names of the user's variables that configure it. */
  variables: RegExp
  /** More names. */
  named?: string[]
  hosts: string[]
  /** The text of the user's settings. The base URLs in it can be reached too. */
  settings: string
  /** Files and folders outside its state that its settings lead it to. */
  reads?: string[]
  folders: StateFolder[]
  /** Files to make in the session's folder. */
  files?: Record<string, string>
  login: LoginFile
  /** Variables that lead it to the session's folder, each with a path from the top of that. */
  moved: Record<string, string>
  /** Folders of the home folder that `moved` takes from other programs too, each with its new place. */
  displaced?: Record<string, string>
}

export interface User {
  env: NodeJS.ProcessEnv
  home: string
  /** The top of the user's checkout. */
  project: string
}

/** Where in a session's folder the agents put transcripts. */
export const TRANSCRIPTS = ['claude/projects', 'codex/sessions', '.gemini/tmp', 'data/opencode/opencode.db']

const https = (hosts: string) => words(hosts).map(host => `${host}:443`)
const textOf = (...paths: (string | undefined)[]) => paths.flatMap(path => textAt(path ?? '') ?? []).join('\n')
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found = '']) => found)

/** The JSON object in `text`, or an empty one. A file of an agent's may be missing, or half written. */
export function objectIn(text = ''): Json {
  const value = attempt((): unknown => JSON.parse(text))
  return isObject(value) ? value : {}
}

/**
 * The hosts of the base URLs in an agent's settings, whether those are JSON, TOML or a list of variables.
 * @param variables matches the agent's own. Others, such as an MCP server's, name no provider.
 */
export function baseUrlHosts(settings: string, variables: RegExp): string[] {
  const lines = settings.replace(/^\s*(#|\/\/).*/gm, '')
  return [...lines.matchAll(/(\w+)["']?\s*[:=]\s*["']?(https?:\/\/[^\s"',]+)/g)].flatMap(([, key = '', url]) =>
    /base(_url|Url|URL)$/.test(key) || variables.test(key) ? hostOf(url) : [],
  )
}

/** Instructions, and the scripts that hooks run. */
const COMMON = words('*.md *.sh *.py *.js *.mjs *.ts agents commands hooks plugins rules scripts bin skills/*')

/** Google's hosts for a login, and for Vertex in a region, a multi-region or `global`. */
function vertexHosts(...regions: (string | undefined)[]): string[] {
  const inRegion = (region = 'global') => {
    if (region === 'us' || region === 'eu') return `aiplatform.${region}.rep.googleapis.com`
    return region === 'global' ? 'aiplatform.googleapis.com' : `${region}-aiplatform.googleapis.com`
  }
  return https(['oauth2.googleapis.com', ...regions.map(inRegion)].join(' '))
}

export function claudeNeeds({ env, home, project }: User): Needs {
  const real = env.CLAUDE_CONFIG_DIR || join(home, '.claude')
  const settings = textOf(join(real, 'settings.json'))
  const set = { ...env, ...(objectIn(settings).env as NodeJS.ProcessEnv | undefined) }
  const { CLAUDE_CODE_USE_BEDROCK: bedrock, CLAUDE_CODE_USE_MANTLE: mantle, CLAUDE_CODE_USE_VERTEX: vertex } = set
  const region = set.AWS_REGION || 'us-east-1'
  const ofModels = Object.keys(set).flatMap(name => (name.startsWith('VERTEX_REGION_') && set[name]) || [])
  const store = env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? env.CLAUDE_CONFIG_DIR
  const service = `Claude Code-credentials${store ? `-${hash('sha256', store.normalize()).slice(0, 8)}` : ''}`
  // It also lists every other project, with its last prompts and its MCP servers' keys.
  const { projects, ...state } = objectIn(textOf(join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')))
  const own = Object.entries(projects ?? {}).filter(([path]) => project !== home && isInside(path, project))
  const shown = { ...state, githubRepoPaths: undefined, projects: Object.fromEntries(own) }
  return {
    variables: new RegExp(
      '^(ANTHROPIC_|CLAUDE_|DISABLE_[A-Z_]+$|ENABLE_TOOL_SEARCH$|MAX_(THINKING|MCP_OUTPUT)_TOKENS$|MCP_(TOOL_)?TIMEOUT$|' +
        `API_TIMEOUT_MS$|BASH_(DEFAULT|MAX)_${bedrock || mantle ? '|AWS_' : ''}${vertex ? '|CLOUD_ML_|VERTEX_|GOOGLE_(CLOUD|APPLICATION)_' : ''})`,
    ),
    hosts: [
      ...https('api.anthropic.com platform.claude.com console.anthropic.com claude.ai'),
      ...(bedrock ? https(`bedrock-runtime.${region}.amazonaws.com bedrock.${region}.amazonaws.com`) : []),
      ...(mantle ? https(`bedrock-mantle.${region}.api.aws`) : []),
      ...(vertex ? vertexHosts(set.CLOUD_ML_REGION || 'us-east5', ...ofModels) : []),
      ...(set.ANTHROPIC_FOUNDRY_RESOURCE ? https(`${set.ANTHROPIC_FOUNDRY_RESOURCE}.services.ai.azure.com`) : []),
    ],
    settings,
    folders: [{ real, copy: 'claude', settings: [...COMMON, 'settings.json', 'output-styles'] }],
    files: { 'claude/.claude.json': JSON.stringify(shown) },
    login: {
      real: join(store || join(home, '.claude'), '.credentials.json'),
      name: '.credentials.json',
      in: 'claude',
      folderVariable: 'CLAUDE_SECURESTORAGE_CONFIG_DIR',
      keychain: { service, home, account: env.USER },
    },
    moved: { CLAUDE_CONFIG_DIR: 'claude' },
  }
}

export function codexNeeds({ env, home }: User): Needs {
  const real = env.CODEX_HOME || join(home, '.codex')
  const settings = textOf(join(real, 'config.toml'))
  return {
    variables: /^(OPENAI|CODEX)_/,
    named: matches(settings, /^\s*env_key\s*=\s*["'](\w+)/gm),
    hosts: https('api.openai.com auth.openai.com chatgpt.com'),
    settings,
    reads: [join(home, '.agents/skills')],
    folders: [{ real, copy: 'codex', settings: [...COMMON, '*.toml', '.env', 'hooks.json', 'prompts'] }],
    login: { real: join(real, 'auth.json'), name: 'auth.json', in: 'codex' },
    moved: { CODEX_HOME: 'codex' },
  }
}

export function geminiNeeds({ env, home }: User): Needs {
  const real = join(env.GEMINI_CLI_HOME || home, '.gemini')
  const own = `settings.json .env extensions policies installation_id google_accounts.json gemini-credentials.json
    trustedFolders.json trusted_hooks.json *_integrity.json *-enablement.json`
  return {
    variables: /^(GEMINI_|CODE_ASSIST_|GOOGLE_(API_KEY$|APPLICATION_CREDENTIALS$|CLOUD_|GENAI_|GEMINI_|VERTEX_))/,
    hosts: [
      ...https('generativelanguage.googleapis.com cloudcode-pa.googleapis.com www.googleapis.com'),
      ...vertexHosts('global', env.GOOGLE_CLOUD_LOCATION || undefined),
    ],
    settings: textOf(join(real, 'settings.json'), join(real, '.env')),
    folders: [{ real, copy: '.gemini', settings: [...COMMON, ...words(own)] }],
    login: { real: join(real, 'oauth_creds.json'), name: 'oauth_creds.json', in: '.gemini' },
    moved: { GEMINI_CLI_HOME: '.' },
  }
}

export function opencodeNeeds({ env, home }: User): Needs {
  const folder = (variable: string, usual: string) => join(env[variable] || join(home, usual), 'opencode')
  const [config, data] = [folder('XDG_CONFIG_HOME', '.config'), folder('XDG_DATA_HOME', '.local/share')]
  const files = [config, env.OPENCODE_CONFIG_DIR ?? []]
    .flat()
    .flatMap(top => ['config.json', 'opencode.json', 'opencode.jsonc'].map(name => join(top, name)))
  const settings = `${textOf(...files, env.OPENCODE_CONFIG)}\n${env.OPENCODE_CONFIG_CONTENT ?? ''}`
  const logins = Object.keys(objectIn(textOf(join(data, 'auth.json'))))
  const catalogue = objectIn(textOf(join(folder('XDG_CACHE_HOME', '.cache'), 'models.json')))
  const providers = providersInUse(env, settings, logins, catalogue)
  const quoted = matches(settings, /\{file:([^}]+)\}/g).map(path => resolve(config, path.replace(/^~(?=\/)/, home)))
  return {
    variables: /^OPENCODE_/,
    named: [...providers.variables, ...matches(settings, /\{env:(\w+)\}/g)],
    hosts: [...https('opencode.ai *.opencode.ai models.dev'), ...providers.hosts],
    settings,
    reads: [...quoted, env.OPENCODE_CONFIG_DIR ?? []].flat(),
    folders: [
      { real: config, copy: 'config/opencode', settings: ['*'] },
      { real: data, copy: 'data/opencode', settings: [] },
      { real: folder('XDG_STATE_HOME', '.local/state'), copy: 'state/opencode', settings: ['model.json'] },
    ],
    login: { real: join(data, 'auth.json'), name: 'auth.json', in: 'data/opencode' },
    moved: { XDG_CONFIG_HOME: 'config', XDG_DATA_HOME: 'data', XDG_STATE_HOME: 'state' },
    displaced: { '.config': 'config', '.local/share': 'data' },
  }
}

/** For opencode: the variables of each provider, and the hosts that its catalogue leaves to the provider's SDK. */
const PROVIDERS: Record<string, [variables: string, hosts: string]> = {
  anthropic: ['ANTHROPIC_API_KEY ANTHROPIC_BASE_URL', 'api.anthropic.com'],
  openai: ['OPENAI_API_KEY OPENAI_BASE_URL', 'api.openai.com auth.openai.com chatgpt.com'],
  google: ['GOOGLE_API_KEY GOOGLE_GENERATIVE_AI_API_KEY GEMINI_API_KEY', 'generativelanguage.googleapis.com'],
  'github-copilot': ['', '*.githubcopilot.com'],
  openrouter: ['OPENROUTER_API_KEY', 'openrouter.ai'],
  deepseek: ['DEEPSEEK_API_KEY', 'api.deepseek.com'],
  groq: ['GROQ_API_KEY', 'api.groq.com'],
  xai: ['XAI_API_KEY', 'api.x.ai'],
  mistral: ['MISTRAL_API_KEY', 'api.mistral.ai'],
  cerebras: ['CEREBRAS_API_KEY', 'api.cerebras.ai'],
  togetherai: ['TOGETHER_API_KEY', 'api.together.xyz'],
}

const Listed = z.object({ env: z.array(z.string()).default([]), api: z.string().default('') })

/**
 * The keys and hosts of the providers that the user has set opencode up for.
 * @param settings the text of their settings, which may have comments.
 * @param logins the providers in its login file.
 * @param catalogue what it has cached of its list of providers.
 */
function providersInUse(env: NodeJS.ProcessEnv, settings: string, logins: string[], catalogue: Json) {
  const enabled = /"enabled_providers"\s*:\s*\[([^\]]*)/.exec(settings)?.[1]
  const used = Object.keys({ ...PROVIDERS, ...catalogue }).flatMap(id => {
    const [keys = [], hosts = []] = PROVIDERS[id]?.map(list => list.split(' ').filter(Boolean)) ?? []
    const listed = Listed.safeParse(catalogue[id]).data
    const isChosen = settings.includes(`"${id}/`) || (enabled?.includes(`"${id}"`) ?? false)
    // A variable such as GITHUB_TOKEN is usually set for something else, so being set is no sign for the others.
    const variables = [...keys, ...(isChosen ? (listed?.env ?? []) : [])]
    const isUsed = isChosen || (enabled === undefined && (logins.includes(id) || keys.some(name => env[name])))
    return isUsed ? [{ variables, hosts: [...hosts.map(host => `${host}:443`), ...hostOf(listed?.api)] }] : []
  })
  return { variables: used.flatMap(({ variables }) => variables), hosts: used.flatMap(({ hosts }) => hosts) }
}
