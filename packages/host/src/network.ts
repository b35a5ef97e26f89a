// How one host reaches its models: through the proxy of its own environment, trusting the CAs that that names.
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { describeThrown, type Environment } from '@rondo/workflow'
import type { Dispatcher } from 'undici'
import { badInput } from './refusal.ts'

const PROXIES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY']
const EXCEPTIONS = ['no_proxy', 'NO_PROXY']
const CA_FILES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE']

type Init = Pick<RequestInit, 'dispatcher'>

/** It loads and opens nothing until a request needs more than the process's own `fetch`. */
export class Network {
  readonly #environment: Environment
  readonly #warn: (text: string) => void
  /** One for each proxy, with and without the CAs. */
  readonly #dispatchers = new Map<string, Promise<Dispatcher>>()
  #trusted?: Promise<string[] | undefined>

  constructor(environment: Environment, warn: (text: string) => void) {
    this.#environment = environment
    this.#warn = warn
  }

  /** @throws WorkflowError if a proxy is set that could not be used. */
  static check({ env }: Environment): void {
    for (const name of PROXIES) {
      const given = env[name]
      // It may hold a password, so it is not repeated.
      if (
        given &&
        !/^(https?|socks|socks5h?):$/.test(URL.parse(given.includes('://') ? given : `http://${given}`)?.protocol ?? '')
      )
        throw badInput(`${name} must be the URL of an http, https or socks5 proxy, such as http://proxy.example:3128.`)
    }
  }

  /** Undefined if requests go straight there. Those to this machine always do. */
  async proxyFor(url: string): Promise<URL | undefined> {
    const { env } = this.#environment
    if (!PROXIES.some(name => env[name])) return undefined
    const { userProxies } = await import('@rondo/sandbox/proxy')
    const { protocol, hostname, port } = new URL(url)
    const [scheme, usualPort] = protocol === 'https:' ? (['https', 443] as const) : (['http', 80] as const)
    // Not npm's proxy, which may reach only registries.
    const variables = Object.fromEntries([...PROXIES, ...EXCEPTIONS].map(name => [name, env[name]]))
    return userProxies(variables)(scheme, hostname.replace(/[[\]]/g, ''), Number(port) || usualPort)
  }

  /** What `fetch` needs for `url`. @param patient lifts Node's limit of 300 s on the wait for headers and for each chunk. */
  async initFor(url: string, patient = false): Promise<Init> {
    const proxy = await this.proxyFor(url)
    const ca = [url, proxy?.href].some(each => each?.startsWith('https:')) ? await this.#cas() : undefined
    if (!proxy && !ca && !patient) return {}
    const key = `${proxy?.href ?? ''} ${ca?.length ?? 0}`
    const dispatcher = this.#dispatchers.get(key) ?? open(proxy, ca)
    this.#dispatchers.set(key, dispatcher)
    // Node's types are those of its own, older undici.
    return { dispatcher: await dispatcher } as unknown as Init
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#dispatchers.values()].map(async each => (await each).destroy()))
    this.#dispatchers.clear()
  }

  #cas(): Promise<string[] | undefined> {
    return (this.#trusted ??= (async () => {
      const { env, cwd } = this.#environment
      const extra = CA_FILES.flatMap(name => {
        try {
          return env[name] ? readFileSync(resolve(cwd, env[name]), 'utf8') : []
        } catch (error) {
          this.#warn(`The certificates in ${name} are not trusted: ${describeThrown(error)}`)
          return []
        }
      })
      return extra.length > 0 ? [...(await import('node:tls')).getCACertificates(), ...extra] : undefined
    })())
  }
}

/** It has no limits on time, since every adapter has its own on silence. */
async function open(proxy: URL | undefined, ca: string[] | undefined): Promise<Dispatcher> {
  const { Agent, ProxyAgent } = await import('undici')
  // One context for all connections, since making it parses every certificate.
  const tls = ca && { secureContext: (await import('node:tls')).createSecureContext({ ca }) }
  const limits = { headersTimeout: 0, bodyTimeout: 0 }
  if (!proxy) return new Agent({ ...limits, connect: tls })
  return new ProxyAgent({
    ...limits,
    // undici always leaves it to the proxy to look a name up, which is all that the "h" asks for.
    uri: proxy.href.replace(/^socks5h:/, 'socks5:'),
    proxyTunnel: false,
    requestTls: tls,
    // Given this, it would speak TLS to a SOCKS proxy too.
    proxyTls: proxy.protocol === 'https:' ? tls : undefined,
  })
}
