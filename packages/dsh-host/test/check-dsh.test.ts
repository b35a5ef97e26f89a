import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Context, symbols } from '@deepseek-ai/cordis'
import { DeepSeekAdapter } from '@deepseek-ai/dsh-llm-deepseek'
import Jsonl from '@deepseek-ai/dsh-session-persistence-jsonl'
import { mountRows, scratch } from '@rondo/testkit'
import { untraced } from '@rondo/workflow'
import { expect, onTestFinished, test, vi } from 'vitest'
import { checkDsh } from '../src/check-dsh.ts'
import { NAMES } from '../src/names.ts'
import { describeLack, missingNames } from '../src/needs.ts'
import * as deepseek from '../src/rows/deepseek.ts'
import Sessions from '../src/rows/sessions.ts'
import Subprocesses from '../src/rows/subprocesses.ts'
import { skipSurvey } from '../src/stored-sessions.ts'

async function mount() {
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  await mountRows(ctx, {
    'system-prompt': {},
    tools: {},
    session: {},
    agent: {},
    goal: {},
    'sandbox-policy': { mode: 'workspace-write' },
  })
  return ctx
}

test.each([
  ['tools', 'view', () => undefined, 'tools.view()'],
  ['tools', 'view', view => agent => ({ visible: view(agent).visible }), 'tools.view()'],
  ['goals', 'resolved', () => ({}), 'cap on goal rounds'],
  ['sandboxPolicy', 'overrideOf', () => () => undefined, 'folder and mode'],
  ['sandboxPolicy', 'resolve', resolve => () => resolve(), 'folder and mode'],
])('a dsh whose %s.%s has changed is refused, with what it lacks and its version', async (name, key, change, lack) => {
  const ctx = await mount()
  checkDsh(ctx)
  const service = untraced(ctx.get(name))
  service[key] = change(service[key].bind?.(service))
  expect(() => checkDsh(ctx)).toThrow(/^Rondo cannot work with dsh 0\.1\.0-rc\.8, which lacks/)
  expect(() => checkDsh(ctx)).toThrow(lack)
})

test.each([
  [symbols.original, "the service behind Cordis's proxy"],
  ['_hooks', "Cordis's table of listeners"],
])('a Cordis that hides %s is refused', async (hidden, lack) => {
  const ctx = await mount()
  const events = new Proxy(ctx.events, { get: (real, key) => (key === hidden ? undefined : real[key]) })
  expect(() => checkDsh({ events, get: name => ctx.get(name) })).toThrow(lack)
})

test.each(['encodeEventBatch', 'encodeMaterialization'])(
  'the sessions row refuses a store without %s',
  async member => {
    const [ctx, method] = [await mount(), Object.getOwnPropertyDescriptor(Jsonl.prototype, member)]
    onTestFinished(() => void Object.defineProperty(Jsonl.prototype, member, method))
    delete Jsonl.prototype[member]
    expect(() => new Sessions(ctx, { root: scratch() })).toThrow(member)
  },
)

test('the DeepSeek row refuses an adapter that would keep its own user id', async () => {
  const ctx = await mount()
  await mountRows(ctx, { llm: {} })
  const Base = Object.getPrototypeOf(DeepSeekAdapter)
  onTestFinished(() => void Object.setPrototypeOf(DeepSeekAdapter, Base))
  // As if the adapter kept its options under another name.
  Object.setPrototypeOf(DeepSeekAdapter, function () {
    return new Proxy(this, { get: (real, key) => (key === 'config' ? undefined : real[key]) })
  })
  await expect(ctx.plugin(deepseek, {}).then(() => 'mounted')).rejects.toThrow('resolveUserId')
})

test("the subprocess row refuses a service whose listener for the process's exit is not where it was", async () => {
  const ctx = await mount()
  const elsewhere = vi.spyOn(process, 'prependListener').mockReturnValue(process)
  onTestFinished(() => elsewhere.mockRestore())
  expect(() => new Subprocesses(ctx)).toThrow("listener for the process's exit")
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

test('every need that a port declares is checked, and so is every event of dsh that it names', () => {
  const cwd = join(import.meta.dirname, '../src')
  const source = globSync('**/*.ts', { cwd }).map(file => readFileSync(join(cwd, file), 'utf8'))
  const named = source.join().match(/(?<=(\.on\(\s*|\.append\(|case |type [!=]== )')[a-z-]+\/[a-z/-]+(?=')/g)
  const checked = Object.values(NAMES).join(' ').split(/\s+/)
  for (const needs of source.join().match(/\w+_NEEDS\b/g)) expect(source.join()).toContain(`  ...${needs},`)
  expect(named).toContain('agent/request-error')
  expect(named.filter(name => !checked.includes(name) && !/^(rondo|model|runs|workflow)\//.test(name))).toEqual([])
})
