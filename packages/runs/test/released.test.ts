import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { filesIn } from './harness.ts'
import { applySample, openSample, QUICK, resumeSample, SAMPLES, unpack } from './released.ts'

test.each(['08611f0', '39a4a42'])(
  'every run that %s stored is listed and shown, and no file changes',
  async release => {
    const root = unpack(release)
    const files = filesIn(root)
    const names = readdirSync(root).map(name => `${release} ${name}`)
    expect(names).toEqual(
      Object.keys(SAMPLES)
        .filter(name => name.startsWith(release))
        .sort(),
    )
    for (const name of readdirSync(root)) {
      const { status, rounds, halt } = SAMPLES[`${release} ${name}`]
      const rondo = await openRondo({ env: { RONDO_HOME: join(root, name, 'home') } })
      const [listed] = rondo.list()
      const run = rondo.read(listed.runId)
      expect([name, listed.status, run.summary.status, run.summary.damage]).toEqual([name, status, status, undefined])
      expect([name, run.rounds.map(({ outcome }) => outcome), run.end?.halt?.code]).toEqual([name, rounds ?? [], halt])
      expect(run.summary.usage).toEqual(listed.usage)
      expect(listed.conversation).toBe(name.startsWith('goal') ? 'own' : undefined)
      expect(run.header.loop?.objective).toBe(rounds && 'Write four lines to log')
      expect(Boolean(run.baseline)).toBe(Boolean(rounds?.length))
      if (rounds && run.end) expect(run.end.text ?? run.end.error).toMatch(/\w/)
    }
    expect(filesIn(root)).toEqual(files)
  },
)

test.each(['ralph', 'goal'])('the rounds of a released %s have what the next round must be told', async kind => {
  const { rondo, id } = await openSample(`08611f0 ${kind}-capped`)
  const { baseline, rounds } = rondo.read(id)
  const failed = expect.stringContaining('-ge 4` failed with exit code 1')
  expect(baseline).toMatchObject({
    plan: { protect: ['spec.txt'] },
    protection: { files: [['spec.txt', expect.any(String)]] },
    findings: failed,
  })
  expect(rounds[1]).toMatchObject({ round: 2, maxRounds: 2, summary: 'Wrote line 2.', note: failed, findings: failed })
  expect(rondo.nextSteps(id)).toMatchObject([{ action: 'resume', maxRounds: 4 }])
  const events = await Array.fromAsync(rondo.events(id))
  expect(events.at(-1).result).toMatchObject({ status: 'stopped', halt: { code: 'round-cap' } })
})

test('the log of a released run is given as events', async () => {
  const { rondo, id } = await openSample('08611f0 workflow-finished')
  expect(await Array.fromAsync(rondo.events(id))).toMatchObject([
    { type: 'phase', text: 'Work', runId: id },
    { type: 'log', text: 'half way' },
    { type: 'end', result: { status: 'completed' } },
  ])
})

test('the branch and the leftover worktree of a released run that crashed are applied', async () => {
  const { rondo, id } = await openSample('08611f0 branches-crashed')
  await applySample(rondo, id, ['a.txt', 'b.txt'], { unfinished: true })
})

test.each(QUICK)('%s is resumed, and nothing that it finished is paid for again', resumeSample)
