import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'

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
  const { stdout, stderr } = await runRondo(['run', 'a.js', '--preset', preset, '--model', 'deepseek/newest'], {
    cwd: scratch({ 'a.js': `return agent('a')` }),
    model,
  })
  expect(stdout, stderr).toBe('newest true\n')
  expect(stderr).toContain('mine: near')
  expect(stderr).toContain('mine: far')
  expect(readFileSync(preset, 'utf8')).toBe(text)
})

test('the default preset runs background jobs', async () => {
  const model = await startModel(({ exchanges: [started, output] }) => {
    if (!started) return callTool('bash', { command: 'echo from afar', description: 'Echo', run_in_background: true })
    return output?.result ?? callTool('job_output', { job_id: /bash-\d+/.exec(started.result)[0], wait: true })
  })
  const cwd = scratch({ 'a.js': `return agent('a')` })
  expect((await runRondo(['run', 'a.js'], { cwd, model })).stdout).toContain('from afar')
})
