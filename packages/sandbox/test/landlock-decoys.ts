// What the tests of the Landlock backend aim at.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { createInterface } from 'node:readline'
import { testNeeding } from '@rondo/testkit'
import { onTestFinished } from 'vitest'
import type { Backend } from '../src/backend.ts'
import { landlock } from '../src/landlock/index.ts'

const found = landlock()
export const test = testNeeding(
  'Landlock and Python',
  'problem' in found ? found.problem : !existsSync('/usr/bin/python3') && 'Install python3.',
)

export function backendOf(abi?: number) {
  const backend = landlock(abi) as Backend
  onTestFinished(() => backend.close())
  return backend
}

export const unique = (folder: string) => `${folder}/rondo-test-${Math.random().toString(36).slice(2)}`

/** A listener outside the sandbox. It greets whoever connects. */
export async function decoyListener(address: { path: string } | { host: string; port: 0 }) {
  const server = createServer(socket => socket.on('error', () => undefined).end('hello'))
  await once(server.listen(address), 'listening')
  onTestFinished(() => void server.close())
  return (server.address() as AddressInfo).port
}

export function decoyProcess(...[command = 'sleep', ...args]: string[]) {
  const child = spawn(command, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

export const firstLine = async (stream: NodeJS.ReadableStream) =>
  String((await once(createInterface(stream), 'line'))[0])

export async function startHost(workspace: string, command: string, mode = '') {
  const host = decoyProcess(process.execPath, `${import.meta.dirname}/landlock-host.ts`, workspace, command, mode)
  return { host, ...JSON.parse(await firstLine(host.stdout)) }
}

/** Python that prints what each attempt gave, or its error's name. */
export const ATTEMPT = `
import errno, os, socket as s
def attempt(*steps):
    for step in steps:
        try: print(step() or 'ok', end=' ')
        except OSError as error: print(errno.errorcode[error.errno], end=' ')
def greet(address, family=s.AF_INET):
    client = s.socket(family); client.connect(address); return client.recv(5).decode()
`

export const SERVERS = `${ATTEMPT}
import threading
def serve(address, family=s.AF_INET):
    server = s.socket(family); server.bind(address); server.listen(); server.listen(9)
    threading.Thread(target=lambda: server.accept()[0].send(b'own'), daemon=True).start()
    return server.getsockname()
probe = s.socket(); probe.bind(('127.0.0.1', 0)); free = probe.getsockname(); probe.close()
attempt(lambda: greet(serve(free)), lambda: greet(('localhost', serve(('0.0.0.0', 0))[1])))
for name in ['socket', '/tmp/rondo-test-%d.sock' % os.getpid(), '\\0rondo-test-%d' % os.getpid()]:
    attempt(lambda: greet(serve(name, s.AF_UNIX), s.AF_UNIX))
`

export const DAEMON = '(env -i setsid sh -c "sleep 100 & sleep 100 &" >/dev/null 2>&1 &)'
