// What the live suite runs against.
import type { OpenModel } from './models.ts'
import type { ServerName } from './servers.ts'

export type Target =
  /** A server that the suite starts. */
  | { type: 'own'; name: ServerName; model: OpenModel; weights: string; threads: number }
  /** A server of the user's, as `--base-url` names it. */
  | { type: 'server'; name: string; url: string; modelId?: string }
  /** `key` and `address` are the names of Rondo's variables for it. */
  | { type: 'provider'; name: string; url: string; modelId: string; key: string; address: string }

/** In Rondo's own order. The suite stands between Rondo and the provider, so it needs each one's real address. */
const PROVIDERS = [
  ['deepseek', 'DEEPSEEK_API_KEY', 'DEEPSEEK_BASE_URL', 'https://api.deepseek.com'],
  ['anthropic', 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', 'https://api.anthropic.com'],
  ['openai', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', 'https://api.openai.com/v1'],
  ['gemini', 'GEMINI_API_KEY', 'GOOGLE_GEMINI_BASE_URL', 'https://generativelanguage.googleapis.com'],
  ['gemini', 'GOOGLE_API_KEY', 'GOOGLE_GEMINI_BASE_URL', 'https://generativelanguage.googleapis.com'],
  ['openrouter', 'OPENROUTER_API_KEY', 'OPENROUTER_BASE_URL', 'https://openrouter.ai/api/v1'],
] as const

/** The provider that `model` begins with, or else the first, if its key is set. */
export function providerTarget(model: string | undefined, env: NodeJS.ProcessEnv): Target | undefined {
  const wanted = model?.split('/')[0]
  const found = PROVIDERS.find(([name, key]) => env[key]?.trim() && (wanted ?? name) === name)
  if (!found) return undefined
  const [name, key, address, url] = found
  return { type: 'provider', name, url: env[address] || url, modelId: model ?? name, key, address }
}
