// The library's `ask`, on both engines, and messages to an agent that is reached over ACP.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { never, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { describe, expect, test } from 'vitest'
import { call, FAKE } from '../../subagent-acp/test/harness.ts'

describe.each(['default', 'worker-thread'])('with the preset %s', preset => {
  test('a wrong answer is asked for again with its problem, and the value has its type', async () => {
    const [replies, problems] = [['many', { n: 0 }, '{ "n": 2 }'], []]
    const ask = async (_, { problem }) => (problems.push(problem), replies.shift())
    const rondo = await openRondo({ preset, ask })
    const schema = `{ type: 'object', required: ['n'], properties: { n: { type: 'integer', minimum: 1 } } }`
    expect((await rondo.run(`return ask('How many?', { schema: ${schema} })`)).value).toEqual({ n: 2 })
    expect(problems).toEqual([undefined, 'it must be object', 'it/n must be >= 1'])
  })

  test('silence gives the default after timeoutMs, and without one stops the run', async () => {
    const rondo = await openRondo({ preset, ask: never })
    const result = await rondo.run(
      `log(await ask('A?', { default: 'a', timeoutMs: 20 })); return ask('B?', { timeoutMs: 20 })`,
    )
    expect(result).toMatchObject({
      status: 'stopped',
      questions: [{ text: 'B?' }],
      error: expect.stringContaining('No answer came'),
    })
    expect(rondo.read(result.runId).answers).toMatchObject([{ from: 'default', value: 'a' }])
  })
})

test('of two answers that race, one is taken and the other is refused', async () => {
  const rondo = await openRondo({ ask: never })
  const run = await rondo.start({ kind: 'workflow', script: `return ask('Who?')` })
  await until(() => rondo.read(run.id).questions.length > 0)
  const said = await Promise.allSettled(['Ada', 'Bo'].map(text => rondo.runs.say(run.id, { text })))
  expect(said.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect((await run.result).value).toBe(said[0].status === 'fulfilled' ? 'Ada' : 'Bo')
})

test('a message that races a stop is in the journal once', async () => {
  const rondo = await openRondo({ model: never })
  const run = await rondo.start({ kind: 'workflow', script: `return agent('wait')` })
  await Promise.all([rondo.runs.say(run.id, { text: 'One' }), run.cancel(), rondo.runs.say(run.id, { text: 'Two' })])
  expect(
    rondo
      .read(run.id)
      .messages.map(({ text }) => text)
      .sort(),
  ).toEqual(['One', 'Two'])
})

test('an agent over ACP gets a message when its turn ends, and the sender is told so', async () => {
  const rondo = await openRondo({ agent: FAKE, model: null })
  const turns = [[{ sh: 'touch began; until [ -e go ]; do sleep 0.05; done' }], [{ say: 'second turn' }]]
  const run = await rondo.start({ kind: 'workflow', script: `return ${call(turns)}` })
  await until(() => existsSync(join(rondo.cwd, 'began')))
  expect((await rondo.runs.say(run.id, { text: 'Be brief.' })).text).toContain('when its present turn ends')
  writeFileSync(join(rondo.cwd, 'go'), '')
  const { value, unread } = await run.result
  expect([value, unread]).toEqual(['second turn', undefined])
})
