import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { readAgentFile } from '../src/agent-types.ts'
import { chooseModel } from '../src/models.ts'
import { profileOf } from '../src/profile.ts'
import { start } from './harness.ts'

const HOST = ['read', 'grep', 'write', 'edit', 'bash', 'str_replace_editor', 'mcp__db__query', 'mcp__dbx__drop']
const file = (fields, body = 'Be brief.') => `---\n${fields}\n---\n${body}\n`
const read = text => readAgentFile(join(scratch({ 'my agent.md': text }), 'my agent.md'))
function toolsOf(fields) {
  const { tools = HOST, deniedTools } = profileOf(read(file(fields)), HOST).profile
  return tools.filter(tool => !deniedTools.includes(tool))
}

test.each([
  'tools: Read, Grep',
  'tools: Read Grep',
  'tools: [Read, "Grep"]',
  'tools:\n  - Read\n  - Grep # and not Bash',
  'description: Sorts into: a, b\nuser: "hi" there\ntools:\n- Read\n- Grep',
  '  description: *Very* good: yes\n  tools: Read, Grep',
  'allowed-tools: read, grep',
  'tools: Read, Grep, Bash(git:*), WebFetch, NotebookEdit',
  'tools: [Read, Bash(git log, Write, ls), Grep]',
  'tools: Read, Grep, Bash (echo $(date), Write)',
  'tools: Read, Grep, all except Write',
  'tools: Read, Grep, Bash, Edit\ndisallowedTools: Bash(rm:*), Edit',
  'disallowedTools: [Write, Edit, Bash, mcp__*]',
])('%j gives just read and grep', fields => {
  expect(toolsOf(fields)).toEqual(['read', 'grep'])
})

test('no list means every tool, and a list that comes to nothing means none', () => {
  for (const all of ['name: a', 'tools: *', 'tools: "*"']) expect(toolsOf(all)).toEqual(HOST)
  for (const none of ['tools:', 'tools: []', 'tools: WebFetch', 'tools: Bash(git:*)']) expect(toolsOf(none)).toEqual([])
  for (const rule of ['mcp__db', 'mcp__db__*']) expect(toolsOf(`tools: ${rule}`)).toEqual(['mcp__db__query'])
  expect(toolsOf('tools: Read, Edit\npermissionMode: plan')).toEqual(['read'])
})

test('a BOM and CRLF change nothing, and a file whose restrictions cannot be read is refused', () => {
  const text = file('name: prüfer\ndescription: a: b\ntools: Read\nmodel: haiku', 'Eins.\n\n---\nZwei.')
  expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(read(text))
  expect(read(text)).toMatchObject({ name: 'prüfer', model: 'haiku', instructions: 'Eins.\n\n---\nZwei.' })
  expect(() => read('---\ntools: Read\nNo end.')).toThrow('my agent.md is no agent type')
  expect(() => read(file('tools: { write: false }'))).toThrow('must be a list of tools')
})

test('a child gets its type’s instructions and tools, and the user hears once what was dropped', async () => {
  const { script, model, seen } = await start({
    files: {
      '.claude/agents/team/x.md': file('name: sorter\ntools: Read, WebFetch\nhooks: {}', 'Sort things.'),
      '.agents/agents/mute.md': file('tools: WebFetch'),
    },
    model: ({ tools }) => (tools.includes('structured_output') ? callTool('structured_output', {}) : 'ok'),
  })
  const result = await script(`
    for (const agentType of ['sorter', 'sorter', 'mute']) await agent('a', { agentType })
    await agent('a', { agentType: 'sorter', disallowedTools: ['Read'], schema: { type: 'object' } })`)
  expect(result).toMatchObject({ stopReason: 'completed', failures: [] })
  expect(model.requests[0].system).toContain('Sort things.')
  expect(model.requests.map(({ tools }) => tools.filter(tool => tool !== 'read_image'))).toEqual([
    ...[['read'], ['read'], [], ['structured_output']],
  ])
  expect(seen('log')).toEqual([
    'Agent type "sorter" goes without WebFetch, which this host lacks; it has settings that are ignored: hooks.',
    'Agent type "mute" goes without WebFetch, which this host lacks; it is left with no tools.',
  ])
})

test('types are found in plugins and the home, and an unknown one names the known', async () => {
  const installed = scratch({
    'agents/d.md': file('name: d', 'Fourth.'),
    '.claude-plugin/plugin.json': '{"name":"far"}',
  })
  const { script, model } = await start({
    files: { 'plugins/kit/agents/team/a.md': file('name: a', 'First.'), 'agents/b.md': file('name: b', 'Second.') },
    home: {
      '.claude/agents/c.md': file('name: c', 'Third.'),
      '.claude/plugins/installed_plugins.json': JSON.stringify({ plugins: { 'far@m': [{ installPath: installed }] } }),
    },
  })
  const { error, errorCode } = await script(
    `for (const agentType of ['kit:team:a', 'root:b', 'c', 'far:d', 'other:c']) await agent('x', { agentType })`,
  )
  expect(model.requests.map(({ system }) => /First|Second|Third|Fourth/.exec(system)[0]).join()).toBe(
    'First,Second,Third,Fourth',
  )
  expect(errorCode).toBe('UNSUPPORTED_OPTION')
  expect(error).toContain('"other:c". The known ones are c, kit:a, far:d, general-purpose, Explore, Plan.')
})

test.for([
  ['Explore', false],
  ['Plan', false],
  ['general-purpose', true],
])('%s can run commands, and can write: %s', async ([agentType, writes]) => {
  const cwd = scratch({ 'in.txt': 'seen' }, OUTSIDE_TEMP)
  const command = { command: 'cat in.txt; echo x > out.txt', description: 'Look' }
  const { script, model } = await start({
    cwd,
    model: ({ exchanges: [ran] }) => ran?.result ?? callTool('bash', command),
  })
  expect((await script(`return agent('a', { agentType: '${agentType}' })`)).value).toContain('seen')
  expect([existsSync(join(cwd, 'out.txt')), model.requests[0].tools.includes('write')]).toEqual([writes, writes])
})

const TIERS = {
  anthropic: { haiku: 'claude-haiku-4-5', sonnet: 'claude-sonnet-5', opus: 'claude-opus-5' },
  own: { haiku: 'tiny' },
}
const SONNET = { provider: 'anthropic', model: 'claude-sonnet-5' }
const OWN = { provider: 'own', model: 'big' }
const ALIASES = {
  fast: { provider: 'own', model: 'tiny' },
  fable: { model: 'claude-fable-5' },
  far: { provider: 'gone', model: 'x' },
}

test.each([
  [{ model: 'haiku' }, SONNET, 'claude-haiku-4-5', /runs on claude-haiku-4-5/],
  [{ model: 'Sonnet[1m]' }, SONNET, undefined, /runs on claude-sonnet-5/],
  [{ model: 'opus' }, SONNET, undefined, /claude-opus-5, costs more/],
  [{ model: 'haiku' }, OWN, undefined, /may cost more/],
  [{ model: 'inherit' }, SONNET, undefined, /^$/],
  [{ model: 'claude-opus-4-8' }, SONNET, 'claude-opus-4-8', /^$/],
  [{ model: 'claude-haiku-6' }, SONNET, 'claude-haiku-6', /^$/],
  [{ model: 'claude-3-5-haiku-20241022' }, SONNET, 'claude-haiku-4-5', /runs on/],
  [{ model: 'claude-opus-4-8' }, OWN, undefined, /no opus tier/],
  [{ model: 'other' }, OWN, 'other', /^$/],
  [{ model: 'fable' }, SONNET, 'claude-fable-5', /runs on/],
  [{ model: 'fast' }, SONNET, 'tiny', /runs on tiny/],
  [{ model: 'far' }, SONNET, undefined, /gone is not mounted/],
])('%j under %j runs on %s', (asked, run, model, notice) => {
  const choice = chooseModel(asked, run, ['anthropic', 'own'], { tiers: TIERS, aliases: ALIASES })
  expect([choice.model, choice.notice ?? '']).toEqual([model, expect.stringMatching(notice)])
})

test('an alias reaches the provider as a model that it has, with one notice', async () => {
  const { script, model, seen } = await start({
    files: { '.claude/agents/deep.md': file('model: opus') },
    settings: { aliases: { opus: { model: 'deepseek-v4-pro' } } },
  })
  await script(
    `for (const o of [{ model: 'haiku' }, { model: 'haiku', agentType: 'deep' }, { agentType: 'deep' }]) await agent('a', o)`,
  )
  expect(model.requests.map(request => request.model)).toEqual([
    'deepseek-v4-flash',
    'deepseek-v4-flash',
    'deepseek-v4-pro',
  ])
  expect(seen('log')).toEqual([expect.stringContaining('"haiku" runs on the run'), expect.stringContaining('"opus"')])
})
