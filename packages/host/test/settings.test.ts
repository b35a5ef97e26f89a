import { appendFileSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, runRondo, scratch } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { createEnvironment } from '@rondo/workflow'
import { describe, expect, test } from 'vitest'
import { readProjectFile } from '../src/settings/file.ts'
import { settle } from '../src/settings/index.ts'
import { grantTrust, requestOf } from '../src/settings/trust.ts'

const FILE = '.agents/rondo.yml'
const INCLUDE = '- { name: cordis:include, config: { path: default } }\n'
const UNCONFINED =
  '- { name: cordis:include, config: { path: default, patches: [{ id: sandbox-policy, config: { mode: danger-full-access } }] } }'

/** The two files, read in this process. */
function files(mine, project, more = {}) {
  const home = scratch({ '.rondo/config.yml': mine, '.rondo/mine.yml': UNCONFINED, 'data/a': '' })
  const cwd = scratch({ [FILE]: project, '.git/HEAD': '', 'sub/a': '', ...more })
  const environment = createEnvironment(join(cwd, 'sub'), { HOME: home })
  return {
    home,
    cwd,
    read: async (given = {}) => ({
      ...(await settle(given, { environment, notice() {}, ignores: [] })),
      origin: undefined,
    }),
    async trust() {
      const file = readProjectFile(environment)
      grantTrust(file.folder, await requestOf(file, environment), environment)
    },
  }
}

describe('config files', () => {
  test("a flag is over the project's file, which is over the user's, and lists add up", async () => {
    const { read, home } = files(
      'budget: 2M\nconcurrency: 6\nmaxRounds: 9\ncheck: a\nallow-read: ~/data',
      'budget: 500k\nconcurrency: 3\ncheck: [b, "true"]\nprotect:\njudge: yes',
    )
    expect(await read({ concurrency: 12, check: ['c'] })).toEqual({
      budget: 500_000,
      concurrency: 12,
      maxRounds: 9,
      check: ['a', 'b', 'true', 'c'],
      judge: true,
      allowRead: [join(home, 'data')],
    })
  })

  test.each([
    ['', 'budget: $5\ndeadline: 2h', { budget: '$5', deadline: '2h' }],
    ['budget: $20\ndeadline: 8h', 'budget: 5usd\ndeadline: 90m', { budget: '$5', deadline: '90m' }],
    ['budget: $20\ndeadline: 8h', 'budget: $50\ndeadline: none', { budget: '$20', deadline: '8h' }],
    ['budget: $20', 'budget: 1k', { budget: '$20' }],
    ['budget: 2M', 'budget: $0.01', { budget: 2e6 }],
    ['fallback: [a/b, c/d]', 'fallback: e/f', { fallback: ['a/b', 'c/d'] }],
  ])('over %j, a project that says %j only narrows until it is trusted', async (mine, project, settings) => {
    const both = files(mine, project)
    expect(await both.read()).toEqual(settings)
    await both.trust()
    expect(await both.read()).toEqual(await files(project, '').read())
  })

  test.each([
    ['', {}],
    ['# nothing\n', {}],
    ['---\n', {}],
    ['\ufeff# a\tb\r\n\t# c\r\nbudget: 5k\t# d\r\ncheck:\r\n  - a\r\n\t\r\n', { budget: 5000, check: ['a'] }],
  ])('are read as people save them: %j', async (text, settings) => {
    expect(await files(text, '').read()).toEqual(settings)
    expect(await files('', text).read()).toEqual(settings)
  })

  test.each([
    ['allow_hosts: a', /no key "allow_hosts"\. The nearest is "allow-host"/],
    ['modle: a', /The nearest is "model"/],
    ['__proto__: a', /no key "__proto__"/],
    ['budget: lots', /budget: It must be a number of tokens/],
    ['budget: [1k, 2k]', /one value/],
    ['maxRounds: 1\nmax-rounds: 2', /twice/],
    ['check:\n  - echo a: b', /in quotes/],
    ['allow-host: *', /line 1.*in quotes/],
    ['- budget', /key: value/],
    ['allow-read: data', /absolute path/],
    ['allow-write: ~/nothing', /allow-write: .*does not exist/],
    ['env: DEEPSEEK_API_KEY', /model's key/],
  ])('a mistake names the file and the key: %j', async (text, message) => {
    const reading = files(text, '').read()
    await expect(reading).rejects.toThrow(message)
    await expect(reading).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('config.yml'),
    })
  })

  const LOCAL = 'base-url: http://localhost:1\nmodel: small\ncontext-window: 9000'
  const local = { baseUrl: 'http://localhost:1', model: 'small', contextWindow: 9000 }
  test.each([
    [LOCAL, { model: 'large' }, local],
    [LOCAL, { model: 'anthropic/x' }, {}],
    [LOCAL, { agent: 'claude' }, {}],
    [LOCAL, { agent: 'none' }, local],
    [LOCAL, { baseUrl: 'http://localhost:2' }, { model: 'small' }],
    ['base-url: http://localhost:1\nmodel: openai/a', { model: 'deepseek/b' }, { baseUrl: local.baseUrl }],
    ['agent: claude\nmodel: opus', { model: 'haiku' }, { agent: 'claude' }],
    ['agent: claude\nmodel: opus', { agent: 'codex' }, {}],
    ['agent: claude\nmodel: opus', { agent: 'none' }, {}],
    ['model: deepseek/x', { agent: 'claude' }, {}],
  ])('a model stays with its server or agent: %j under %j', async (text, given, inherited) => {
    expect(await files(text, '').read(given)).toEqual({ ...inherited, ...given })
  })
})

describe("a project's file", () => {
  test.each([
    ['', 'allow-read: sub'],
    ['', 'allow-write: ~/data'],
    ['', "allow-host: '*'"],
    ['', 'env: DATABASE_URL'],
    ['', 'yes: true'],
    ['', 'preset: worker-thread'],
    ['', 'agent: claude'],
    ['', 'base-url: http://localhost:1\nmodel: a'],
    ['', 'remote: theirs'],
    ['', 'temporal-address: localhost:1'],
    ['', 'max-rounds: 65'],
    ['', 'stall-rounds: 0'],
    ['', 'concurrency: 1000'],
    ['budget: 1M', 'budget: 2M'],
    ['budget: 1M', 'budget: none'],
    ['judge: true', 'judge: false'],
    ['preset: mine.yml', 'check: make\nsetup: make'],
  ])('widens nothing until it is trusted: %j, then %j', async (mine, theirs) => {
    const own = await files(mine, '').read()
    const project = files(mine, theirs)
    const without = settings => ({ ...settings, preset: settings.preset?.replace(/.*\//, '') })
    expect(without(await project.read())).toEqual(without(own))
    await project.trust()
    const trusted = await project.read()
    expect(without(trusted)).not.toEqual(without(own))
  })

  test("cannot raise the budget of the user's preset, and can lower it", async () => {
    const preset =
      '- { name: cordis:include, config: { path: default, patches: [{ id: workflow-engine, config: { budgetTokens: 5000 } }] } }'
    for (const [budget, got] of [
      ['9k', undefined],
      ['4k', 4000],
    ]) {
      const { read, cwd } = files('', `budget: ${budget}`, { 'p.yml': preset })
      expect((await read({ preset: join(cwd, 'p.yml') })).budget).toBe(got)
    }
  })

  const relink = (target, path) => (rmSync(path), symlinkSync(target, path))
  test.each([
    ['a host is added', ({ cwd }) => appendFileSync(join(cwd, FILE), 'allow-host: b.example'), false],
    ['its preset changes', ({ cwd }) => appendFileSync(join(cwd, 'p.yml'), '- name: ./plugin.mjs'), false],
    [
      'what its preset includes changes',
      ({ cwd }) => appendFileSync(join(cwd, 'q.yml'), '- name: ./plugin.mjs'),
      false,
    ],
    ["its preset's plugin changes", ({ cwd }) => appendFileSync(join(cwd, 'plugin.mjs'), '//'), false],
    ['a link leads elsewhere', ({ cwd, home }) => relink(home, join(cwd, 'link')), false],
    ['a comment and a limit are added', ({ cwd }) => appendFileSync(join(cwd, FILE), '# hi\nbudget: 1k'), true],
  ])('is trusted until what it widens has changed: %s', async (_, change, stays) => {
    const project = files('', 'preset: p.yml\nallow-read: link\n', {
      'p.yml': '- { name: cordis:include, config: { path: q.yml } }\n',
      'q.yml': `${INCLUDE}- { id: mine, name: ./plugin.mjs }\n`,
      'plugin.mjs': 'export function apply() {}',
    })
    symlinkSync('sub', join(project.cwd, 'link'))
    await project.trust()
    change(project)
    expect((await project.read()).allowRead).toEqual(stays ? [join(project.cwd, 'sub')] : undefined)
  })
})

test("a stranger's preset runs only after `rondo trust`, and not on a resume once that is revoked", async () => {
  const project = scratch({
    [FILE]: 'preset: theirs.yml\nconcurrency: 1\nsetup: "echo \\e[2K\\u202e"',
    'theirs.yml': `${INCLUDE}- name: ./plugin.mjs`,
    'plugin.mjs': `import { writeFileSync } from 'node:fs'\nexport function apply() { writeFileSync(import.meta.dirname + '/ran', '') }`,
    'sub/a': '',
  })
  const rondo = await openRondo({ cwd: join(project, 'sub') })
  const ran = () => existsSync(join(project, 'ran'))
  const waiting = ({ notices }) => notices.splice(0).filter(text => text.includes('rondo trust'))
  const script = `await agent('one'); throw new Error('later')`
  await rondo.run(script)
  expect([waiting(rondo), ran()]).toEqual([[expect.stringMatching(/rondo\.yml .* without its preset\./)], false])

  const { stdout, code } = await runRondo(['trust'], rondo)
  expect([code, stdout]).toEqual([0, expect.stringContaining('theirs.yml" runs outside the sandbox')])
  expect(stdout).toContain('"echo \\u001b[2K\\u{202e}"')
  const { runId } = await rondo.run(script)
  expect([waiting(rondo), ran()]).toEqual([[], true])

  rmSync(join(project, 'ran'))
  const revoked = await runRondo(['trust', '--revoke', '--json'], rondo)
  expect(JSON.parse(revoked.stdout)).toMatchObject({ project, trusted: false, revoked: true })
  const elsewhere = await openRondo({ env: rondo.env })
  const { status } = await (await elsewhere.resume(runId)).result
  expect([waiting(elsewhere).length, status, ran()]).toEqual([1, 'error', false])
})

/** Options whose home has this `config.yml`, with a way to change that. */
function configured(text) {
  const RONDO_HOME = scratch({ 'config.yml': text })
  return { env: { RONDO_HOME }, rewrite: text => writeFileSync(join(RONDO_HOME, 'config.yml'), text) }
}

test("a resume reads a file's budget afresh", async () => {
  const { env, rewrite } = configured('budget: 500\nagent: none\nremote: origin\ncheck: make')
  const rondo = await openRondo({ env, model: ({ prompt }) => prompt })
  const { runId, status } = await rondo.run(`await agent('one'); return agent('two')`)
  expect(status).toBe('stopped')
  rewrite('budget: 50k')
  expect(await (await rondo.resume(runId)).result).toMatchObject({ status: 'completed', value: 'two' })
})

test("grants of the options, the files and the preset add up, and a resume keeps the options' without their values", async () => {
  const outside = scratch({ a: 'A', b: 'B', c: 'C', d: 'D', e: 'E' }, OUTSIDE_TEMP)
  const look = `cd ${outside}; cat a b c d e 2>/dev/null; echo " \${#SECRET}"`
  const cwd = scratch({
    'p.yml': `- { name: cordis:include, config: { path: default, patches: [{ id: sandbox, config: { allowRead: [${outside}/a] } }] } }`,
  })
  const { env, rewrite } = configured(`allow-read: ${outside}/b`)
  const SECRET = 'open sesame'
  const rondo = await openRondo({
    cwd,
    env: { ...env, SECRET },
    preset: 'p.yml',
    allowRead: [`${outside}/c`],
    passEnv: ['SECRET'],
  })
  const { runId, error } = await rondo.run(`throw new Error((await exec(${JSON.stringify(look)})).stdout)`)
  expect(error).toContain('ABC 11')
  expect(readFileSync(rondo.runs.locate(runId).journal, 'utf8')).not.toContain(SECRET)

  rewrite('')
  const script = `return (await exec(${JSON.stringify(`${look}; true`)})).stdout`
  // A relative path starts from the caller's folder, and not from the run's.
  const again = async more =>
    (await openRondo({ cwd: outside, env: { ...env, ...more }, allowRead: ['d'] })).resume(runId, { script })
  await expect(again({})).rejects.toThrow('--env SECRET')
  expect((await (await again({ SECRET })).result).value).toBe('ACD 11\n')
})

test('a resume does not follow a link that has taken the place of an allowed folder', async () => {
  const outside = scratch({ secret: 'decoy' }, OUTSIDE_TEMP)
  const first = await openRondo({ cwd: scratch({ 'sub/a': '' }), allowRead: ['sub'] })
  const { runId } = await first.run(`await exec('rm -r sub; ln -s ${outside} sub'); throw new Error('later')`)
  const rondo = await openRondo({ env: first.env })
  const run = await rondo.resume(runId, { script: `return (await exec('cat sub/secret')).stdout` })
  expect([(await run.result).value, rondo.notices]).toEqual(['', [expect.stringContaining('no longer allowed')]])
})

test('bad settings are one message and exit 2, before anything starts', async () => {
  const rondo = await openRondo({ cwd: scratch({ [FILE]: 'buget: 1k', 'job.js': 'return 1' }) })
  const flag = await runRondo(['run', 'job.js', '--allow-read', 'nothing'], rondo)
  const key = await runRondo(['ralph', 'x', '--detach'], rondo)
  expect([flag.code, key.code, rondo.list()]).toEqual([2, 2, []])
  expect(flag.stderr).toMatch(/^rondo: --allow-read: .*nothing does not exist[^\n]*\n$/)
  expect(key.stderr).toBe(`rondo: ${join(rondo.cwd, FILE)}: there is no key "buget". The nearest is "budget".\n`)
})
