import { execFileSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { beforeEach, expect, test, vi } from 'vitest'
import { liftHeader, readScriptFile, readTextFileSync, SavedWorkflows, saveWorkflow } from '../src/index.ts'
import { header, start } from './harness.ts'

beforeEach(() => {
  vi.stubEnv('HOME', scratch()).stubEnv('RONDO_HOME', scratch())
  return () => vi.unstubAllEnvs()
})

test('the nearest wins, from the folder up to the repository, then the home, then what ships', () => {
  const places = [
    'repo/sub/.agents',
    'repo/sub/.claude',
    'repo/.agents',
    'repo/.claude',
    'home/.agents',
    'home/.claude',
    'rondo',
  ]
  const files = places.flatMap((place, at) =>
    places.slice(0, at + 1).map((_, n) => [`${place}/workflows/w${n}.js`, 'return 1']),
  )
  const others = {
    'repo/.git/HEAD': '',
    '.agents/workflows/above.js': 'return 1',
    'rondo/workflows/audit.mjs': 'return 1',
  }
  const root = scratch({ ...Object.fromEntries(files), ...others })
  vi.stubEnv('HOME', join(root, 'home')).stubEnv('RONDO_HOME', join(root, 'rondo'))
  const saved = new SavedWorkflows(join(root, 'repo/sub'))
  expect(places.map((_, n) => saved.get(`w${n}`).path)).toEqual(
    places.map((place, n) => `${root}/${place}/workflows/w${n}.js`),
  )
  expect([saved.get('audit').path, saved.get('review').path]).toEqual([`${root}/rondo/workflows/audit.mjs`, undefined])
  expect(() => saved.get('above')).toThrow(/no saved workflow "above". The known ones are w0, w1.*review/)
})

test('a file answers to both its names, a copy does not displace its original, and a name is never a path', () => {
  const cwd = scratch({
    '.claude/workflows/a-copy.js': header('fix'),
    '.claude/workflows/fix.js': header('fix'),
    '.claude/workflows/x.workflow.js': header('größe'),
    '.claude/outside.js': header('outside'),
    'plugins/kit/workflows/tidy.js': header('tidy'),
  })
  const saved = new SavedWorkflows(cwd)
  const fileOf = name => saved.get(name).path.split('/').at(-1)
  expect(['fix', 'a-copy', 'größe', 'x.workflow', 'kit:tidy', 'tidy'].map(fileOf)).toEqual([
    ...['fix.js', 'a-copy.js', 'x.workflow.js', 'x.workflow.js', 'tidy.js', 'tidy.js'],
  ])
  for (const name of ['../outside', join(cwd, '.claude/outside'), 'constructor']) {
    expect(() => saved.get(name)).toThrow('no saved workflow')
  }
})

test('a broken file hides no other, and nothing runs in its place', () => {
  const cwd = scratch({ '.agents/workflows/review.js': '\nreturn )', '.agents/workflows/ok.js': header('ok') })
  symlinkSync('/dev/zero', join(cwd, '.agents/workflows/device.js'))
  execFileSync('mkfifo', [join(cwd, '.agents/workflows/pipe.js')])
  const saved = new SavedWorkflows(cwd)
  expect(saved.get('ok').meta.description).toBe('About ok')
  expect(() => saved.get('review')).toThrow(/workflows\/review.js: Syntax error at line 2/)
  expect(() => saved.get('device')).toThrow('a link to another kind of file')
  expect(() => readTextFileSync(join(cwd, '.agents/workflows/pipe.js'), 1)).toThrow('not an ordinary file')
})

test('a script runs others by name and by path, each with its own args and dialect', async () => {
  const { run, seen } = await start({
    files: {
      '.claude/workflows/inner.js': `${header('inner', `args: { type: 'array' }`)}log(1); return { args, gone: undefined }`,
      'my lib/step.js': `${header('step', 'owner: 1')}phase('P'); return agent(args)`,
      'loop.js': `return workflow({ scriptPath: 'loop.js' })`,
    },
  })
  const both = `return [await workflow('inner', [1]), await workflow({ scriptPath: 'my lib/step.js' }, '{"a":1}')]`
  expect((await run(both)).value).toEqual([{ args: [1] }, '{"a":1}'])
  expect([seen('phase'), seen('log')]).toEqual([['step: P'], ['1', expect.stringMatching(/^step: .*meta.owner/)]])
  const errorOf = async call => (await run(`await workflow(${call})`)).error
  expect(await errorOf(`'inner', 5`)).toContain('args must be array')
  expect(await errorOf(`{ scriptPath: 'loop.js' }`)).toContain('cycle: loop.js → loop.js')
  expect(await errorOf(`{ scriptPath: 'none.js' }`)).toContain('none.js: there is no such file')
  expect(await errorOf(`{ scriptPath: '.env' }`)).toContain('must be a .js or .mjs file')
})

test('a saved script reads back as it ran, under its new name', async () => {
  const cwd = scratch()
  const meta = { name: 'old', description: 'About old' }
  const text = `// Top.\n${header('old')}return meta.name\n`
  expect(readFileSync(saveWorkflow(liftHeader(text), { cwd, name: 'old' }), 'utf8')).toBe(text)
  for (const [name, script] of Object.entries({
    lifted: liftHeader(text),
    bare: { meta, script: 'return meta.name' },
  })) {
    const file = await readScriptFile(saveWorkflow(script, { cwd, name }))
    expect([file.meta, new Function(file.script)()]).toEqual([{ ...meta, name }, name])
  }
})

test('saving takes no name that is in use unless forced, and writes through no link', () => {
  const cwd = scratch({ '.agents/workflows/.keep': '', '.claude/workflows/mine.js': 'return 1', target: 'precious' })
  symlinkSync(join(cwd, 'target'), join(cwd, '.agents/workflows/link.js'))
  const save = (name, force) => saveWorkflow(liftHeader(header('n')), { cwd, name, force })
  for (const name of ['mine', 'review', 'link']) expect(() => save(name)).toThrow('is taken')
  expect(() => save('../up')).toThrow('cannot name a file')
  expect(readFileSync(save('link', true), 'utf8')).toContain('"link"')
  expect(readFileSync(join(cwd, 'target'), 'utf8')).toBe('precious')
})
