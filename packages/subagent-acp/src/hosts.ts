import { canonicalHost, formatHost } from '@rondo/sandbox/hosts'

/** `HOST:PORT` of a web address, and nothing for any other text. */
export function hostOf(address = ''): string[] {
  const url = /^https?:\/\//.test(address) ? URL.parse(address) : null
  const host = url && canonicalHost(url.hostname)
  return host ? [formatHost(host, Number(url.port) || (url.protocol === 'https:' ? 443 : 80))] : []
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

const TELEMETRY =
  /(^|[.-])(statsig(api)?|sentry|datadoghq|growthbook)\.|^(ab\.chatgpt\.com|play\.googleapis\.com|downloads\.claude\.ai|mcp-proxy\.anthropic\.com)$/
/** Where agents look for updates and plugins. */
const UPKEEP = /(^|\.)(github\.com|githubusercontent\.com|storage\.googleapis\.com)$/

/**
 * Whether a refused host is one that agents call by themselves, and work as well without.
 * @param isInCommand whether one of its commands is running, which may be what asked.
 */
export const isChatter = (host: string, isInCommand: boolean): boolean =>
  TELEMETRY.test(host) || (!isInCommand && UPKEEP.test(host))
