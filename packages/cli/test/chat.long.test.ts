import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, META, never, OUTSIDE_TEMP, runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

const onLinux = test.runIf(process.platform === 'linux')
/** What the person said, without the host's own notes. */
const said = ({ userMessages }) => userMessages.filter(text => text.startsWith('say '))

/** A model that asks to leave the sandbox in order to make `file`, then repeats what it was told. */
const escalating =
  file =>
  ({ last }) =>
    last.role === 'tool'
      ? `result: ${last.text}`
      : callTool('bash', {
          command: `touch ${file}`,
          description: 'Touch',
          sandbox_permissions: 'danger-full-access',
          justification: 'It is outside',
        })

test('a message gets one turn, in which the agent can run a workflow', async () => {
  const model = await startModel(({ prompt, exchanges: [ran] }) => {
    if (prompt === 'count') return 'three'
    if (ran) return `It was ${/three/.exec(ran.result)}.\x1b[2J`
    return callTool('workflow', { meta: META, script: `phase('Count'); return agent('count')` })
  })
  const { code, stdout, stderr } = await runRondo(['chat', 'Use a workflow'], { model })
  expect([code, stdout]).toEqual([0, 'It was three.\\u001b[2J\n'])
  expect(stderr).toMatch(/· workflow[^]*\nCount\n[^]*✓ count[^]*completed: 1 agent/)
})

test.each([
  [400, 1, 'error'],
  [401, 3, 'stopped'],
])('a model that fails with HTTP %i gives exit %i and the reason', async (http, exit, status) => {
  const model = await startModel(() => ({ status: http, message: 'not now' }))
  const { code, stdout, stderr } = await runRondo(['chat', 'hello', '--json'], { model })
  expect(code).toBe(exit)
  expect(JSON.parse(stdout)).toMatchObject({ status, error: expect.stringContaining('not now') })
  expect(stderr).toContain('not now')
})

test('piped lines are turns of one conversation, and slash commands cost none', async () => {
  const model = await startModel(request => said(request).join('+'))
  const cwd = scratch({
    'p.yml': '- { name: cordis:include, config: { path: default } }\n- name: ./shout.mjs',
    'shout.mjs': `export const inject = ['commands']
      export const apply = ctx => void ctx.commands.register({ name: 'shout', description: 'Shouts', input: { hint: 'words' },
        handler: ({ rawInput }) => ({ kind: 'success', text: rawInput.trim().toUpperCase() }) })`,
  })
  const input = 'say a\r\n\n/shout hey\n/help\n/nope\nsay b\n/exit\nsay c\n'
  const { code, stdout, stderr } = await runRondo(['chat', '--preset', 'p.yml'], { cwd, model, input })
  expect(stdout).toMatch(/^say a\nHEY\n[^]*\/shout +Shouts\n[^]*\/exit .*\nsay a\+say b\n$/)
  expect(stderr).toContain('There is no command /nope')
  expect([code, model.requests.length]).toEqual([2, 2])
})

test('a signal cancels a piped chat in the middle of a turn', async () => {
  const model = await startModel(never)
  const rondo = startRondo(['chat'], { model, input: 'one\ntwo' })
  await until(() => model.requests.length)
  rondo.signal('SIGINT')
  expect([(await rondo.exit).code, model.requests.length]).toEqual([130, 1])
})

test('an approval that nobody can give is refused, and the next line is not taken for an answer', async () => {
  const file = join(scratch({}, OUTSIDE_TEMP), 'made')
  const { code, stderr } = await runRondo(['chat'], { model: await startModel(escalating(file)), input: 'go\ny' })
  expect([code, existsSync(file)]).toEqual([0, false])
  expect(stderr.match(/✗ .*requires approval/g)).toHaveLength(2)
})

onLinux('at a terminal, a person is shown the command and decides', async () => {
  const file = join(scratch({}, OUTSIDE_TEMP), 'made')
  const rondo = startRondo(['chat'], { model: await startModel(escalating(file)), input: null, terminal: true })
  const seen = (text, times) => until(() => rondo.stdout.split(text).length > times)
  await seen('> ', 1)
  for (const [round, answer] of ['', 'y'].entries()) {
    rondo.child.stdin.write('go\r')
    await seen('[y/N]', round + 1)
    rondo.child.stdin.write(`${answer}\r`)
    await seen('result:', round + 1)
    expect(existsSync(file)).toBe(answer === 'y')
  }
  expect(rondo.stdout).toMatch(new RegExp(`It is outside\\s+bash .*touch ${file}`))
  rondo.child.stdin.write('\x04')
  expect((await rondo.exit).code).toBe(0)
})

onLinux('at a terminal, Ctrl-C cancels the turn, and at the prompt it leaves', async () => {
  const model = await startModel(request => (said(request).length === 1 ? never() : 'still here'))
  const rondo = startRondo(['chat'], { model, input: null, terminal: true })
  await until(() => rondo.stdout.includes('> '))
  rondo.child.stdin.write('say a\r')
  await until(() => model.requests.length)
  rondo.child.stdin.write('\x03')
  await until(() => rondo.stdout.includes('The turn was cancelled'))
  rondo.child.stdin.write('say b\r')
  await until(() => /still here[^]*> /.test(rondo.stdout))
  rondo.child.stdin.write('\x03')
  expect((await rondo.exit).code).toBe(130)
})
