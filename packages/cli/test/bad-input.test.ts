import { readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { readArgs } from '../src/args.ts'

const patched = (...patches) => `- name: cordis:include\n  config: { path: default, patches: [${patches.join()}] }\n`

async function refused(args, files, env) {
  const model = await startModel(() => 'unreachable')
  const HOME = scratch()
  const cwd = scratch({ 'job.js': `return agent('a')`, ...files })
  const result = await runRondo(['run', ...args], { cwd, model, env: { HOME, ...env } })
  expect(result.code, result.stderr).toBe(2)
  expect(result.stderr).toMatch(/^rondo: /)
  expect(result.stderr).not.toMatch(/^\s+at /m)
  expect(model.requests).toEqual([])
  return { ...result, HOME }
}

test.each([
  ['a syntax error', ['bad.js'], /bad.js: Syntax error at line 2, column 7/],
  ['a missing file', ['none.js'], /none.js: there is no such file/],
  ['bad meta', ['meta.js'], /meta.js: meta.description/],
  ['malformed --args', ['job.js', '--args', '{"a": oops}'], /--args is not valid JSON at line 1, column 7/],
  ['both kinds of args', ['job.js', '--args', '1', '--args-file', 'a'], /cannot be used with/],
  ['a bad number', ['job.js', '--concurrency', '0'], /whole number/],
  ['an unknown flag', ['job.js', '--modle', 'x'], /unknown option '--modle'[^]*--model/],
  ['a missing key', ['job.js', '--model', 'anthropic/claude-sonnet-5'], /Set ANTHROPIC_API_KEY/],
])('%s is one message, and nothing is written', async (_, args, message) => {
  const files = { 'bad.js': '\nconst = 1', 'meta.js': `export const meta = { name: 'n' }` }
  const { stderr, stdout, HOME } = await refused(args, files)
  expect(stderr).toMatch(message)
  expect([stdout, readdirSync(HOME)]).toEqual(['', []])
})

test('with --json, a refusal is JSON too', async () => {
  const { stdout } = await refused(['job.js', '--json'], {}, { DEEPSEEK_API_KEY: ' ' })
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'refused',
    error: expect.stringMatching(/Set one of DEEPSEEK_API_KEY/),
  })
})

test('an unknown model is refused, naming known ones', async () => {
  const { stderr } = await refused(['job.js', '--model', 'anthropic/claude-nope'], {}, { ANTHROPIC_API_KEY: 'key' })
  expect(stderr).toMatch(/no model anthropic\/claude-nope.*claude-sonnet-5/)
})

test('a RONDO_HOME that cannot be made is refused', async () => {
  expect((await refused(['job.js'], {}, { RONDO_HOME: 'job.js/home' })).stderr).toContain('Set RONDO_HOME')
})

test.each([
  [
    'bad config',
    patched('{ id: workflow-engine, config: { maxTotalAgents: many } }'),
    /row workflow-engine .*maxTotalAgents/,
  ],
  ['a missing service', patched('{ id: ptc-runtime, disabled: true }'), /row workflow-engine .* needs ptcRuntime/],
  ['a plugin that throws', `${patched()}- { id: mine, name: ./throws.mjs }`, /row mine .*not today/],
  ['no agent', '[]', /llm/],
])('a preset with %s is refused', async (_, preset, message) => {
  const { stderr } = await refused(['job.js', '--preset', 'p.yml'], {
    'p.yml': preset,
    'throws.mjs': `export default () => { throw new Error('not today') }`,
  })
  expect(stderr).toMatch(message)
})

test.each([
  ['- name: a\n - b: [', /p.yml is not valid YAML at line 2/],
  ['name: a', /must be a list of rows/],
  ['- { id: a }', /row 1: row.name/],
  [`- { name: '@rondo/workflow-ptc', confg: {} }`, /row 1: .*confg/],
  ['- { id: mine, name: ./absent.mjs }', /row 1 \(mine\): there is no plugin ".\/absent.mjs"/],
  [`- name: '@deepseek-ai/dsh-nope'`, /there is no plugin "@deepseek-ai\/dsh-nope"/],
  [`- name: '@rondo/nope'`, /Rondo's plugins are .*@rondo\/workflow-ptc/],
  [patched('{ id: nope, disabled: true }'), /row 1: there is no row "nope" to patch/],
  ['- { name: cordis:include, config: { path: p.yml } }', /includes itself/],
])('the preset %j is refused before a host boots', async (text, message) => {
  expect((await refused(['job.js', '--preset', 'p.yml'], { 'p.yml': text })).stderr).toMatch(message)
})

test.each([
  ['--preset fast', /no preset "fast". Use default, worker-thread/],
  ['--model gpt-5', /takes provider\/id/],
  ['--base-url localhost:11434 --model m', /must be an http or https URL/],
  ['--base-url http://me:secret@localhost --model m', /must not hold a user name or password. Use an API key.$/m],
  ['--base-url http://127.0.0.1:9', /does not answer/],
  ['--context-window 1000', /needs that flag/],
])('%s is refused', async (flags, message) => {
  expect((await refused(['job.js', ...flags.split(' ')])).stderr).toMatch(message)
})

test('--args is JSON, or else text unless it tries to be JSON', async () => {
  const values = await Promise.all(['[1]', '2', '"a"', 'null', 'fix it', ''].map(args => readArgs({ args })))
  expect(values).toEqual([[1], 2, 'a', null, 'fix it', ''])
  for (const args of ['[1,]', ' {', '"open', `{'a': 1}`])
    await expect(readArgs({ args })).rejects.toThrow(/at line 1, column \d/)
  await expect(readArgs({ argsFile: join(scratch({ a: 'fix it' }), 'a') })).rejects.toThrow('not valid JSON')
})

test('without a sandbox a run is refused with the remedy, and the demo still plays', async () => {
  const env = { RONDO_SANDBOX: 'bubblewrap', PATH: scratch() }
  for (const name of ['bash', 'sh']) symlinkSync(`/bin/${name}`, join(env.PATH, name))
  const { stderr } = await refused(['job.js'], {}, env)
  expect(stderr).toMatch(/^rondo: This machine has no sandbox[^]*Install the package bubblewrap[^]*danger-full-access/)
  const demo = await runRondo(['demo', 'review'], { env })
  expect(demo, demo.stderr).toMatchObject({ code: 0, stderr: expect.stringContaining('The demo goes on without one') })
})
