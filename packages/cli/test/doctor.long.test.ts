import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'

async function doctor(args, options) {
  const { code, stdout, stderr } = await runRondo(['doctor', '--json', ...args], options)
  const { ok, checks } = JSON.parse(stdout)
  return { code, ok, all: stdout + stderr, ...Object.fromEntries(checks.map(check => [check.name, check])) }
}

const preset = patch => ({
  'my.yml': JSON.stringify([{ name: 'cordis:include', config: { path: 'default', patches: [patch] } }]),
})

test('on a sound machine it exits with 0, asks no model, prints no key and leaves nothing behind', async () => {
  const [model, HOME, cwd] = [await startModel(() => 'OK'), scratch(), scratch()]
  const found = await doctor([], { model, cwd, env: { HOME } })
  expect(found).toMatchObject({
    code: 0,
    ok: true,
    node: { status: 'ok', detail: process.versions.node },
    git: { status: 'ok' },
    sandbox: {
      status: 'ok',
      rows: 'write read git variables network processes read-only scripts'
        .split(' ')
        .map(name => ({ name, status: 'ok' })),
    },
    model: { status: 'ok', detail: expect.stringContaining('DEEPSEEK_API_KEY') },
  })
  expect(found.all).not.toContain('scripted-secret')
  expect([model.requests, readdirSync(HOME), readdirSync(cwd)]).toEqual([[], [], []])
})

test('what stops Rondo working gives 1, each with its remedy', async () => {
  const cwd = scratch({ file: '', ...preset({ id: 'tool-bash', disabled: true }) })
  const { code, stdout } = await runRondo(['doctor', '--preset', 'my.yml', '--model', 'openai'], {
    cwd,
    env: { RONDO_HOME: join(cwd, 'file/home') },
  })
  expect(code).toBe(1)
  expect(stdout).toMatch(/^✗ home +cannot write in .*\n +Set RONDO_HOME/m)
  expect(stdout).toMatch(/^✗ sandbox +a command did not run/m)
  expect(stdout).toMatch(/^✗ model .*\n +.*Set OPENAI_API_KEY/m)
})

const UNCONFINED = preset({ id: 'sandbox-policy', config: { mode: 'danger-full-access' } })

test('having no key is only a warning, since there are other ways to a model', async () => {
  const model = { status: 'warning', remedy: expect.stringContaining('DEEPSEEK_API_KEY') }
  expect(await doctor(['--preset', 'my.yml'], { cwd: scratch(UNCONFINED) })).toMatchObject({ code: 0, model })
})

test('a sandbox that is off and a dsh that is missing are only warnings', async () => {
  const cwd = scratch(UNCONFINED)
  const model = await startModel(() => 'OK')
  expect(await doctor(['--preset', 'my.yml', '--dsh', './nothing', '--ping'], { cwd, model })).toMatchObject({
    code: 0,
    sandbox: { status: 'warning', detail: expect.stringMatching(/^off/) },
    dsh: { status: 'warning', remedy: 'Check the path in --dsh.' },
    model: { status: 'ok', detail: expect.stringMatching(/answered$/) },
  })
  expect(model.requests).toHaveLength(1)
})

test('--ping finds a refused key, and hides it where the server repeats it', async () => {
  const model = await startModel(({ headers }) => ({ status: 401, message: `Bad key: ${headers.authorization}` }))
  const env = { RONDO_API_KEY: 'my-own-key-123' }
  const found = await doctor(['--ping', '--base-url', model.url, '--model', 'local', '--preset', 'my.yml'], {
    env,
    cwd: scratch(UNCONFINED),
  })
  expect(found).toMatchObject({ code: 1, model: { status: 'failed', detail: expect.stringContaining('Bad key') } })
  expect(found.all).not.toContain(env.RONDO_API_KEY)
})
