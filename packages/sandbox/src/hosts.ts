// Which hosts a command may reach. A host is judged by its name alone, so nothing here looks one up.
import { BlockList, isIP } from 'node:net'
import { WorkflowError } from '@rondo/workflow'

export interface Host {
  /** As {@link canonicalHost} gives it. `*.example.com` is any name below that one, and `*` is every host. */
  host: string
  /** Without one, every port. */
  port?: number
}

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8)
LOOPBACK.addAddress('0.0.0.0')
LOOPBACK.addAddress('::1', 'ipv6')
LOOPBACK.addAddress('::', 'ipv6')

/** One spelling for each host: lower case, ASCII, no final dot and no brackets. Undefined if it is not a host. */
export function canonicalHost(name: string): string | undefined {
  if (/[\s/\\@?#%]/.test(name) || /:\d*$/.test(isIP(name) ? '' : name)) return undefined
  const host = URL.parse(`http://${isIP(name) === 6 ? `[${name}]` : name}`)?.hostname.replace(/^\[|[\].]$/g, '')
  return host && (isIP(host) || /^[\w-]+(\.[\w-]+)*$/.test(host)) ? host : undefined
}

/** Whether a canonical host is this machine. */
export function isLoopback(host: string): boolean {
  const version = isIP(host)
  return version ? LOOPBACK.check(host, version === 4 ? 'ipv4' : 'ipv6') : /(^|\.)localhost$/.test(host)
}

/** `HOST:PORT`, as {@link parseHost} reads it. */
export function formatHost(host: string, port: number): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`
}

/** `HOST:PORT` of a web address, and nothing for any other text. */
export function hostOf(address = ''): string[] {
  const url = /^https?:\/\//i.test(address) ? URL.parse(address) : null
  const host = url && canonicalHost(url.hostname)
  return host ? [formatHost(host, Number(url.port) || (url.protocol === 'https:' ? 443 : 80))] : []
}

/** Reads `HOST[:PORT]`, `*.HOST[:PORT]` or `*`. Throws `INVALID_ARGUMENT` for anything else. */
export function parseHost(text: string): Host {
  if (text === '*') return { host: '*' }
  const [, wildcard = '', name = '', digits] =
    isIP(text) === 6 ? ['', '', text] : (/^(\*\.)?(.*?)(?::(\d+))?$/.exec(text) ?? [])
  const host = canonicalHost(name)
  if (!host || (wildcard && isIP(host))) {
    const ofUrl = text.includes('://') ? URL.parse(text)?.host : undefined
    if (ofUrl) throw invalid(`A URL cannot be allowed, only its host. Write ${ofUrl} instead.`)
    const examples = 'example.com, example.com:8443, *.example.com, localhost:5432 or [::1]:80'
    throw invalid(`${JSON.stringify(text)} is not a host. Write one such as ${examples}, or '*' for all.`)
  }
  if (digits === undefined) return { host: wildcard + host }
  const port = Number(digits)
  if (port < 1 || port > 65535) throw invalid(`The port of ${text} must be from 1 to 65535.`)
  return { host: wildcard + host, port }
}

/** Whether an entry of `allowed` covers a host. All the names of this machine count as one. */
export function allowsHost(allowed: string[], host: string, port: number): boolean {
  const name = canonicalHost(host)
  if (!name) return false
  return allowed.map(parseHost).some(entry => (entry.port ?? port) === port && covers(entry.host, name))
}

/** The ports of this machine's own services that `allowed` names. */
export function loopbackPorts(allowed: string[]): number[] | 'all' {
  const ports = allowed.map(parseHost).flatMap(entry => (covers(entry.host, 'localhost') ? [entry.port] : []))
  return ports.every(port => port !== undefined) ? [...new Set(ports)] : 'all'
}

function covers(pattern: string, host: string): boolean {
  if (pattern === '*') return true
  if (isLoopback(host)) return isLoopback(pattern)
  return pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : pattern === host
}

const invalid = (message: string): WorkflowError => new WorkflowError(message, 'INVALID_ARGUMENT')
