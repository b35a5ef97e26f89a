// The proxy that the user's own tools go through.
import { BlockList, isIP } from 'node:net'
import { join } from 'node:path'
import { isLoopback } from '../hosts.ts'
import { textOf } from './disk.ts'
import { PAIRS } from './formats.ts'

/** Gives the user's proxy for a host, from their variables or else npm's settings. Loopback never has one. */
export function userProxies(env: NodeJS.ProcessEnv) {
  const npmrc = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG ?? (env.HOME && join(env.HOME, '.npmrc'))
  const npm = PAIRS.parse((npmrc && textOf(npmrc)) ?? '')
  const variable = (name: string) => env[name] || env[name.toUpperCase()]
  const setting = (key: string) => {
    const value = variable(`npm_config_${key.replace('-', '_')}`) ?? npm[key]
    if (typeof value !== 'string' || /^(false|null)$/.test(value)) return undefined
    return value.replace(/^["']|["']$/g, '').replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? '')
  }
  const proxies = {
    http: variable('http_proxy') || variable('all_proxy') || setting('proxy'),
    https: variable('https_proxy') || variable('all_proxy') || setting('https-proxy') || setting('proxy'),
  }
  const exceptions = (variable('no_proxy') || setting('noproxy') || '').toLowerCase().split(/[\s,]+/)

  return (scheme: 'http' | 'https', host: string, port: number): URL | undefined => {
    const proxy = proxies[scheme]
    if (!proxy || isLoopback(host) || exceptions.some(entry => excepts(entry, host, port))) return undefined
    const url = URL.parse(proxy.includes('://') ? proxy : `http://${proxy}`)
    if (!url) throw new Error("the user's proxy setting is not a URL")
    return url
  }
}

function excepts(entry: string, host: string, port: number): boolean {
  const [address = '', bits] = entry.split('/')
  if (bits && isIP(address) && isIP(address) === isIP(host)) {
    const family = isIP(host) === 4 ? 'ipv4' : 'ipv6'
    const range = new BlockList()
    range.addSubnet(address, Number(bits), family)
    return range.check(host, family)
  }
  const name = entry.replace(/^\*?\.|[[\]]/g, '')
  return entry === '*' || [host, `${host}:${port}`].some(own => own === name || own.endsWith(`.${name}`))
}
