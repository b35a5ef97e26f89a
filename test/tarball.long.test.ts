// npm installs the tarball globally, once, and each test leaves that install as it found it. The library gets its own.
import { globSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { scratch, startModel } from '../packages/testkit/src/index.ts'
import { ROOT, run, succeed } from './support/command.ts'
import { expectDemoToRun, expectOnePinnedCopyOfEach, INSTALL, installGlobally } from './support/installed.ts'
import { readPage } from './support/markdown.ts'
import { installRealDsh } from './support/real-dsh.ts'

const SLOW_MS = 600_000
const prefix = realpathSync(mkdtempSync(join(tmpdir(), 'rondo-global-')))
const rondo = join(prefix, 'bin/rondo')

beforeAll(() => installGlobally(prefix, inject('artifacts').tarball), SLOW_MS)
afterAll(() => rmSync(prefix, { recursive: true, force: true }))

test('it runs the demo, with one copy of each library and no Temporal SDK', async () => {
  await expectDemoToRun(rondo)
  expectOnePinnedCopyOfEach(prefix)
  expect(globSync('**/@temporalio', { cwd: prefix })).toEqual([])
})

test("what it gives dsh outlasts it, as it must outlast an upgrade or npx's cache", async () => {
  const dsh = await installRealDsh({ model: () => 'Hello.', bare: true })
  expect((await dsh.rondo(['install', '--profile', 'headless'], {}, rondo)).code).toBe(0)
  const [profile, away] = [join(dsh.home, 'profiles/headless'), `${prefix}-away`]
  renameSync(prefix, away)
  onTestFinished(() => renameSync(away, prefix))
  rmSync(join(profile, 'node_modules'), { recursive: true })
  await succeed('pnpm', ['install', '--prefer-offline'], { cwd: profile })
  await dsh.ask('Hello.')
  expect(JSON.stringify(dsh.model.requests[0].body.tools)).toContain('Run a JavaScript program that directs')
})

/** Neither agent is answered until both have asked, so it ends only if the two runs work at once. */
const TWO_AT_ONCE = `import { registerHooks } from 'node:module'
import type { Rondo, RunResult } from 'rondo'

const loaded: string[] = []
registerHooks({ resolve: (name, context, next) => (loaded.push(name), next(name, context)) })
const { createRondo, WorkflowError } = await import('rondo')

let asked = 0
const { promise: both, resolve } = Promise.withResolvers<void>()
const open = (cwd: string): Promise<Rondo> =>
  createRondo({ cwd, model: ({ prompt }) => (++asked === 2 && resolve(), both.then(() => prompt.toUpperCase())) })
const rondos = [await open('one'), await open('two')]
const early = [...rondos.flatMap(rondo => rondo.list()), ...loaded.filter(name => name.startsWith('@deepseek-ai/'))]

const script = 'return agent((await exec("cat name.txt")).stdout)'
const results: RunResult[] = await Promise.all(rondos.map(async rondo => (await rondo.start({ kind: 'workflow', script })).result))
// @ts-expect-error A loop needs an objective.
const refused = await rondos[0].start({ kind: 'ralph', script }).catch(error => error instanceof WorkflowError)
await Promise.all(rondos.map(rondo => rondo.close()))
console.log(JSON.stringify({ values: results.map(({ value }) => value), early, refused }))
`

test(
  'a program outside the checkout type-checks, runs two workflows at once in two folders, and follows docs/library.md',
  async () => {
    const [summarize, vitest] = readPage('docs/library.md').blocks.map(({ text }) => text)
    const cwd = scratch({
      'package.json': '{ "type": "module" }',
      'one/name.txt': 'one',
      'two/name.txt': 'two',
      'main.ts': TWO_AT_ONCE,
      'summarize.ts': summarize,
    })
    const tools = ['typescript', '@types/node'].map(name => `${name}@${manifest.devDependencies[name]}`)
    await succeed('npm', [...INSTALL, inject('artifacts').tarball, ...tools], { cwd })
    const strict = '--strict --noEmit --module nodenext --target esnext --types node'.split(' ')
    const typeCheck = (...files) => succeed('node', ['node_modules/typescript/bin/tsc', ...strict, ...files], { cwd })
    await typeCheck('main.ts', 'summarize.ts')

    const { url } = await startModel(({ prompt }) => prompt)
    const env = { HOME: scratch(), RONDO_HOME: scratch(), DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: url }
    expect(await run('node', ['main.ts'], { cwd, env })).toEqual({
      code: 0,
      stdout: '{"values":["ONE","TWO"],"early":[],"refused":true}\n',
      stderr: '',
    })
    expect(await succeed('node', ['summarize.ts'], { cwd, env })).toContain("completed [ 'Summarize src/a.js',")

    writeFileSync(join(cwd, 'fix.test.ts'), vitest)
    symlinkSync(realpathSync(join(ROOT, 'node_modules/vitest')), join(cwd, 'node_modules/vitest'))
    await typeCheck('--skipLibCheck', 'fix.test.ts')
    const tested = await succeed('node', ['node_modules/vitest/vitest.mjs', 'run'], {
      cwd,
      env: { ...env, NO_COLOR: '1' },
    })
    expect(tested).toContain('3 passed')
  },
  SLOW_MS,
)
