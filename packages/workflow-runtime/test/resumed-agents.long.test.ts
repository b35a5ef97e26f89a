import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { runRondo, startModel } from '@rondo/testkit'
import { callTool, outage } from '@rondo/testkit/library'
import { expect, test, vi } from 'vitest'
import { bash, NAME, open, play, repository, write } from './interrupted.ts'

test('an agent goes on in its worktree, with its ignored files, packages and commits, and leaves one branch', async () => {
  const { cwd, git } = repository()
  const before = 'echo b > b.txt; git add .; git -c user.name=t -c user.email=t@t commit -qm mine; echo n > notes.log'
  const steps = [
    bash(`${before}; mkdir node_modules; echo p > node_modules/p`),
    bash('cat b.txt notes.log node_modules/p; git log -1 --format=%s; echo c > c.txt'),
    'done',
  ]
  const rondo = await open(play(steps, [1, 2]), { cwd })
  const script = `return agent('work', { isolation: 'worktree' })`
  const first = await rondo.run(script)
  expect(first).toMatchObject({ branches: [{ files: ['b.txt'], finished: false }], kept: [{ files: ['notes.log'] }] })
  const second = await rondo.goOn(first)
  expect(rondo.requests.at(-1).toolResults[1].output).toBe('b\nn\np\nmine\n')
  expect(git('branch', '--list', 'rondo-*').trim()).toBe(second.branches[0].name)
  // An apply of the earlier branch must not count for this one.
  expect(second.branches[0].name).not.toBe(first.branches[0].name)

  const fork = await rondo.goOn(second, { script: `log('edited'); ${script}` })
  expect(fork).toMatchObject({ status: 'completed', branches: [{ files: ['b.txt', 'c.txt'], finished: true }] })
  expect(fork.kept).toMatchObject([{ files: ['notes.log'], folder: expect.stringContaining(fork.runId) }])
  expect(rondo.requests).toHaveLength(5)
  expect(readdirSync(join(rondo.env.RONDO_HOME, 'worktrees'))).toEqual([])
})

test('an agent whose answer was given and not recorded costs no request, and is still checked', async () => {
  const { cwd } = repository()
  const rondo = await open(play([write('b.txt'), { name: 'Rondo' }]), { cwd })
  const check = 'test -f once.log || { touch once.log; sleep 60; }'
  const script = `return agent('work', ${JSON.stringify({ isolation: 'worktree', check, schema: NAME })})`
  const run = await rondo.start({ kind: 'workflow', script })
  await vi.waitFor(() => expect(globSync(join(rondo.env.RONDO_HOME, 'worktrees/*/tree/once.log'))).toHaveLength(1), {
    timeout: 20_000,
  })
  await run.cancel()
  const ended = await rondo.goOn(await run.result)
  expect(ended).toMatchObject({ value: { name: 'Rondo' }, branches: [{ files: ['b.txt'], check: 'passed' }] })
  expect(rondo.requests).toHaveLength(2)
})

test('a fork goes on with an unchanged call and leaves the transcript of its parent alone, and says that a changed one starts afresh', async () => {
  let isDown = true
  const rondo = await open(({ prompt, toolResults }) =>
    toolResults.length === 0 ? write(prompt) : isDown ? outage() : 'done',
  )
  const script = prompt => `return parallel([() => agent('same'), () => agent('${prompt}', { label: 'other' })])`
  const first = await rondo.run(script('old'))
  const stored = rondo.transcripts().map(path => [path, readFileSync(path, 'utf8')])
  isDown = false
  rondo.requests.length = 0
  expect(await rondo.goOn(first, { script: script('new') })).toMatchObject({ status: 'completed' })
  expect(rondo.requests.map(({ prompt, toolResults }) => prompt + toolResults.length).sort()).toEqual([
    'new0',
    'new1',
    'same1',
  ])
  expect(rondo.said).toContainEqual(expect.stringMatching(/^"other" .* starts afresh, because its call has changed/))
  expect(stored).toHaveLength(2)
  for (const [path, text] of stored) expect(readFileSync(path, 'utf8')).toBe(text)
})

test.for([
  ['missing', path => rmSync(path)],
  // As after a crash, no end of a turn follows the damage, so dsh itself would pass over it.
  [
    'damaged',
    path =>
      writeFileSync(
        path,
        readFileSync(path, 'utf8')
          .replace('"tool/call"', 'x')
          .replace(/.*"turn\/end".*\n/, ''),
      ),
  ],
])('an agent whose conversation is %s starts afresh, and both it and the user are told', async ([what, spoil]) => {
  const rondo = await open(play([callTool('glob', { pattern: '*' }), 'done'], [1]))
  const first = await rondo.run(`return agent('work')`)
  rondo.transcripts().forEach(spoil)
  expect(await rondo.goOn(first)).toMatchObject({ value: 'done' })
  expect(rondo.requests[2]).toMatchObject({ prompt: expect.stringContaining('An earlier attempt'), toolResults: [] })
  expect(rondo.said).toContainEqual(expect.stringContaining(`starts afresh, because its conversation is ${what}`))
})

test('an agent goes on on another model, and under the sandbox that shows its worktree in place', async () => {
  const { cwd } = repository()
  mkdirSync(join(cwd, 'node_modules'))
  for (let n = 0; n < 1200; n++) writeFileSync(join(cwd, `node_modules/${n}.js`), 'theirs')
  const commands = [
    'echo mine > node_modules/new.js; rm node_modules/1.js',
    'cat node_modules/{new,1,2}.js 2>/dev/null; true',
  ]
  const steps = commands.map(command => ({ calls: [{ name: 'bash', args: { command, description: 'A step' } }] }))
  const model = await startModel(({ model, exchanges: [first, second] }) =>
    !first ? steps[0] : model !== 'other' ? { status: 401 } : (second?.result ?? steps[1]),
  )
  const rondo = await open(model, { cwd, preset: 'default' })
  const { runId } = await rondo.run(`return agent('work', { isolation: 'worktree' })`)
  const flags = ['--base-url', model.url, '--model', 'other']
  const { stdout, stderr } = await runRondo(['resume', runId, '--json', ...flags], { cwd, env: rondo.env })
  expect(JSON.parse(stdout).value, stderr).toBe('mine\ntheirs')
  expect(model.requests.map(({ exchanges }) => exchanges.length)).toEqual([0, 1, 1, 2])
  expect(existsSync(join(cwd, 'node_modules/new.js'))).toBe(false)
})

test("a person's commit on an unfinished branch is kept, and an agent whose worktree is gone starts afresh", async () => {
  const { cwd, git } = repository()
  const rondo = await open(play([write('b.txt'), write('c.txt'), 'done'], [1, 2]), { cwd })
  const first = await rondo.run(`return agent('work', { isolation: 'worktree' })`)
  const [{ name }] = first.branches
  const theirs = git('commit-tree', `${name}^{tree}`, '-p', name, '-m', 'Mine').trim()
  git('branch', '-f', name, theirs)
  const second = await rondo.goOn(first)
  expect(second.branches).toMatchObject([{ name }, { files: ['b.txt', 'c.txt'] }])
  expect(git('rev-parse', name).trim()).toBe(theirs)

  rmSync(join(rondo.env.RONDO_HOME, 'worktrees'), { recursive: true })
  expect((await rondo.goOn(second)).branches.map(({ finished }) => finished)).toEqual([false, false, true])
  expect(rondo.said).toContainEqual(expect.stringContaining('starts afresh, because its worktree has been deleted'))
})
