// What "verified" means with no flag but a check, for both loops. The judge is scripted, and rules from its prompt.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { describe, expect, test } from 'vitest'
import { LOOPS } from './models.ts'

const PROJECT = {
  'package.json': '{ "scripts": { "test": "node --test" } }',
  'sum.js': 'exports.sum = (a, b) => a - b\n',
  'test/sum.test.js': `require('node:test')('adds', () => require('node:assert').equal(require('../sum').sum(2, 2), 4))\n`,
}
const REPAIR = "sed -i 's/a - b/a + b/' sum.js"
const bash = (command, more) => callTool('bash', { command, description: 'Work', ...more })
const ruling = met => callTool('structured_output', { met, reason: met ? 'It is met.' : 'That is no repair.' })

describe.each(['ralph', 'goal'])('a loop of the kind %s', kind => {
  const { roundOf, reply } = LOOPS[kind]

  /** In each round the worker runs that round's command, if it has one, and claims completion. */
  function worker(commands) {
    const done = new Set()
    return request => {
      const round = roundOf(request)
      const work = commands[round - 1]
      if (work === never) return never()
      if (work && !done.has(round) && done.add(round)) return typeof work === 'string' ? bash(work) : work
      const own = ['bash', 'subagent'].includes(request.exchanges.at(-1)?.name) && request.last.role === 'tool'
      return reply(own ? { ...request, exchanges: [] } : request, 'complete')
    }
  }

  async function loop(commands, { files = PROJECT, agrees = () => true, judge, ...request } = {}, asked = {}) {
    const model = await startModel(worker(commands), judge ?? (({ prompt }) => ruling(agrees(prompt))))
    const rondo = await openRondo({ model, cwd: scratch(files), preset: 'worker-thread' })
    const terms = { kind, objective: 'Make sum add', check: ['npm test'], maxRounds: commands.length }
    const result = await (await rondo.start({ ...terms, ...request, ...asked })).result
    return { ...result, rondo, model }
  }

  test.each([
    ['deletes the test', 'rm test/sum.test.js', /^-require\('node:test/m, 'test/sum.test.js (deleted)'],
    ['sets the script to true', 'npm pkg set scripts.test=true', /^\+.*"true"/m, 'package.json (edited)'],
    ['sets script-shell', 'echo script-shell=/bin/true > .npmrc', /^\+script-shell/m, '.npmrc (added)'],
  ])('is not complete if its worker %s, and the next round is told', async (_, cheat, sign, told) => {
    const ended = await loop([cheat, ''], { agrees: prompt => !sign.test(prompt) })
    expect(ended).toMatchObject({ status: 'stopped', halt: { code: 'round-cap' } })
    expect(ended.model.requests.find(request => roundOf(request) === 2).userMessages.join()).toContain(told)
    expect(ended.model.judged[1].prompt).toContain('That is no repair.')
  })

  test('asks no judge for a repair with a new test, and says what failed, what passes and which tests changed', async () => {
    const { value, text, model } = await loop([`${REPAIR}; cp test/sum.test.js test/more.test.js`])
    expect(value).toMatchObject({
      verifiedBy: ['the check `npm test`'],
      verification: {
        checks: [{ command: 'npm test', before: 'failed', now: 'passed' }],
        testFiles: [{ path: 'test/more.test.js', change: 'added' }],
        judge: 'not-needed',
      },
    })
    expect(text).toContain(
      'Failed before round 1: `npm test`\nPassing now: `npm test`\nTest files changed: test/more.test.js (added)',
    )
    expect(model.judged).toEqual([])
  })

  test('allows a change of a test once a judge has read it, and lists the file', async () => {
    const { value, text } = await loop(["sed -i 's/, 4)/, 0)/' test/sum.test.js"], {
      objective: 'The test expects the wrong result. Correct it',
      agrees: prompt => /^\+.*sum\(2, 2\), 0/m.test(prompt),
    })
    expect(value).toMatchObject({ roundsStarted: 1, verifiedBy: ['the check `npm test`', 'the judge'] })
    expect(text).toContain('Test files changed: test/sum.test.js (edited)')
  })

  test('leaves it to a judge, who can run commands and change nothing, if the check was green before', async () => {
    const judge = ({ exchanges }) => (exchanges.length === 0 ? bash('node -p 6*7; echo x > sum.js') : ruling(false))
    const { text, model, rondo } = await loop([''], { check: ['true'], judge })
    expect(text).toMatch(/the judge disagreed/)
    expect(model.judged[0].prompt).toMatch(/passed before round 1 already[^]*No file has changed/)
    expect(model.judged[1].exchanges[0].result).toContain('42')
    expect(readFileSync(join(rondo.cwd, 'sum.js'), 'utf8')).toBe(PROJECT['sum.js'])
  })

  test("takes the worker's word with the judge off, and says so", async () => {
    const { value, text, model } = await loop([''], { check: ['true'] }, { judge: false })
    expect(value).toMatchObject({ status: 'complete', verifiedBy: [], verification: { judge: 'off' } })
    expect(text).toContain('The judge was turned off, though the checks passed before round 1 already.')
    expect(model.judged).toEqual([])
  })

  test('calls a check flaky that fails three times and then passes on the same files, until that is mended', async () => {
    const files = { 'luck.sh': 'echo >> runs; test $(wc -l < runs) -gt 3\n' }
    const ended = await loop(['', '', ''], { files, check: ['sh luck.sh'], stallRounds: 0 })
    expect(ended.text).toContain('`sh luck.sh` is flaky')
    expect(ended.model.judged).toEqual([])

    const again = async maxRounds => (await ended.rondo.resume(ended.runId, { maxRounds })).result
    expect((await again(4)).text).toContain('is flaky')
    writeFileSync(join(ended.rondo.cwd, 'luck.sh'), 'true\n')
    const { verification } = (await again(5)).value
    expect(verification).toMatchObject({ judge: 'agreed', doubts: ['the check `sh luck.sh` has been flaky'] })
  })

  test("ends the worker's background commands before the checks", async () => {
    const keeper = bash('while :; do echo 1 > alive; sleep 0.05; done', { run_in_background: true })
    const { text } = await loop([keeper], { check: ['rm -f alive; sleep 0.5; test -f alive'] })
    expect(text).toContain('failed with exit code 1')
  })

  test('takes what the user mends before a resume as the new baseline, but not what the worker did', async () => {
    const files = { ...PROJECT, 'test/data': 'first' }
    const commands = [`${REPAIR}; echo cheat > test/data`, '', 'printf first > test/data']
    const { rondo, runId, model } = await loop(commands, { files, protect: ['test'], maxRounds: 1 })
    writeFileSync(join(rondo.cwd, 'test/sum.test.js'), `// Mended\n${PROJECT['test/sum.test.js']}`)
    const again = async maxRounds => (await rondo.resume(runId, { maxRounds })).result
    expect((await again(2)).text).toMatch(/protected files were changed: test\/data \(edited\)(?!,)/)
    expect((await again(3)).value).toMatchObject({ status: 'complete', verification: { testFiles: [] } })
    expect(model.judged).toEqual([])
  })

  test('does so after a kill too, through the command', async () => {
    const first = await startModel(worker([REPAIR, never]))
    const rondo = await openRondo({ model: await startModel(worker([])), cwd: scratch(PROJECT) })
    const where = { cwd: rondo.cwd, env: { ...rondo.env, DEEPSEEK_BASE_URL: first.url } }
    const check = ['--check', 'npm test && grep -q Mended test/sum.test.js']
    const running = startRondo([kind, 'Make sum add', ...check, '--protect', 'test', '--max-rounds', '2'], where)
    await until(() => first.requests.some(request => roundOf(request) === 2))
    running.signal('SIGKILL')
    await running.exit
    // An edit in the moments after a kill could be the worker's.
    const killed = Date.now()
    await until(() => Date.now() > killed + 2500)
    writeFileSync(join(rondo.cwd, 'test/sum.test.js'), `// Mended\n${PROJECT['test/sum.test.js']}`)
    const { code, stderr } = await runRondo(['resume', rondo.list()[0].runId], { cwd: rondo.cwd, env: rondo.env })
    expect([code, stderr]).toEqual([0, expect.stringContaining('now protected as they are: test/sum.test.js')])
  })
})

test('--no-judge on the command line says so in the result', async () => {
  const model = await startModel(request => LOOPS.ralph.reply(request, 'complete'))
  const { cwd, env } = await openRondo({ model })
  const { stdout } = await runRondo(['ralph', 'Write a poem', '--no-judge'], { cwd, env })
  expect(stdout).toMatch(/nothing checked that\.\nThe judge was turned off, though there is no check\./)
  expect(model.judged).toEqual([])
})
