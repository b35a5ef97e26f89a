import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { never, scratch, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test, vi } from 'vitest'
import { callTool, createRondo, outage } from '../src/library/index.ts'

const COUNT = { type: 'object', properties: { count: { type: 'integer', minimum: 1 } }, required: ['count'] }

test('a function drives real tools, sees its task, and is corrected as a model is', async () => {
  const rondo = await openRondo({
    async model({ label, schema, toolResults }) {
      if (!schema) return `${label} is done`
      if (toolResults.length === 0) return callTool('bash', { command: 'echo 3 | tee made', description: 'Make it' })
      return { count: toolResults.length === 1 ? 0 : Number(toolResults[0].output) }
    },
  })
  const result = await rondo.run(
    `return [await agent('Count', { schema: args }), await agent('Say', { label: 'sayer' }), (await exec('cat made')).stdout]`,
    COUNT,
  )
  expect(result).toMatchObject({ status: 'completed', value: [{ count: 3 }, 'sayer is done', '3\n'], failures: [] })
  expect(result.usage.outputTokens).toBeGreaterThan(0)
  expect(rondo.requests[2]).toMatchObject({
    prompt: 'Count',
    schema: { required: ['count'] },
    tools: expect.arrayContaining(['bash', 'read']),
    toolResults: [
      { tool: 'bash', input: { command: 'echo 3 | tee made' }, isError: false },
      { input: { count: 0 }, isError: true, output: expect.stringContaining('>= 1') },
    ],
  })
  expect(rondo.notices).toEqual([])
})

test("whatever goes wrong in the function is that agent's listed failure, with no retry", async () => {
  const circular = {}
  circular.self = circular
  const answers = {
    // A provider that said these would be waited for, or be taken to be down.
    throws: [() => Promise.reject(new Error('503 overloaded')), '503 overloaded'],
    error: [() => new Error('Your credit balance is too low'), 'credit balance'],
    nothing: [() => undefined, 'It gave undefined. Give text'],
    array: [() => [1], 'It gave an array'],
    object: [() => ({ count: 1 }), 'this agent has no schema'],
    circular: [() => callTool('bash', circular), 'circular'],
  }
  const rondo = await openRondo({ model: ({ prompt }) => (prompt === 'fine' ? 'ok' : answers[prompt][0]()) })
  const names = Object.keys(answers)
  const result = await rondo.run('return parallel(args.map(name => () => agent(name, { label: name })))', [
    'fine',
    ...names,
  ])
  expect(result).toMatchObject({ status: 'partial', value: ['ok', ...names.map(() => null)] })
  for (const [label, [, words]] of Object.entries(answers)) {
    expect(JSON.stringify(result.failures.find(failure => failure.label === label))).toContain(words)
  }
  expect(rondo.requests).toHaveLength(names.length + 1)
})

test("a test neither writes the user's home nor obeys their config, and resumes after an outage", async () => {
  const home = scratch({ '.rondo/config.yml': 'budget: 1\npreset: nowhere.yml' })
  const [cwd, temp] = [scratch(), scratch()]
  vi.stubEnv('HOME', home).stubEnv('RONDO_HOME', join(home, '.rondo')).stubEnv('TMPDIR', temp)
  const asked = []
  const rondo = await createRondo({
    cwd,
    model: ({ label }) => (asked.push(label) === 2 ? outage('Down for now') : label),
  }).finally(() => vi.unstubAllEnvs())
  const run = await rondo.start({ kind: 'workflow', script: "return [await agent('a'), await agent('b')]" })
  expect(await run.result).toMatchObject({
    errorCode: 'PROVIDER_UNAVAILABLE',
    error: expect.stringContaining('Down for now'),
    failures: [],
  })
  const resumed = await rondo.resume(run.id)
  expect(await resumed.result).toMatchObject({ status: 'completed', value: ['a', 'b'], agentsReused: 1 })
  expect(asked).toEqual(['a', 'b', 'b'])
  await rondo.close()
  expect([readdirSync(join(home, '.rondo')), readdirSync(temp)]).toEqual([['config.yml'], []])
})

test('a function that never answers does not hold up a cancel, and only a function or a named model resumes its run', async () => {
  const rondo = await openRondo({ model: never })
  const run = await rondo.start({ kind: 'workflow', script: "return agent('a')" })
  const { signal } = await until(() => rondo.requests[0])
  run.cancel()
  expect([(await run.result).status, signal.aborted]).toEqual(['cancelled', true])
  const other = await openRondo({ model: null, env: rondo.env })
  await expect(other.resume(run.id)).rejects.toThrow("This run's model was a function")
})
