import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Context, symbols } from '@deepseek-ai/cordis'
import Jsonl from '@deepseek-ai/dsh-session-persistence-jsonl'
import { mountRows, scratch } from '@rondo/testkit'
import { untraced } from '@rondo/workflow'
import { expect, onTestFinished, test } from 'vitest'
import { checkDsh } from '../src/check-dsh.ts'
import { NAMES } from '../src/names.ts'
import { describeLack, missingNames } from '../src/needs.ts'
import { skipSurvey } from '../src/stored-sessions.ts'

async function mount() {
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  await mountRows(ctx, { 'system-prompt': {}, tools: {}, session: {}, 'sandbox-policy': { mode: 'workspace-write' } })
  return ctx
}

test.each([
  ['tools', 'view', () => undefined, 'tools.view()'],
  ['tools', 'view', view => agent => ({ visible: view(agent).visible }), 'tools.view()'],
  ['sandboxPolicy', 'overrideOf', () => () => undefined, 'folder and mode'],
  ['sandboxPolicy', 'resolve', resolve => () => resolve(), 'folder and mode'],
])('a dsh whose %s.%s has changed is refused, with what it lacks and its version', async (name, key, change, lack) => {
  const ctx = await mount()
  checkDsh(ctx)
  const service = untraced(ctx.get(name))
  service[key] = change(service[key].bind(service))
  expect(() => checkDsh(ctx)).toThrow(/^Rondo cannot work with dsh 0\.1\.0-rc\.8, which lacks/)
  expect(() => checkDsh(ctx)).toThrow(lack)
})

test('a Cordis whose proxies hide their services is refused', async () => {
  const ctx = await mount()
  const events = new Proxy(ctx.events, { get: (real, key) => (key === symbols.original ? undefined : real[key]) })
  expect(() => checkDsh({ events, get: name => ctx.get(name) })).toThrow("the service behind Cordis's proxy")
})

test('a session store without the member that is patched is refused', async () => {
  const store = new Jsonl(await mount(), { root: scratch() })
  delete store.rootEncodingCheck
  expect(() => skipSurvey(store)).toThrow('rootEncodingCheck')
})

test('each name that a copy of dsh has changed is missed, and so is a package', () => {
  const from = join(scratch(), 'plugin.js')
  const folder = key => join(from, `../node_modules/@deepseek-ai/dsh-${key}`)
  const sourceOf = key => readFileSync(createRequire(import.meta.url).resolve(`@deepseek-ai/dsh-${key}`), 'utf8')
  for (const [key, names] of Object.entries(NAMES)) {
    mkdirSync(folder(key), { recursive: true })
    writeFileSync(join(folder(key), 'package.json'), '{ "version": "0.9.0" }')
    const source = sourceOf(key)
    for (const name of names.split(/\s+/)) {
      writeFileSync(join(folder(key), 'index.js'), source.replaceAll(name, name.replace(/.$/, '_$&')))
      expect(missingNames({ [key]: names }, from)).toEqual([expect.stringContaining(name)])
    }
    writeFileSync(join(folder(key), 'index.js'), source)
  }
  expect(missingNames(NAMES, from)).toEqual([])
  rmSync(folder('tools'), { recursive: true })
  expect(describeLack(missingNames(NAMES, from).join(), from)).toMatch(
    /dsh 0.9.0, which lacks the package \S+dsh-tools/,
  )
})

test('every event of dsh that a port names is among those checked', () => {
  const cwd = join(import.meta.dirname, '../src')
  const source = globSync('**/*.ts', { cwd }).map(file => readFileSync(join(cwd, file), 'utf8'))
  const named = source.join().match(/(?<=(\.on\(\s*|\.append\(|case |type [!=]== )')[a-z-]+\/[a-z/-]+(?=')/g)
  const checked = Object.values(NAMES).join(' ').split(/\s+/)
  expect(named).toContain('agent/request-error')
  expect(named.filter(name => !checked.includes(name) && !/^(rondo|runs|workflow)\//.test(name))).toEqual([])
})
