import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, startModel } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { readPreset } from '../src/preset.ts'

const plugin = word => `export default ctx => { ctx.on('workflow/start', () => ctx.logger('mine').warn('${word}')) }`

test("a preset in any folder gets dsh's plugins from Rondo, and the rest from beside it", async () => {
  const text = `\uFEFF# mine
- name: cordis:include
  config:
    path: worker-thread
    patches:
      - { id: system-prompt, config: { persona: Speak like a pirate. } }
      - insert: [{ name: ./near.mjs }]
- { name: cordis:group, group: true, config: [{ name: third-party }] }
- name: '@deepseek-ai/dsh-llm-deepseek'
  config: { models: [{ id: newest }] }
`.replaceAll('\n', '\r\n')
  const folder = scratch({
    'my presets/p.yml': text,
    'my presets/near.mjs': plugin('near'),
    'node_modules/third-party/package.json': '{ "exports": { "import": "./main.mjs" } }',
    'node_modules/third-party/main.mjs': plugin('far'),
  })
  const preset = join(folder, 'my presets/p.yml')
  const model = await startModel(({ system, model }) => `${model} ${system.includes('like a pirate')}`)
  const env = { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: model.url }
  const rondo = await openRondo({ preset, env, model: 'deepseek/newest' })
  expect(await rondo.run(`return agent('a')`)).toMatchObject({ value: 'newest true' })
  expect(rondo.notices.toSorted()).toEqual(['mine: far', 'mine: near'])
  expect(readFileSync(preset, 'utf8')).toBe(text)
})

test('the default preset runs background jobs', async () => {
  const rondo = await openRondo({
    model({ toolResults: [started, read] }) {
      if (!started) return callTool('bash', { command: 'echo from afar', description: 'Echo', run_in_background: true })
      return read?.output ?? callTool('job_output', { job_id: /bash-\d+/.exec(started.output)[0], wait: true })
    },
  })
  expect((await rondo.run(`return agent('a')`)).value).toContain('from afar')
})

const GROUPED = '- { id: g, name: cordis:group, group: true, config: [{ id: inner, name: "@rondo/files" }] }'
const patched = patches =>
  readPreset(
    join(
      scratch({
        'q.yml': GROUPED,
        'p.yml': `- { name: cordis:include, config: { path: q.yml, patches: ${patches} } }`,
      }),
      'p.yml',
    ),
  )

test('a patch reaches into a group, and to a row that an earlier patch inserted', async () => {
  const [group] = await patched(
    '[{ id: inner, disabled: !!js 1 }, { id: g, insert: [{ id: new, name: "@rondo/shell" }] }, { id: new, config: { a: 1 } }]',
  )
  expect(group.config).toEqual([
    { id: 'inner', name: '@rondo/files', disabled: { __jsExpr: '1' } },
    { id: 'new', name: '@rondo/shell', config: { a: 1 } },
  ])
})

test.for([
  ['[{ id: nobody, disabled: true }]', 'row 1: there is no row "nobody"'],
  ['[{ disabled: true }]', 'needs the id of a row'],
  ['[{ id: inner, name: other }]', 'cannot make it other'],
  ['[{ id: inner, insert: [] }]', 'is not a group'],
  ['[{ id: inner, config: !js 1 }]', 'not valid YAML at line 1'],
])('a patch that would do nothing is refused: %s', ([patches, message]) =>
  expect(patched(patches)).rejects.toThrow(message),
)
