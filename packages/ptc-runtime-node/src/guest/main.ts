import { describeThrown, findJsonViolation, type Json } from '@rondo/workflow/portable'
import { encodeFrame, FrameReader } from '../frames.ts'
import type { GuestHeader, HostHeader, NamespaceShape } from '../headers.ts'

const FROM_HOST = 3
const TO_HOST = 4

const { writeSync } = process.getBuiltinModule('node:fs')
const replies = new Map<number, (error: string | undefined, value: Json | undefined) => void>()
let calls = 0

/** Blocks while the pipe is full, so a program that never yields is still heard, and is slowed to the host's pace. */
function send(header: GuestHeader, payload?: Json): void {
  const frame = encodeFrame(header, payload)
  for (let written = 0; written < frame.length;) written += writeSync(TO_HOST, frame, written)
}

function fail(thrown: unknown): void {
  send({ type: 'failed', kind: 'exception', message: describeThrown(thrown) })
}

function install({ global, names, errorClass }: NamespaceShape): void {
  class BindingError extends Error {
    override name = errorClass?.name ?? 'Error'
  }
  const call = (name: string) => (args: unknown) =>
    new Promise((resolve, reject) => {
      const lossy = args === undefined ? undefined : findJsonViolation(args, 'its argument')
      if (lossy) throw new TypeError(`${global}.${name}() takes JSON data, but ${lossy}`)
      const id = ++calls
      replies.set(id, (error, value) => {
        if (error === undefined) resolve(value)
        else reject(Object.assign(new BindingError(error), errorClass && { [errorClass.memberNameProperty]: name }))
      })
      send({ type: 'call', id, global, name }, args as Json | undefined)
    })
  const members: unknown = Object.setPrototypeOf(Object.fromEntries(names.map(name => [name, call(name)])), null)
  Object.assign(globalThis, { [global]: members }, errorClass && { [errorClass.name]: BindingError })
}

async function run(program: string, plainJavaScript: boolean): Promise<void> {
  const vm = process.getBuiltinModule('node:vm')
  let source = `(async () => {${program}\n})()`
  if (!plainJavaScript) source = process.getBuiltinModule('node:module').stripTypeScriptTypes(source)
  const value: unknown = await vm.runInThisContext(source, {
    filename: 'program.ts',
    importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  })
  const lossy = value === undefined ? undefined : findJsonViolation(value, 'result')
  if (lossy) send({ type: 'failed', kind: 'invalid-output', message: `A program must return JSON data, but ${lossy}` })
  else send({ type: 'done' }, value as Json | undefined)
}

function receive(header: HostHeader, payload: Json | undefined): void {
  if (header.type === 'reply') {
    replies.get(header.id)?.(header.error, payload)
    replies.delete(header.id)
  } else {
    header.namespaces.forEach(install)
    run(payload as string, header.plainJavaScript).catch(fail)
  }
}

export function main(): void {
  // The sandbox's launcher needed PATH, and may have set variables of its own.
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name)
  process.on('uncaughtException', fail)
  send({ type: 'hello' })

  const reader = new FrameReader(Infinity)
  new (process.getBuiltinModule('node:net').Socket)({ fd: FROM_HOST, readable: true, writable: false })
    .on('data', chunk => {
      for (const { header, payload } of reader.read(chunk)) receive(header as HostHeader, payload)
    })
    .on('close', () => process.exit())
}
