const { existsSync, readFileSync } = process.getBuiltinModule('node:fs')

/** The TCP ports that something listens on, in the caller's network. Empty but on Linux. */
export function listeningPorts(): number[] {
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter(existsSync).map(path => readFileSync(path, 'latin1'))
  const found = tables.join('').matchAll(/^ *\d+: \w+:(\w{4}) \w+:\w{4} 0A /gm)
  return [...new Set([...found].map(([, port = '']) => parseInt(port, 16)))]
}
