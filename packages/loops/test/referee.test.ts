import { execFileSync } from 'node:child_process'
import { callTool, OUTSIDE_TEMP, scratch, startLeanHost } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import * as verifier from '../src/index.ts'
import { advance, NO_PROGRESS } from '../src/progress.ts'

const { explainRejection, parsePlan, planOf, Referee, rejection, verifiers } = verifier
const signal = new AbortController().signal

async function start(plan, { files = {}, model = () => 'ok' } = {}) {
  const host = await startLeanHost({ model, cwd: scratch(files) })
  const notices = []
  host.ctx.on('loop/notice', (_, text) => void notices.push(text))
  const referee = new Referee(host.ctx, { agent: host.parent, plan: parsePlan(plan), route: 'spawn', seesAll: true })
  onTestFinished(() => referee.close())
  const { baseline, ...opening } = await referee.begin(signal)
  let { progress } = opening
  return {
    ...host,
    notices,
    baseline,
    sh: command => execFileSync('sh', ['-ec', command], { cwd: host.cwd }),
    async verify() {
      const claim = { objective: 'Write a poem', protection: baseline.protection, progress }
      const [verdict, next] = await referee.verify(claim, { signal, spend() {} })
      progress = next
      return verdict
    },
    async endRound() {
      const end = await referee.endRound(progress)
      progress = end.progress
      return end
    },
  }
}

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
  expect(verifiers(await (await start({ checks: ['nosuch || true'] })).verify())).toHaveLength(1)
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
  expect(verifiers(await loop.verify())).toHaveLength(1)
  expect(loop.notices).toContain('No file matches the protected glob tset')
  await expect(start(plan, { files: { 'test/log': '' } })).rejects.toThrow("'!test/log'")
})

test('what a check writes hides no stall, whoever runs it', async () => {
  const check = 'date +%N > log; false'
  const loop = await start({ checks: [check] })
  await loop.verify()
  await loop.endRound()
  loop.sh(`${check} || true`)
  expect(await loop.endRound()).toMatchObject({ changed: [], progress: { idleRounds: 2 } })
  expect((await loop.endRound()).stall).toMatch(/^3 rounds in a row/)
  loop.sh('touch new')
  expect(await loop.endRound()).toMatchObject({ changed: ['new'], progress: { idleRounds: 0 } })
})

test('a command whose output differs only in its timing teaches nothing new', async () => {
  const command = 'echo "4 passed in 0.$(date +%N)s"'
  const model = ({ last }) => (last.role === 'tool' ? 'ok' : callTool('bash', { command, description: 'Test' }))
  const loop = await start({}, { model })
  for (const idleRounds of [0, 1]) {
    await loop.say('Run the tests')
    expect((await loop.endRound()).progress.idleRounds).toBe(idleRounds)
  }
})

test('what is remembered of tool results is bounded, and a round that was not seen counts as progress', () => {
  const results = new Set(Array.from({ length: 5000 }, (_, index) => `${index}`))
  expect(advance(NO_PROGRESS, { moved: false, results, witnessed: true }).results).toHaveLength(400)
  const unseen = { moved: false, results: new Set(), witnessed: false }
  expect(advance({ ...NO_PROGRESS, idleRounds: 2 }, unseen).idleRounds).toBe(0)
})

test('the judge can only read, is asked only when the checks pass, and its silence verifies nothing', async () => {
  let reply = callTool('structured_output', { met: true, reason: 'It rhymes.' })
  const loop = await start({ checks: ['test -f poem'], judge: true }, { model: () => reply })
  await loop.verify()
  expect(loop.model.requests).toEqual([])
  loop.sh('touch poem')
  expect(verifiers(await loop.verify())).toEqual(['the check `test -f poem`', 'the judge'])
  expect(loop.model.requests[0].tools.filter(tool => !/^read/.test(tool))).toEqual([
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
  await type('/check --clear')
  expect(planOf(ctx, parent)).toEqual(parsePlan({ checks: ['make'] }))
})
