import { readFileSync, truncateSync } from 'node:fs'
import { sleep, textResult } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import { journaled } from './harness.ts'

/** `ask` logs all that the script can see when an outcome arrives. */
const PRELUDE = `let shared = 0
  const ask = async prompt => {
    const answer = await agent(prompt)
    log(['saw', prompt, answer, Date.now(), new Date().toISOString(), Math.random(), shared++].join(' '))
    return answer
  }`

const prompt = fc.constantFrom(`'same'`, `'fail'`, `'turn ' + shared`, `'at ' + Date.now()`, `'dice ' + Math.random()`)
const { expression } = fc.letrec(tie => {
  const some = fc.array(tie('expression'), { minLength: 2, maxLength: 3 })
  const thunks = list => list.map(each => `async () => ${each}`)
  return {
    expression: fc.oneof(
      { maxDepth: 2, depthSize: 'large' },
      prompt.map(text => `ask(${text})`),
      some.map(list => `parallel([${thunks(list)}])`),
      some.map(list => `(async () => [${list.map(each => `await ${each}`)}])()`),
      some.map(list => `Promise.race([${list}]).then(first => ask('after ' + first))`),
      tie('expression').map(each => `pipeline([1, 2, 3], () => ${each}, (last, item) => ask('next ' + item + last))`),
      fc.constant(`agent('').catch(error => ask(error.code))`),
      fc.constant(`(queue => parallel([1, 2].map(worker => async () => {
        for (let job; (job = queue.shift()); ) await ask('worker ' + worker + ' job ' + job) })))([1, 2, 3, 4, 5])`),
    ),
  }
})

/** Runs random scripts, cuts each journal at a random byte, and checks the resumes. */
export async function crashAndReplay(engine, numRuns) {
  let answers = 0
  const reply = child => {
    const n = ++answers
    return sleep(
      (n * 7919) % 5,
      child.prompt.startsWith('fail') ? { output: [], stopReason: 'error' } : textResult(`#${n}`),
    )
  }
  const host = await journaled({ engine, reply, config: { maxConcurrentAgents: 4 } })
  const sights = attempt => attempt.log.filter(line => line.startsWith('saw'))
  const keysOf = (records, type) =>
    records.filter(record => record.type === type && record.hook).map(record => JSON.stringify(record.key))
  let reused = 0

  const property = fc.asyncProperty(expression, fc.nat(100), async (body, percent) => {
    const script = `${PRELUDE}\nreturn (await ${body}) ?? null`
    const request = { lenient: true }
    const first = await host.attempt(script, request)
    expect(first.stopReason, first.error).toBe('completed')

    // Any crash leaves some prefix of the file, which need not end with a line.
    const whole = readFileSync(host.file(first.id))
    const headerBytes = whole.indexOf('\n') + 1
    truncateSync(host.file(first.id), headerBytes + Math.floor(((whole.length - headerBytes) * percent) / 100))
    const kept = host.records(first.id)
    const recorded = kept.filter(record => record.type === 'outcome' && !record.result.refused).length

    const second = await host.resume(first, script, request)
    expect([second.id, second.stopReason]).toEqual([first.id, 'completed'])
    expect(sights(second).slice(0, recorded)).toEqual(sights(first).slice(0, recorded))
    const restarted = keysOf(host.records(first.id).slice(kept.length), 'start')
    expect(restarted.filter(key => keysOf(kept, 'outcome').includes(key))).toEqual([])
    reused += second.agentsReused

    const third = await host.resume(first, script, request)
    expect([third.value, sights(third), third.started]).toEqual([second.value, sights(second), []])
  })
  await fc.assert(property, { seed: 2027, numRuns })
  expect(reused).toBeGreaterThan(numRuns)
}
