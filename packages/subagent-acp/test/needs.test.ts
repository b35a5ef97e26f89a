import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { hostname } from 'node:os'
import { join, relative } from 'node:path'
import { scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { isChatter } from '../src/confined.ts'
import { findInstall } from '../src/install.ts'
import { takeRefresh } from '../src/login.ts'
import { baseUrlHosts, claudeNeeds, codexNeeds, opencodeNeeds } from '../src/needs.ts'
import { makeStateFolder, tidyStateFolders } from '../src/state.ts'

const real = { one: { type: 'oauth', access: 'a', refresh: 'r', expires: 1 }, two: { type: 'api', key: 'k' } }
const refreshed = { access: 'a2', refresh: 'r2', expires: 2 }

test.each([
  ['new tokens', { one: refreshed }, refreshed],
  ['new tokens and a setting', { one: { ...refreshed, type: 'wellknown' }, 'https://x': { token: 't' } }, refreshed],
  ['tokens that are spent', { one: { access: 'a0', refresh: 'r0', expires: 0 } }, {}],
  ['a wiped token', { one: { ...refreshed, refresh: '' } }, {}],
  ['a token of another type', { one: { ...refreshed, access: ['x'] } }, {}],
  ['a logout', {}, {}],
  ['another key', { two: { type: 'api', key: 'theirs' } }, {}],
])("of a copy with %s, only a refresh reaches the user's login", (_, copy, taken) => {
  expect(takeRefresh(real, copy, new Set(['a', 'r', 'a0', 'r0']))).toEqual({ ...real, one: { ...real.one, ...taken } })
})

test("a provider's key and host are read from Codex's settings, and an MCP server's are not", () => {
  const config = `[model_providers.mine]\nbase_url = "http://localhost:11434/v1"\nenv_key = "MINE_KEY"
    # base_url = "https://old.example"\n[mcp_servers.x]\nurl = "https://mcp.example"`
  const { named, settings, variables } = codexNeeds({ env: {}, home: scratch({ '.codex/config.toml': config }) })
  expect([named, baseUrlHosts(settings, variables)]).toEqual([['MINE_KEY'], ['localhost:11434']])
})

test('opencode gets the keys and hosts of the providers that it is set up for, and no others', () => {
  const catalogue = { zai: { env: ['ZHIPU_API_KEY'], api: 'https://api.z.ai/v4' }, hub: { env: ['GITHUB_TOKEN'] } }
  const home = scratch({
    '.config/opencode/opencode.jsonc': '{ "model": "zai/glm", } // mine',
    '.cache/opencode/models.json': JSON.stringify(catalogue),
  })
  const env = { GROQ_API_KEY: 'k', GITHUB_TOKEN: 't' }
  const { named, hosts } = opencodeNeeds({ env, home })
  expect(named).toEqual(['GROQ_API_KEY', 'ZHIPU_API_KEY'])
  expect(hosts.filter(host => !/opencode|models/.test(host))).toEqual(['api.groq.com:443', 'api.z.ai:443'])
  expect(
    opencodeNeeds({ env: { ...env, OPENCODE_CONFIG_CONTENT: '{"enabled_providers":["zai"]}' }, home }).named,
  ).toEqual(['ZHIPU_API_KEY'])
})

test.each([
  [{ CLAUDE_CODE_USE_BEDROCK: '1' }, 'bedrock-runtime.us-east-1.amazonaws.com bedrock.us-east-1.amazonaws.com'],
  [{ CLAUDE_CODE_USE_MANTLE: '1', AWS_REGION: 'eu-west-1' }, 'bedrock-mantle.eu-west-1.api.aws'],
  [{ CLAUDE_CODE_USE_VERTEX: '1' }, 'oauth2.googleapis.com us-east5-aiplatform.googleapis.com'],
  [
    { CLAUDE_CODE_USE_VERTEX: '1', CLOUD_ML_REGION: 'global', VERTEX_REGION_CLAUDE_HAIKU_4_5: 'eu' },
    'oauth2.googleapis.com aiplatform.googleapis.com aiplatform.eu.rep.googleapis.com',
  ],
  [{ ANTHROPIC_FOUNDRY_RESOURCE: 'mine' }, 'mine.services.ai.azure.com'],
])("with %j, Claude gets that cloud's hosts and no other's", (env, expected) => {
  const { hosts } = claudeNeeds({ env, home: scratch(), project: '/work' })
  expect(hosts.filter(host => !/anthropic|claude/.test(host)).join(' ')).toBe(expected.replace(/\S+/g, '$&:443'))
})

test('a refusal of GitHub is noted only while a command runs, and one of telemetry never', () => {
  const hosts = ['github.com', 'http-intake.logs.us5.datadoghq.com', 'api.example.com']
  expect([true, false].map(isInCommand => hosts.map(host => isChatter(host, isInCommand)))).toEqual([
    [false, true, false],
    [true, true, false],
  ])
})

test.each([
  ['run ~/loose.js --root ~ --config=../a.yml', ['a.yml', 'beside.js', 'loose.js', 'node_modules']],
  ['KEY=../notes run "$HOME/pkg/bin/a.js" > ../notes', ['node_modules', 'pkg', 'pkg/bin/a.js']],
  ['run ../node_modules/x/a.js', ['node_modules', 'node_modules/x/a.js']],
])('%s opens its own files, and not the folder of the user', (command, opened) => {
  const names = 'loose.js beside.js notes a.yml package.jsonc pkg/package.json pkg/bin/a.js node_modules/x/a.js work/a'
  const home = scratch(Object.fromEntries(names.split(' ').map(name => [name, ''])))
  const around = { cwd: join(home, 'work'), env: { HOME: home }, userHome: home, general: [home], isWork: () => false }
  expect(
    findInstall(command, around)
      .named.map(path => relative(home, path))
      .sort(),
  ).toEqual(opened)
})

test('the state that a killed host left loses its login, old transcripts go, and no link is followed', async () => {
  const dead = `agents/${new Date().toISOString().slice(0, 10)}-codex.open-${2 ** 22 + 1}@${hostname()}`
  const files = [`${dead}/codex/auth.json`, `${dead}/codex/sessions/a`, 'agents/2020-01-01-codex/codex/sessions/a']
  const records = scratch(Object.fromEntries([...files, 'users/settings.json'].map(name => [name, ''])))
  symlinkSync(join(records, 'users'), join(records, dead, 'claude'))
  const live = makeStateFolder(records, 'codex')
  await tidyStateFolders(records)
  expect(readdirSync(join(records, dead.replace(/\.open.*/, ''), 'codex'))).toEqual(['sessions'])
  expect(readdirSync(join(records, 'agents'))).toHaveLength(2)
  expect([live, join(records, 'users/settings.json')].map(existsSync)).toEqual([true, true])
})
