// What happens between the rounds of both loops, through the library, with only the model scripted.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { callTool as callOverHttp, never, scratch, startModel, until } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { createEnvironment } from '@rondo/workflow'
import { Checkpoints } from '@rondo/workspace'
import { describe, expect, test } from 'vitest'

const roundOf = ({ prompt }) => Number(/(?:worker for round|^Round:) (\d+)/m.exec(prompt)?.[1] ?? 0)
const FIELDS = { continue: { nextSteps: ['More'] }, complete: { evidence: ['Seen'] } }

/**
 * `script` gives for a round its `commands`, its `summary`, whether it is `done`, and what a `person` does at each step.
 * The judge agrees with everything.
 */
async function open(kind, files, script, options) {
  const [cwd, judged] = [options?.cwd ?? scratch(files), []]
  const judge = ({ prompt }) => (judged.push(prompt), { met: true, reason: 'Seen' })
  async function model(request) {
    const { toolResults: results } = request
    const { commands = [], summary = 'Worked', done, person, fails } = script(roundOf(request), request) ?? {}
    await person?.(results.length)
    if (fails) throw new Error('the model is confused')
    if (results.length < commands.length)
      return callTool('bash', { command: commands[results.length], description: 'Work' })
    const status = done ? 'complete' : 'continue'
    if (kind === 'ralph') return { status, summary, evidence: [], nextSteps: [], blocker: '', ...FIELDS[status] }
    const last = results.at(-1)
    if (!done || last?.tool === 'update_goal') return summary
    if (last?.tool !== 'get_goal') return callTool('get_goal')
    const { id, revision } = JSON.parse(last.output).goal
    return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
  }
  const rondo = await openRondo({ model, judge, preset: 'worker-thread', ...options, cwd })
  return Object.assign(rondo, {
    judged,
    loop: async request => (await rondo.start({ kind, objective: 'Make it so', ...request })).result,
    again: async ({ runId }, changes) => (await rondo.resume(runId, changes)).result,
    rounds: ({ runId }) => rondo.read(runId).rounds,
    promptOf: round => rondo.requests.findLast(request => roundOf(request) === round).prompt,
    text: path => readFileSync(join(cwd, path), 'utf8'),
    write: (path, text) => writeFileSync(join(cwd, path), text),
  })
}

/** The runs and sessions as a process that died now would leave them. */
function crashed({ cwd, env }) {
  const home = scratch()
  cpSync(env.RONDO_HOME, home, { recursive: true, filter: path => !basename(path).startsWith('lock') })
  return { cwd, env: { RONDO_HOME: home } }
}

const FILES = { 'lib.txt': 'sound\n', 'README.md': 'Read me\n' }
const CHECKS = ['grep -q sound lib.txt', 'test -f feature.txt']
const BREAKING = {
  1: { commands: ['echo one > one.txt'], summary: 'Added one' },
  2: { commands: ['echo rewritten > lib.txt; echo junk > junk.txt'], summary: 'Rewrote the library' },
  3: { commands: ['echo patched >> lib.txt; echo "no luck" > NOTES.md'], summary: 'Patched it' },
  4: { commands: ['rm one.txt'], summary: 'Removed one' },
  5: { commands: ['touch feature.txt'], done: true },
}

describe.each(['ralph', 'goal'])('%s', kind => {
  test('a round that breaks a passing check and claims nothing is shown to the next, and taken back after two more', async () => {
    const rondo = await open(kind, FILES, round => BREAKING[round])
    const result = await rondo.loop({ check: CHECKS })
    expect(result).toMatchObject({ status: 'completed', value: { roundsStarted: 5 } })
    expect(rondo.promptOf(3)).toMatch(/Round 2 broke the check `grep -q sound lib.txt`[^]*-sound\n +\+rewritten/)
    expect(rondo.promptOf(5)).toMatch(
      /back as they were after round 1[^]*Rewrote the library[^]*Patched it[^]*Removed one/,
    )
    expect(['lib.txt', 'one.txt', 'NOTES.md'].map(rondo.text)).toEqual(['sound\n', 'one\n', 'no luck\n'])
    expect(existsSync(join(rondo.cwd, 'junk.txt'))).toBe(false)

    const rounds = rondo.rounds(result)
    expect(rounds.map(({ broke, wentBack }) => broke?.checks ?? wentBack?.round)).toEqual([
      undefined,
      [CHECKS[0]],
      undefined,
      1,
      undefined,
    ])
    expect(rounds.slice(1).map(({ from }) => from)).toEqual(
      rounds.slice(0, -1).map(each => (each.wentBack ?? each).checkpoint),
    )
    const attempt = new Checkpoints({
      folder: rondo.cwd,
      runId: result.runId,
      environment: createEnvironment(rondo.cwd, rondo.env),
    })
    expect(String(attempt.read(rounds[3].checkpoint, 'lib.txt'))).toBe('rewritten\npatched\n')
  })

  test('a worker that has been told can go back at once', async () => {
    const rondo = await open(kind, FILES, round => (round === 3 ? { summary: 'Go back: a bad idea' } : BREAKING[round]))
    await rondo.loop({ check: CHECKS, maxRounds: 3 })
    expect(rondo.text('lib.txt')).toBe('sound\n')
  })

  test('a check that is repaired in time loses no work', async () => {
    const rondo = await open(kind, FILES, round =>
      round === 4 ? { commands: ['echo sound >> lib.txt'] } : BREAKING[round],
    )
    expect((await rondo.loop({ check: CHECKS })).status).toBe('completed')
    expect(rondo.text('lib.txt')).toBe('rewritten\npatched\nsound\n')
    expect(rondo.promptOf(5)).not.toContain('broke the check')
  })

  test('going back survives a stop and a crash, and leaves what a person edited during a round or between two', async () => {
    const edit = step => step === 0 && first.write('junk.txt', 'mine\n')
    const script = round => ({
      ...BREAKING[round],
      ...(round === 3 && { person: edit, commands: ['echo x >> junk.txt; echo y >> lib.txt'] }),
    })
    const first = await open(kind, FILES, round => (round === 4 ? { person: never } : script(round)))
    const capped = await first.loop({ check: CHECKS, maxRounds: 2 })
    first.write('README.md', 'Edited\n')
    await first.resume(capped.runId, { maxRounds: 9 })
    await until(() => first.requests.some(request => roundOf(request) === 4))

    const second = await open(
      kind,
      FILES,
      (round, { prompt }) => BREAKING[prompt.includes('files back') ? 5 : 4],
      crashed(first),
    )
    expect((await second.again(capped)).status).toBe('completed')
    expect(['lib.txt', 'README.md', 'junk.txt'].map(second.text)).toEqual(['sound\n', 'Edited\n', 'mine\nx\n'])
    expect(second.rounds(capped).find(({ wentBack }) => wentBack).wentBack.left).toEqual(['README.md', 'junk.txt'])
  })

  test('what a worker wrote before a crash is still taken back', async () => {
    const first = await open(kind, FILES, round => ({
      ...BREAKING[round],
      person: step => round === 2 && step === 1 && never(),
    }))
    const { id: runId } = await first.start({ kind, objective: 'x', check: CHECKS })
    await until(() => first.requests.some(request => roundOf(request) === 2 && request.toolResults[0]))
    first.write('junk.txt', 'mine\n')
    const script = (round, { prompt }) =>
      prompt.includes('files back') ? BREAKING[5] : { commands: [`touch ${round}`] }
    const second = await open(kind, FILES, script, crashed(first))
    expect((await second.again({ runId })).status).toBe('completed')
    expect(['lib.txt', 'junk.txt'].map(second.text)).toEqual(['sound\n', 'mine\n'])
  })

  test('a worker that repeats itself fails its round, and the loop goes on', async () => {
    const rondo = await open(kind, FILES, round =>
      round === 1 ? { commands: Array(600).fill('cat lib.txt') } : { done: true },
    )
    const result = await rondo.loop()
    expect(rondo.rounds(result).map(({ outcome }) => outcome)).toEqual(['failed', 'accepted'])
    expect(rondo.requests.length).toBeLessThan(60)
  })

  test('a message gives a loop that is about to stall a fresh start', async () => {
    const person = round => step =>
      round === 2 && step === 0 && !sent++ && rondo.send(run.id, { type: 'say', text: 'Try the other door' })
    let sent = 0
    const rondo = await open(kind, FILES, round => ({ person: person(round) }))
    const run = await rondo.start({ kind, objective: 'x', stallRounds: 2 })
    expect(await run.result).toMatchObject({ halt: { code: 'stalled' }, value: { roundsStarted: 4 } })
    if (kind === 'ralph') expect(rondo.promptOf(4)).toContain('Try the other door')
  })

  test('work is not taken back for a check that something else has broken', async () => {
    const person = round => step => round === 1 && step === 1 && rondo.write('lib.txt', 'mine\n')
    const rondo = await open(kind, FILES, round => ({ commands: [`echo work > ${round}.txt`], person: person(round) }))
    const result = await rondo.loop({ check: CHECKS, maxRounds: 4 })
    expect(['lib.txt', '1.txt', '3.txt'].map(rondo.text)).toEqual(['mine\n', 'work\n', 'work\n'])
    expect(rondo.rounds(result)[2].stayed).toMatch(/failed even with the other files put back.*lib.txt/)
  })

  test('a loop that keeps breaking the same check stops', async () => {
    const rondo = await open(kind, FILES, round => ({ commands: [`echo ${round} > lib.txt`] }))
    const { halt, value } = await rondo.loop({ check: CHECKS, stallRounds: 2 })
    expect([halt.code, value.roundsStarted, rondo.text('lib.txt')]).toEqual(['stalled', 6, 'sound\n'])
    expect(halt.reason).toContain('gone back 2 times')
  })

  test('at its cap a loop says "round cap" and names its best round, as it does when it is stopped', async () => {
    const rondo = await open(kind, FILES, round => (round < 3 ? BREAKING[round] : { person: never }))
    const result = await rondo.loop({ check: CHECKS, maxRounds: 2 })
    expect(result.text).toMatch(/round cap[^]*The best round was 1, after which 1 of 2 checks passed/)
    expect(result.text).not.toContain('budget')
    expect(result.value.best).toEqual({ round: 1, passed: [CHECKS[0]], of: 2, current: false })
    expect(rondo.read(result.runId).end.text).toBe(result.text)
    const resumed = await rondo.resume(result.runId)
    await until(() => rondo.requests.some(request => roundOf(request) === 3))
    resumed.cancel()
    expect((await resumed.result).error).toContain('The best round was 1')
  })

  test('the worker sees today’s plan; a person’s edits change the objective, and its own do not', async () => {
    const objective = '- [ ] Paint the door\n- [ ] Mend the roof\n- [ ] Dig a moat'
    const person = step =>
      step === 0 && rondo.write('PLAN.md', rondo.text('PLAN.md').replace('Dig a moat', 'Plant a tree'))
    const script = {
      1: { commands: ["sed -i 's/\\[ \\] Paint/[x] Paint/' PLAN.md"] },
      2: { commands: ["sed -i '/roof/d' PLAN.md; echo 'Nothing more is needed' >> PLAN.md"], person },
      3: { commands: ['touch more'] },
      4: { done: true },
    }
    const rondo = await open(kind, { 'PLAN.md': `${objective}\n` }, round => script[round])
    const capped = await rondo.loop({ objective, file: 'PLAN.md', maxRounds: 3 })
    expect(rondo.promptOf(2)).toContain('- [x] Paint the door')
    expect(rondo.promptOf(3)).toMatch(/Plant a tree[^]*still part of the objective:(\n|\\n)- \[ \] Mend the roof/)
    expect(rondo.promptOf(3)).not.toContain('moat')

    rondo.write('PLAN.md', `${rondo.text('PLAN.md')}- [ ] Sweep up\n`)
    expect((await rondo.again(capped)).status).toBe('completed')
    expect(rondo.judged[0]).toContain(
      JSON.stringify('- [ ] Paint the door\n- [ ] Plant a tree\n- [ ] Sweep up\n- [ ] Mend the roof'),
    )
  })

  test('one round’s failure does not end the night, and three in a row do', async () => {
    const once = await open(kind, {}, round => ({
      fails: round === 2,
      done: round === 3,
      commands: [`touch ${round}`],
    }))
    const result = await once.loop({ check: ['test -f 3'] })
    expect(once.rounds(result).map(({ outcome }) => outcome)).toEqual(['continued', 'failed', 'accepted'])
    expect(result.status).toBe('completed')

    const always = await open(kind, {}, () => ({ fails: true }))
    const failed = await always.loop()
    expect(failed).toMatchObject({
      halt: { code: 'round-failed' },
      error: expect.stringContaining('the model is confused'),
    })
    expect(always.rounds(failed)).toHaveLength(3)
  })

  test.each([
    ['appends to a notes file', 3, round => `echo "round ${round}" >> NOTES.md`],
    ['appends to its notes and reads them', 6, round => `echo "round ${round}" >> NOTES.md; cat NOTES.md`],
    ['adds or removes one file', 4, () => 'if [ -e x.js ]; then rm x.js; else touch x.js; fi'],
  ])('a loop that %s while the check fails alike stops early, and names the failure', async (_, rounds, command) => {
    const rondo = await open(kind, FILES, round => ({ commands: [command(round)] }))
    const { halt, value } = await rondo.loop({ check: ['echo "no feature after 0.$(date +%N)s"; false'] })
    expect([halt.code, value.roundsStarted]).toEqual(['stalled', rounds])
    expect(halt.reason).toMatch(/failed with exit code 1 in the same way.*no feature/)
  })

  test.each([
    ['a folder that git ignores', 0, round => `echo x > out/part-${round}`],
    ['a large folder that git ignores', 1100, round => `echo x > out/part-${round}`],
    ['prose', 0, round => `echo "Chapter ${round}" >> book.md`],
  ])('quiet progress in %s goes on', async (_, filler, command) => {
    const files = Object.fromEntries(Array.from({ length: filler + 1 }, (_, at) => [`out/old-${at}`, '']))
    const rondo = await open(kind, { ...files, '.gitignore': 'out/\n' }, round => ({
      commands: [command(round)],
      done: round === 5,
    }))
    execFileSync('git', ['init', '-q'], { cwd: rondo.cwd })
    const result = await rondo.loop({ check: ['test -f out/part-5 || grep -qs 5 book.md'], stallRounds: 2 })
    expect(result).toMatchObject({ status: 'completed', value: { roundsStarted: 5 } })
  })

  test('the worker is told its time limits, and whether to commit', async () => {
    const rondo = await open(kind, FILES, () => ({}))
    execFileSync('git', ['init', '-q'], { cwd: rondo.cwd })
    await rondo.loop({ check: ['false'], checkTimeout: 90, deadline: '2h', maxRounds: 1 })
    expect(rondo.promptOf(1)).toMatch(
      /1m 30s each at most.*ended after 10m.*up to 4h.*stopped at \d{4}-.*commit only if/,
    )
  })

  test('a person who began the loop in a chat is told of uncommitted work that it discarded', async () => {
    const rondo = await open(kind, FILES, () => ({ commands: ['git checkout -q .'] }))
    const commit = 'git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm first'
    execFileSync('sh', ['-ec', `${commit}; echo mine >> lib.txt`], { cwd: rondo.cwd })
    const { ctx, agent, signal } = await rondo.host({ chat: true })
    const { result } = await ctx.commands.execute(agent, `/${kind} tidy up --max-rounds 1`, [], signal)
    const told = () => (kind === 'ralph' ? result.text : JSON.stringify(agent.inbox.nextStep))
    await until(() => told().includes('discarded uncommitted work in 1 file: lib.txt'))
    expect(rondo.list()).toMatchObject([{ status: 'stopped' }])
  })

  test('/goal and /ralph honour a cap and refuse other flags', async () => {
    const rondo = await open(kind, {}, round => ({ commands: [`touch ${round}`] }))
    const { ctx, agent, signal } = await rondo.host({ chat: true })
    const type = async line => (await ctx.commands.execute(agent, `/${kind} ${line}`, [], signal)).result
    for (const line of ['--check x fix it', 'fix it --check x'])
      expect(await type(line)).toMatchObject({ kind: 'error', text: expect.stringContaining('with /check') })
    expect(rondo.list()).toEqual([])
    await type('fix it --max-rounds 2')
    await until(() => rondo.list()[0]?.status === 'stopped')
    expect(rondo.read(rondo.list()[0].runId).header.loop).toEqual({ objective: 'fix it', maxRounds: 2 })
  })
})

test('a goal’s agent has its objective, checks and dead ends after a summary that leaves them out', async () => {
  const count = n => callOverHttp('bash', { command: `seq ${n} 2000`, description: 'Count' })
  const overflow = { status: 400, message: "This model's maximum context length is 1000 tokens." }
  const replies = ['Dead end: the brush is too wide', count(1), count(2), overflow, 'More to do']
  const model = await startModel(({ headers }) =>
    headers['x-deepseek-harness-compact'] ? 'Work was done.' : replies.shift(),
  )
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  await (
    await rondo.start({ kind: 'goal', objective: 'Paint the fence', check: ['test -f painted'], maxRounds: 2 })
  ).result
  const restated = model.requests.at(-1).userMessages.find(text => text.includes('outranks the summary'))
  expect(restated).toMatch(/Paint the fence[^]*test -f painted[^]*- 1: the brush is too wide/)
})

describe('ralph', () => {
  test('a model with a window of 8,192 tokens gets a prompt that leaves it room to work', async () => {
    const report = {
      status: 'continue',
      summary: 'Words. '.repeat(1500),
      evidence: [],
      nextSteps: ['More'],
      blocker: '',
    }
    const model = await startModel(request =>
      request.exchanges.length === 0
        ? callOverHttp('bash', { command: `seq ${roundOf(request)} 5000 > lib.txt`, description: 'Work' })
        : callOverHttp('structured_output', report),
    )
    const options = { model: 'tiny', baseUrl: model.url, contextWindow: 8192, preset: 'worker-thread' }
    const rondo = await openRondo({ ...options, cwd: scratch(FILES) })
    const check = ['cat lib.txt; grep -q sound lib.txt', 'seq 9000; false']
    await (
      await rondo.start({ kind: 'ralph', objective: 'Make it so', check, maxRounds: 5 })
    ).result
    const prompts = model.requests.filter(roundOf).map(({ prompt }) => prompt)
    expect(prompts.join()).toMatch(/Round 1 broke[^]*files back[^]*round 5 of/)
    expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(6500)
  })

  test('what round 3 has learned reaches every later round, after a resume too, behind a start that never changes', async () => {
    const summary = round =>
      round === 3 ? 'Dead end: caching by path breaks on links' : `Step ${round}. ${'Words. '.repeat(200)}`
    const rondo = await open('ralph', {}, round => ({ commands: [`touch ${round}`], summary: summary(round) }))
    await rondo.again(await rondo.loop({ maxRounds: 12 }))
    const prompts = [5, 12, 24].map(rondo.promptOf)
    for (const prompt of prompts) expect(prompt).toContain('- 3: caching by path breaks on links')
    expect(new Set(prompts.map(prompt => prompt.split('You are the worker for round')[0])).size).toBe(1)
    expect(prompts[2].length).toBeLessThan(7500)
  })

  test('a worker that has ticked the plan goes on from its last step after a stop', async () => {
    let person = step => step === 1 && never()
    const commands = ["sed -i 's/\\[ \\]/[x]/' PLAN.md; echo ran >> count"]
    const rondo = await open('ralph', { 'PLAN.md': '- [ ] Do it' }, () => ({ commands, person }))
    const run = await rondo.start({ kind: 'ralph', objective: '- [ ] Do it', file: 'PLAN.md', maxRounds: 1 })
    await until(() => rondo.requests[1])
    run.cancel()
    person = undefined
    await rondo.again(await run.result)
    expect(rondo.text('count')).toBe('ran\n')
  })

  test('a link in place of the plan is not followed', async () => {
    const secret = join(scratch({ key: 'a secret' }), 'key')
    const person = () => (rmSync(join(rondo.cwd, 'PLAN.md')), symlinkSync(secret, join(rondo.cwd, 'PLAN.md')))
    const rondo = await open('ralph', { 'PLAN.md': 'Do it' }, () => ({ person }))
    await rondo.loop({ objective: 'Do it', file: 'PLAN.md', maxRounds: 2 })
    expect(rondo.promptOf(2)).toContain('Do it')
    expect(rondo.promptOf(2)).not.toContain('a secret')
  })
})
