// Boxes of the Landlock backend with a plain command server, for its tests.
import { existsSync, realpathSync } from 'node:fs'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline'
import type { Backend, Limits, Rule } from '../src/backend.ts'

export const SERVER = `
require('readline').createInterface(process.stdin).on('line', line => {
  const [id, command, cwd, env] = JSON.parse(line)
  const child = require('child_process').spawn('/bin/bash', ['-c', command], { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', text => (output += text))
  child.on('close', () => console.log(JSON.stringify([id, output.trim()])))
})`

export const SYSTEM: Rule[] = ['/usr', '/etc', '/sys', '/lib', '/lib64', '/bin', dirname(dirname(process.execPath))]
  .filter(path => existsSync(path))
  .map(path => ({ path: realpathSync(path), access: 'read' }))

export async function startBox(
  backend: Backend,
  cwd: string,
  rules: Rule[] = [{ path: cwd, access: 'write' }],
  network: Limits['network'] = { gateway: '/nonexistent', ports: [] },
) {
  const box = await backend.launch({ rules: [...SYSTEM, ...rules], links: [], network }, ['-e', SERVER])
  const waiting: ((output: string) => void)[] = []
  box.channel.on('error', () => undefined)
  createInterface(box.channel)
    .on('error', () => undefined)
    .on('line', line => {
      const [id, output] = JSON.parse(line)
      waiting[id]!(output)
    })
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: cwd, LC_ALL: 'C' }
  /** What a shell command prints on both streams. */
  const sh = (command: string) =>
    new Promise<string>(resolve => {
      box.channel.write(`${JSON.stringify([waiting.push(resolve) - 1, command, cwd, env])}\n`)
      void box.exited.then(stderr => resolve(`box ended ${stderr}`.trim()))
    })
  const python = (code: string) => sh(`python3 - <<'END'\n${code}\nEND`)
  return { ...box, sh, python }
}
