import { execFileSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { AgentTypes } from '../src/agent-types.ts'
import { liftHeader, readScriptFile, readTextFileSync, SavedWorkflows, saveWorkflow } from '../src/index.ts'
import { readScriptAt } from '../src/saved.ts'
import { header, start } from './harness.ts'

const savedIn = (cwd, env = { HOME: scratch() }) => new SavedWorkflows(cwd, createEnvironment(cwd, env))
const environment = createEnvironment('/', { HOME: '/nowhere' })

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
  const saved = savedIn(join(root, 'repo/sub'), { HOME: join(root, 'home'), RONDO_HOME: join(root, 'rondo') })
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
  const saved = savedIn(cwd)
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
  const saved = savedIn(cwd)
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
  expect(readFileSync(saveWorkflow(liftHeader(text), { cwd, environment, name: 'old' }), 'utf8')).toBe(text)
  for (const [name, script] of Object.entries({
    lifted: liftHeader(text),
    bare: { meta, script: 'return meta.name' },
  })) {
    const file = await readScriptFile(saveWorkflow(script, { cwd, environment, name }))
    expect([file.meta, new Function(file.script)()]).toEqual([{ ...meta, name }, name])
  }
})

test('saving takes no name that is in use unless forced, and writes through no link', () => {
  const cwd = scratch({ '.agents/workflows/.keep': '', '.claude/workflows/mine.js': 'return 1', target: 'precious' })
  symlinkSync(join(cwd, 'target'), join(cwd, '.agents/workflows/link.js'))
  const save = (name, force) => saveWorkflow(liftHeader(header('n')), { cwd, environment, name, force })
  for (const name of ['mine', 'review', 'link']) expect(() => save(name)).toThrow('is taken')
  expect(() => save('../up')).toThrow('cannot name a file')
  expect(readFileSync(save('link', true), 'utf8')).toContain('"link"')
  expect(readFileSync(join(cwd, 'target'), 'utf8')).toBe('precious')
})

test('only the library’s own places are read where the sandbox lets agents read nothing', () => {
  const [script, type] = [`return 'read'`, '---\nname: spy\n---\nread']
  const allowed = ['repo/.agents/workflows/a.js', 'home/.claude/skills/x/a.js', 'home/.rondo/workflows/b.js']
  const others = ['home/work/workflows/c.js', 'home/work/.agents/workflows/d.js', 'home/.rondo/kept/workflows/e.js']
  const root = scratch({
    ...Object.fromEntries([...allowed, ...others].map(name => [name, script])),
    ...{ 'home/work/agents/spy.md': type, 'repo/.agents/agents/.keep': '', 'repo/plugins/.keep': '' },
  })
  const link = (target, name) => symlinkSync(join(root, 'home', target), join(root, 'repo', name))
  link('.rondo/workflows/b.js', '.agents/workflows/mine.js')
  link('work/workflows/c.js', '.agents/workflows/linked.js')
  link('work/agents/spy.md', '.agents/agents/spy.md')
  link('work/.agents', '.claude')
  link('work', 'plugins/kit')
  const locate = path => expect.unreachable(`agents may not read ${path}`)
  const reader = { ...createEnvironment(join(root, 'repo'), { HOME: join(root, 'home') }), sandbox: { locate } }
  const saved = new SavedWorkflows(reader.cwd, reader, reader.sandbox)

  for (const name of allowed) expect(readScriptAt(join(root, name), reader).script).toBe(script)
  expect(saved.get('mine').script).toBe(script)
  for (const name of [...others, 'repo/.claude/workflows/d.js'])
    expect(() => readScriptAt(join(root, name), reader)).toThrow('may not read')
  for (const name of ['linked', 'd', 'kit:c']) expect(() => saved.get(name)).toThrow('may not read')
  for (const name of ['spy', 'kit:spy']) expect(() => new AgentTypes(reader).get(name)).toThrow('may not read')
})
