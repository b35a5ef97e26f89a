// Messages to workflows, and a script's questions, through the library.

import { callTool, openRondo, outage } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const open = options => openRondo({ preset: 'worker-thread', ...options })
const again = async (rondo, { runId }, changes) => (await rondo.resume(runId, changes)).result
const told = ({ prompt, feedback }) => [prompt, ...feedback].join('\n')

const REGION = `await ask('Which region?', { choices: ['eu', 'us'] })`

test('a message reaches the agent at work and later ones, and one that no agent read is in the result', async () => {
  const rondo = await open({
    async model(request) {
      const { runId } = rondo.list()[0]
      if (rondo.requests.length === 1) await rondo.send(runId, { type: 'say', text: 'Be brief.' })
      if (request.prompt.startsWith('last')) await rondo.send(runId, { type: 'say', text: 'Too late.' })
      return told(request).includes('Be brief.') ? 'brief' : 'long'
    },
  })
  const result = await rondo.run(`return [await agent('first'), await agent('last', { maxTurns: 1 })]`)
  expect(result).toMatchObject({ status: 'completed', value: ['brief', 'brief'], unread: [{ text: 'Too late.' }] })
  expect((await rondo.runs.result(result.runId)).unread).toHaveLength(1)
  await expect(rondo.runs.say(result.runId, { text: 'More' })).rejects.toThrow(/Nothing was sent.*completed/)
})

test('a stopped run keeps a message, and its interrupted agent reads it in its first request', async () => {
  const rondo = await open({
    model: request =>
      told(request).includes('Go left.')
        ? 'left'
        : request.toolResults.length
          ? outage()
          : callTool('glob', { pattern: '*' }),
  })
  const stopped = await rondo.run(`return agent('walk')`)
  expect(await rondo.runs.say(stopped.runId, { text: 'Go left.' })).toMatchObject({ state: 'kept' })
  expect(rondo.list()).toMatchObject([{ status: 'stopped' }])
  const before = rondo.requests.length
  expect(await again(rondo, stopped)).toMatchObject({ status: 'completed', value: 'left' })
  expect(rondo.requests.length - before).toBe(1)
})

test('with nobody there a run does all else and stops, and an answer is never asked for again', async () => {
  const rondo = await open()
  const script = `const [region] = await Promise.all([(async () => ${REGION})(), agent('a').then(() => agent('b'))]); return region`
  const stopped = await rondo.run(script)
  const { runId } = stopped
  expect(stopped).toMatchObject({ status: 'stopped', errorCode: 'ANSWER_NEEDED', agentsStarted: 2 })
  expect(rondo.nextSteps(runId)).toMatchObject([{ action: 'say' }, { action: 'resume' }])

  await expect(rondo.runs.say(runId, { text: 'mars' })).rejects.toThrow(/one of "eu", "us".*still open/)
  await expect(rondo.runs.say(runId, { text: ' ' })).rejects.toThrow(/empty/)
  expect(rondo.read(runId).questions).toEqual(stopped.questions)
  expect(await rondo.runs.say(runId, { text: 'US' })).toMatchObject({ as: 'answer', state: 'ready' })
  const second = { text: 'eu', question: stopped.questions[0].id }
  await expect(rondo.runs.say(runId, second)).rejects.toThrow(/already has the answer "us"/)
  expect(await again(rondo, stopped)).toMatchObject({ status: 'completed', value: 'us', agentsStarted: 0 })

  // New work comes before the question, so that no replay could match it. Its second asking is a new question.
  const fork = await again(rondo, stopped, { script: `await exec('touch new'); log(${REGION}); return ${REGION}` })
  expect(rondo.read(fork.runId)).toMatchObject({
    answers: [{ value: 'us', from: 'person' }],
    questions: [{ text: 'Which region?' }],
  })
  expect(rondo.read(fork.runId).calls.map(({ state }) => state)).toEqual(['done', 'done', 'interrupted'])
})

test('a script may have an `ask` of its own, and a misused one is fatal before anyone is asked', async () => {
  const rondo = await open()
  expect((await rondo.run(`const ask = n => n + 1; return ask(1)`)).value).toBe(2)
  const { value } = await rondo.run(`
    const bad = [{ choices: [] }, { choices: ['a'], schema: {} }, { choices: ['a'], default: 'b' }, { options: [] }]
    return Promise.all(bad.map(options => ask('q', options).catch(error => error.code)))`)
  expect(value).toEqual(['INVALID_ARGUMENT', 'INVALID_ARGUMENT', 'INVALID_ARGUMENT', 'UNSUPPORTED_OPTION'])
})
