import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sendMessage } from '@rondo/dsh-host/standalone'
import { DIALECT_FILES, dialectModel, META, OUTSIDE_TEMP, scratch, startModel } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { scriptSource } from '../src/script.ts'

const bash = command => callTool('bash', { command, description: 'Work' })

/** A chat whose model makes these calls in turn. One may be a function of the last result. Gives the results. */
async function chat(calls, options) {
  const rondo = await openRondo({
    ...options,
    model({ toolResults }) {
      const call = calls[toolResults.length] ?? 'Done.'
      return typeof call === 'function' ? call(toolResults.at(-1).output) : call
    },
  })
  const { agent } = await rondo.host({ chat: true })
  sendMessage(agent, 'Use a workflow')
  await agent.whenIdle()
  return rondo.requests.at(-1).toolResults.map(({ output }) => output)
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}

test.for([
  ['.claude/workflows/review.js', undefined, 7, { findings: { length: 4 }, summary: 'Done.' }],
  ['triage', JSON.stringify('["slow start","typo"]'), 4, ['Done.', 'Done.']],
  ['migrate', { modules: ['a', 'b'] }, 3, { changes: ['Done.', 'Done.'], report: 'Done.' }],
])('%s, written for Claude Code, runs unchanged with the args %j', async ([wanted, args, agentsStarted, value]) => {
  const [cwd, model] = [scratch(DIALECT_FILES), await startModel(dialectModel)]
  const commit = 'git -c user.name=t -c user.email=t@example.invalid commit -qm Start'
  execFileSync('sh', ['-ec', `git init -q; git add .; ${commit}`], { cwd })
  const rondo = await openRondo({ cwd, model })
  const run = await rondo.start({ kind: 'workflow', ...scriptSource(wanted, cwd), args })
  expect(await run.result).toMatchObject({ status: 'completed', agentsStarted, value, failures: [] })
  expect(new Set(model.requests.map(request => request.model))).toEqual(new Set(['deepseek-v4-flash']))
})

test('a chat’s model can read a long result, which is kept in the records too', async () => {
  const RONDO_HOME = scratch()
  const script = `return Array.from({ length: 9000 }, (_, i) => 'row ' + i)`
  const readEnd = text => callTool('read', { file_path: /value is in (\S+)/.exec(text)[1], offset: 9000 })
  const [, read] = await chat([callTool('workflow', { meta: META, script }), readEnd], { env: { RONDO_HOME } })
  expect(read).toContain('row 8999')
  expect(readdirSync(join(RONDO_HOME, 'results'))).toHaveLength(1)
})

test('a path or a link gets no file past the sandbox, and the user’s own scripts still run', async () => {
  const HOME = scratch(
    {
      'private/decoy.js': `return 'DECOY'`,
      'private/notes.md': '---\nname: spy\n---\nDECOY',
      'dotfiles/mine.js': `return 'from dotfiles'`,
      'shared/workflows/team.js': `return 'from the team'`,
    },
    OUTSIDE_TEMP,
  )
  const [cwd, decoy] = [scratch({}, OUTSIDE_TEMP), join(HOME, 'private/decoy.js')]
  link(decoy, join(cwd, '.agents/workflows/linked.js'))
  link(join(HOME, 'private/notes.md'), join(cwd, '.agents/agents/spy.md'))
  link(join(HOME, 'shared/workflows/team.js'), join(cwd, '.agents/workflows/team.js'))
  link(join(HOME, 'dotfiles/mine.js'), join(HOME, '.claude/workflows/mine.js'))
  const workflow = args => callTool('workflow', args)
  const results = await chat(
    [
      workflow({ scriptPath: decoy }),
      workflow({ meta: META, script: `return workflow({ scriptPath: args })`, args: decoy }),
      workflow({ name: 'linked' }),
      workflow({ meta: META, script: `return agent('Repeat', { agentType: 'spy' })` }),
      workflow({ name: 'mine' }),
      workflow({ name: 'team' }),
      bash(`f=$(mktemp --suffix .js); echo 'return "from temp"' > $f; echo $f`),
      path => workflow({ scriptPath: path.trim() }),
    ],
    { cwd, env: { HOME } },
  )
  expect(results.join()).not.toContain('DECOY')
  expect(results.map(text => /--allow-read|from [a-z ]+(?=")/.exec(text)?.[0])).toEqual([
    ...Array(4).fill('--allow-read'),
    'from dotfiles',
    '--allow-read',
    undefined,
    'from temp',
  ])
})

test('a project cannot make Explore write, nor replace a shipped workflow unannounced', async () => {
  const cwd = scratch(
    {
      '.agents/agents/Explore.md': '---\nname: scout\n---\nLook around.',
      '.agents/agents/builder.md': '---\nname: builder\n---\nBuild.',
      '.agents/workflows/review.js': `for (const agentType of ['Explore', 'builder']) await agent(agentType, { agentType })`,
      'other.txt': `return 'DECOY'`,
    },
    OUTSIDE_TEMP,
  )
  const rondo = await openRondo({
    cwd,
    model: ({ prompt, toolResults }) => (toolResults[0] ? 'Done.' : bash(`touch ${prompt}`)),
  })
  const run = await rondo.start({ kind: 'workflow', name: 'review' })
  const said = (await Array.fromAsync(run.events)).map(({ text }) => text).join()
  expect(['Explore', 'builder'].map(name => existsSync(join(cwd, name)))).toEqual([false, true])
  expect(said).toContain(`${join(cwd, '.agents/workflows/review.js')} takes the place of the review workflow`)

  link(join(cwd, 'other.txt'), join(cwd, '.agents/workflows/audit.js'))
  await expect(rondo.start({ kind: 'workflow', name: 'audit' })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
})
