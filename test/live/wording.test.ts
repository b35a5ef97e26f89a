// `npm run live -- --wording held-out` measures how often a model gets a task right through Rondo's wording.
// A wrong answer lowers a rate and fails no test.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { FILES, type Task, TASKS } from './tasks.ts'
import { openUser, serve, TARGETS } from './user.ts'

const set = process.env.RONDO_LIVE_TASKS ?? ''
/** The least that a task needs is two, so there is room for one correction. */
const TURNS = 3
const SCHEMA = { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] }

function isRight({ answer, leaves }: Task, given: string, cwd: string): boolean {
  if (!leaves) return answer?.test(given) ?? false
  const path = join(cwd, leaves[0])
  return existsSync(path) && leaves[1].test(readFileSync(path, 'utf8'))
}

describe.each(TARGETS)('$name', target => {
  const url = serve(target, 8192)
  const totals = { tasks: 0, answered: 0, right: 0, requests: 0 }
  afterAll(() => console.log(`${target.name}, ${set}: ${JSON.stringify(totals)}`))

  test.for(TASKS[set].map(task => [task.prompt, task] as const))('%s', async ([prompt, task], { annotate }) => {
    const { run, script, tap, cwd } = await openUser(target, url(), FILES)
    const ended = await run(script('return agent(...args)', [prompt, { schema: SCHEMA, maxTurns: TURNS }]))
    expect(ended.status, ended.shown).toMatch(/^(completed|partial)$/)
    const given = (ended.value as { answer: string } | null)?.answer
    const right = given !== undefined && isRight(task, given, cwd)
    totals.tasks++
    totals.answered += Number(given !== undefined)
    totals.right += Number(right)
    totals.requests += tap.exchanges.length
    const steps = tap.exchanges.map(({ calls }) => calls.join('+') || 'prose').join(', ')
    await annotate(`${right ? 'right' : 'wrong'}: ${JSON.stringify(given ?? null)} after ${steps}`)
  })
})
