import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { callTool, META, OUTSIDE_TEMP, runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'

const bash = command => callTool('bash', { command, description: 'Work' })

/** A chat whose model makes these calls in turn. One may be a function of the last result. Gives the results. */
async function chat(calls, options) {
  const model = await startModel(({ exchanges, last }) => {
    const call = calls[exchanges.length] ?? 'Done.'
    return typeof call === 'function' ? call(last.text) : call
  })
  await runRondo(['chat', 'Use a workflow'], { model, ...options })
  return model.requests.at(-1).exchanges.map(({ result }) => result)
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}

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
    'from the team',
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
  const model = await startModel(({ prompt, exchanges }) => (exchanges[0] ? 'Done.' : bash(`touch ${prompt}`)))
  const { stderr } = await runRondo(['run', 'review'], { cwd, model })
  expect(['Explore', 'builder'].map(name => existsSync(join(cwd, name)))).toEqual([false, true])
  expect(stderr).toContain(`${join(cwd, '.agents/workflows/review.js')} takes the place of the review workflow`)

  link(join(cwd, 'other.txt'), join(cwd, '.agents/workflows/audit.js'))
  expect(await runRondo(['run', 'audit'], { cwd, model })).toMatchObject({ code: 2, stdout: '' })
})
