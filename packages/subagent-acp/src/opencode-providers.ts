// opencode works with many providers. It gets the keys and hosts of those that the user has set it up for.
import { z } from 'zod'
import { hostOf } from './hosts.ts'

/** The variables of each, and the hosts that opencode's catalogue leaves to the provider's SDK. */
const COMMON: Record<string, [variables: string, hosts: string]> = {
  anthropic: ['ANTHROPIC_API_KEY ANTHROPIC_BASE_URL', 'api.anthropic.com console.anthropic.com platform.claude.com'],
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

interface Evidence {
  env: NodeJS.ProcessEnv
  /** The text of the user's settings, which may have comments. */
  settings: string
  /** The providers in its login file. */
  logins: string[]
  /** What it has cached of its list of providers. */
  catalogue: Record<string, unknown>
}

export function providersInUse({
  env,
  settings,
  logins,
  catalogue,
}: Evidence): Record<'variables' | 'hosts', string[]> {
  const enabled = /"enabled_providers"\s*:\s*\[([^\]]*)/.exec(settings)?.[1]
  const used = Object.keys({ ...COMMON, ...catalogue }).flatMap(id => {
    const [keys = [], hosts = []] = COMMON[id]?.map(list => list.split(' ').filter(Boolean)) ?? []
    const listed = Listed.safeParse(catalogue[id]).data
    const isChosen = settings.includes(`"${id}/`) || (enabled?.includes(`"${id}"`) ?? false)
    // A variable such as GITHUB_TOKEN is usually set for something else, so being set is no sign for the others.
    const variables = [...keys, ...(isChosen ? (listed?.env ?? []) : [])]
    const isUsed = isChosen || (enabled === undefined && (logins.includes(id) || keys.some(name => env[name])))
    return isUsed ? [{ variables, hosts: [...hosts.map(host => `${host}:443`), ...hostOf(listed?.api)] }] : []
  })
  return { variables: used.flatMap(({ variables }) => variables), hosts: used.flatMap(({ hosts }) => hosts) }
}
