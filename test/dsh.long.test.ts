import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { callTool, META } from '../packages/testkit/src/index.ts'
import { succeed } from './support/command.ts'
import { installRealDsh } from './support/real-dsh.ts'

const TASK = 'Use a workflow.'
const FILES = { 'a.txt': 'apple', 'b.txt': 'banana' }
const SHOUT = `
  phase('Shout')
  return pipeline(['a.txt', 'b.txt'], file => agent('Shout ' + file, {
    label: file,
    schema: { type: 'object', required: ['letters'], properties: { letters: { type: 'integer', minimum: 1 } } },
  }))`

/** The parent runs `script` and repeats the result. A child writes an upper-case copy of its file. */
const modelFor =
  script =>
  ({ prompt, exchanges: [first, second] }) => {
    if (prompt === TASK) return first ? first.result : callTool('workflow', { meta: META, script })
    const file = prompt.split(' ')[1]
    if (!first) return callTool('read', { file_path: file })
    const word = /1: (\w+)/.exec(first.result)[1]
    if (!second) return callTool('write', { file_path: `${file}.loud`, content: word.toUpperCase() })
    return callTool('structured_output', { letters: word.length })
  }

function expectShouted({ cwd }, answer) {
  expect(answer).toContain('workflow "case" completed (2 agents)')
  expect(JSON.parse(answer.split('Return value:')[1])).toEqual([{ letters: 5 }, { letters: 6 }])
  expect(Object.keys(FILES).map(file => readFileSync(join(cwd, `${file}.loud`), 'utf8'))).toEqual(['APPLE', 'BANANA'])
}

const workflowTool = request => request.body.tools.find(tool => tool.function.name === 'workflow')?.function
const isOurs = request => workflowTool(request).description.startsWith('Run a JavaScript program that directs')

describe('in headless dsh', () => {
  test('a model runs a workflow whose children read and write files, and the session loads again', async () => {
    const dsh = await installRealDsh({ model: modelFor(SHOUT), files: FILES })
    const { code, stdout, stderr } = await dsh.ask(TASK)
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
    expectShouted(dsh, stdout)

    const children = dsh.model.requests.filter(({ prompt }) => prompt !== TASK)
    expect(isOurs(dsh.model.requests[0])).toBe(true)
    expect(children).toHaveLength(6)
    expect(children.flatMap(({ tools }) => tools).filter(name => /workflow|ralph|goal/.test(name))).toEqual([])

    const records = (await dsh.reload()).filter(({ type }) => type.startsWith('tool-workflow/'))
    expect(records.map(({ type, data }) => `${type.split('/')[1]} ${data.outcome ?? data.phase ?? ''}`).sort()).toEqual(
      [...Array(2).fill('agent-end completed'), ...Array(2).fill('agent-start Shout'), 'run-end ', 'run-start '],
    )
  })

  test('isolated children write in worktrees of their own, and the result names their branches', async () => {
    const script = `await exec('git init -q'); ${SHOUT.replace('label: file,', `label: file, isolation: 'worktree',`)}`
    const dsh = await installRealDsh({ model: modelFor(script), files: FILES })
    const { stdout } = await dsh.ask(TASK)
    const [, branch] = /^- (\S+) \(a\.txt\): a\.txt\.loud$/m.exec(stdout)
    expect(await succeed('git', ['show', `${branch}:a.txt.loud`], { cwd: dsh.cwd })).toBe('APPLE')
    expect(readdirSync(dsh.cwd).sort()).toEqual(['.git', 'a.txt', 'b.txt'])
  })

  test.for([
    ['ASCII', 'row', false],
    ['other', '行行行行行行', true],
  ])('a long result in %s text names a file that has all of it', async ([, word, cutAgain]) => {
    const script = `return Array.from({ length: 9000 }, (_, i) => '${word} ' + i)`
    const model = ({ exchanges: [ran, read] }) => {
      if (!ran) return callTool('workflow', { meta: META, script })
      return read?.result ?? callTool('read', { file_path: /value is in (\S+)/.exec(ran.result)[1], offset: 9000 })
    }
    const dsh = await installRealDsh({ model })
    expect((await dsh.ask(TASK)).stdout).toContain(`${word} 8999`)
    expect(dsh.model.requests[1].last.text.includes('(Omitted')).toBe(cutAgain)
  })

  test.for(['workflow-ptc', 'workflow-worker-thread'])("dsh's own workflow tool runs over %s", async engine => {
    const patch = [
      { id: 'rondo-workflow-engine', disabled: true },
      { insert: [{ id: 'chosen-engine', name: `dsh-rondo/${engine}` }] },
      { id: 'rondo-tool-workflow', disabled: true },
      { id: 'tool-workflow', disabled: false },
    ]
    // Only our engines have exec().
    const dsh = await installRealDsh({ model: modelFor(`await exec('true'); ${SHOUT}`), files: FILES, patch })
    expectShouted(dsh, (await dsh.ask(TASK)).stdout)
    expect(isOurs(dsh.model.requests[0])).toBe(false)
  })
})

describe("in dsh's web profile", () => {
  test('the shipped presets get none of our tools', async () => {
    const dsh = await installRealDsh({ model: () => 'Hello.', profile: 'web' })
    await dsh.askPreset('minimal', 'Hello.')
    expect(dsh.model.requests.map(({ tools }) => tools.toSorted())).toEqual([['bash', 'str_replace_editor']])
  })

  test('the preset that `rondo install` writes runs workflows on Rondo', async () => {
    const dsh = await installRealDsh({ model: modelFor(SHOUT), files: FILES, profile: 'web' })
    // The bundle is there already, as dsh's own command added it.
    expect((await dsh.rondo(['install', '--profile', 'web'])).stdout).toContain('web: Updated the bundle')
    await dsh.askPreset('rondo', TASK)
    expect(isOurs(dsh.model.requests[0])).toBe(true)
    expectShouted(dsh, dsh.model.requests.at(-1).last.text)
    expect(dsh.model.requests[1].tools).not.toContain('workflow')
  })
})
