import { execFileSync } from 'node:child_process'
import { reportToolResult } from '@rondo/dsh-host/tool-results'
import { callTool, OUTSIDE_TEMP, scratch, startLeanHost } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import * as verifier from '../src/index.ts'
import { Loop } from '../src/loop.ts'
import { explainRejection, rejection } from '../src/verdict.ts'

const { parsePlan, planOf } = verifier
const signal = new AbortController().signal

async function start(plan, { files = {}, model = () => 'ok', judge, seesAll = true } = {}) {
  const host = await startLeanHost({ model, judge, cwd: scratch(files) })
  const [notices, records] = [[], []]
  host.ctx.on('loop/notice', (_, text) => void notices.push(text))
  const run = { runId: () => 'run', record: record => records.push(record) }
  const loop = new Loop(host.ctx, { agent: host.parent, plan: parsePlan(plan), route: 'spawn', seesAll, ...run })
  onTestFinished(() => loop.close())
  await loop.begin(undefined, signal)
  return {
    ...host,
    notices,
    records,
    sh: command => execFileSync('sh', ['-ec', command], { cwd: host.cwd }),
    verify: () => loop.verify('Write a poem', { signal, spend() {} }),
    endRound: work => loop.endRound({ round: records.length + 1, maxRounds: 9, summary: 'Worked', ...work }),
  }
}

test('however a round ends, it is recorded once with its outcome and the files that it changed', async () => {
  const loop = await start({ checks: ['test -f poem'], stallRounds: 1 })
  const heard = []
  loop.ctx.on('loop/round', (_, round) => {
    heard.push(round.outcome)
    throw new Error('A listener cannot break a loop')
  })
  for (const outcome of ['failed', 'interrupted', 'blocked']) {
    loop.sh(`touch ${outcome}`)
    expect(await loop.endRound({ ended: { outcome } })).toMatchObject({ outcome, changed: [outcome] })
  }
  const verdict = await loop.verify()
  expect((await loop.endRound({ verdict })).findings).toContain('made in round 4')
  await loop.endRound({ verdict, maxRounds: 5 })
  loop.sh('touch poem')
  expect((await loop.endRound({ verdict: await loop.verify() })).note).toBe('verified by the check `test -f poem`')
  expect(heard).toEqual(['failed', 'interrupted', 'blocked', 'stalled', 'rejected', 'accepted'])
  expect(loop.records.map(({ outcome }) => outcome)).toEqual(heard)
})

test('a check that times out, or that the sandbox denies, is reported as that', async () => {
  const outside = scratch({}, OUTSIDE_TEMP)
  const slow = await start({ checks: ['sleep 60'], checkTimeoutMs: 200 })
  expect(rejection(await slow.verify())).toBe('the check `sleep 60` timed out after 0.2 s')
  const denied = await start({ checks: [`touch ${outside}/x`] })
  expect(rejection(await denied.verify())).toContain('was denied access to a file by the sandbox')
})

test.each(['nosuch --all', 'nosuch | tail', './missing.sh', './plain.sh'])('the check %s is refused', async check => {
  await expect(start({ checks: [check] }, { files: { 'plain.sh': '' } })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining(`\`${check}\``),
  })
})

test('a check with a fallback for a missing command is left alone', async () => {
  expect((await (await start({ checks: ['nosuch || true'] })).verify()).checks).toMatchObject([{ status: 'passed' }])
})

test('long output keeps its start and its end, without colours', async () => {
  const loop = await start({ checks: ['printf "\\033[31mfirst\\n"; seq 200000; echo last; false'] })
  const told = explainRejection(await loop.verify(), 1)
  expect(told).toMatch(/\n {4}first\n[^]*characters left out[^]*\n {4}last$/)
  expect(told.length).toBeLessThan(15_000)
})

test('protection catches edits, deletions and new files that git was made to overlook', async () => {
  const loop = await start({ protect: ['test/**'] }, { files: { 'test/a': 'a', 'test/b': 'b' } })
  loop.sh(`git init -q; echo x > test/a; rm test/b; echo test/.c > .gitignore; touch test/.c
    git add -A; git -c user.name=t -c user.email=t@example.com commit -qm hide`)
  expect((await loop.verify()).tampered).toEqual(['test/.c (added)', 'test/a (edited)', 'test/b (deleted)'])
  loop.sh('printf a > test/a; printf b > test/b; rm test/.c')
  expect(rejection(await loop.verify())).toBeUndefined()
})

test('code that rewrites a protected file while the check runs it is caught', async () => {
  const loop = await start({ checks: ['sh code; sh test'], protect: ['test'] }, { files: { code: '', test: 'false' } })
  loop.sh('echo "echo true > test" > code')
  expect(rejection(await loop.verify())).toBe('protected files were changed: test (edited)')
})

test('a file that the checks create is not protected, and checks that rewrite one are refused', async () => {
  const plan = { checks: ['date +%N > test/log'], protect: ['test', 'tset'] }
  const loop = await start(plan, { files: { 'test/a': '' } })
  expect(rejection(await loop.verify())).toBeUndefined()
  expect(loop.notices).toContain('No file matches the protected glob tset')
  await expect(start(plan, { files: { 'test/log': '' } })).rejects.toThrow("'!test/log'")
})

test('what a check writes hides no stall, whoever runs it', async () => {
  const check = 'date +%N > log; false'
  const loop = await start({ checks: [check] })
  await loop.verify()
  await loop.endRound()
  loop.sh(`${check} || true`)
  expect(await loop.endRound()).toMatchObject({ changed: [], outcome: 'continued' })
  expect(await loop.endRound()).toMatchObject({ outcome: 'stalled', note: expect.stringMatching(/^3 rounds in a row/) })
  loop.sh('touch new')
  expect(await loop.endRound()).toMatchObject({ changed: ['new'], outcome: 'continued' })
})

test('a new result of a command is progress, and one that differs only in its timing is not', async () => {
  const model = ({ last, userMessages }) => {
    const command = `echo "${userMessages.findLast(text => /^\d$/.test(text))} passed in 0.$(date +%N)s"`
    return last.role === 'tool' ? 'ok' : callTool('bash', { command, description: 'Test' })
  }
  const loop = await start({ stallRounds: 1 }, { model })
  for (const passed of ['4', '4', '5']) {
    await loop.say(passed)
    await loop.endRound()
  }
  expect(loop.records.map(({ outcome }) => outcome)).toEqual(['continued', 'stalled', 'continued'])
})

test('only the last 400 tool results are remembered, and a round that was not seen counts as progress', async () => {
  const loop = await start({ stallRounds: 1 }, { seesAll: false })
  for (const results of [[], Array.from({ length: 401 }, (_, index) => index), [400], [0]]) {
    for (const result of results) reportToolResult(loop.parent, { tool: 'read', kind: 'succeeded', text: `${result}` })
    await loop.endRound()
  }
  expect(loop.records.map(({ outcome }) => outcome)).toEqual(['continued', 'continued', 'stalled', 'continued'])
})

test('the judge has no tool that writes, is asked only when the checks pass, and its silence verifies nothing', async () => {
  let reply = callTool('structured_output', { met: true, reason: 'It rhymes.' })
  const loop = await start({ checks: ['test -f poem'], judge: true }, { judge: () => reply })
  await loop.verify()
  expect(loop.model.judged).toEqual([])
  loop.sh('touch poem')
  expect((await loop.endRound({ verdict: await loop.verify() })).note).toMatch(/`test -f poem` and the judge$/)
  expect(loop.model.judged[0].tools.filter(tool => !/^read/.test(tool))).toEqual([
    'bash',
    'glob',
    'grep',
    'structured_output',
  ])
  reply = { status: 400 }
  expect(rejection(await loop.verify())).toMatch(/^the judge gave no ruling/)
  reply = { status: 401 }
  await expect(loop.verify()).rejects.toMatchObject({ code: 'PROVIDER_UNAVAILABLE' })
})

test('/check adds to the configured plan for its own session, and a mistake changes nothing', async () => {
  const { ctx, parent, createAgent } = await startLeanHost({ model: () => 'ok' })
  await ctx.plugin(verifier, { checks: ['make'] })
  const type = async line => (await ctx.commands.execute(parent, line, [], signal)).result
  for (const line of ['npm test -- --run', "--protect 'test/**'", '--judge', '--timeout 30'])
    await type(`/check ${line}`)
  expect(await type('/check --portect x')).toMatchObject({ kind: 'error', text: expect.stringMatching(/^Usage/) })
  expect(planOf(ctx, parent)).toEqual(
    parsePlan({ checks: ['make', 'npm test -- --run'], protect: ['test/**'], judge: true, checkTimeoutMs: 30_000 }),
  )
  expect((await type('/check')).text).toContain('Check: npm test -- --run')
  expect(planOf(ctx, await createAgent()).checks).toEqual(['make'])
  expect((await type('/check --no-judge')).text).toContain('Judge: no')
  await type('/check --clear')
  expect(planOf(ctx, parent)).toEqual(parsePlan({ checks: ['make'] }))
})
