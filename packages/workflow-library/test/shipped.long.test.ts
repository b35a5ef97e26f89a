import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { start } from './harness.ts'
import { answer, FAIL, inRepository, migration } from './shipped.ts'

test('review keeps what survives, merges repeats, and never takes a failed agent for a verdict', async () => {
  const finding = claim => ({ file: "it's.js", line: 1, severity: 'major', claim, scenario: 's' })
  const { call, cwd, model } = await inRepository({ "it's.js": 'old', 'same.js': 'x' }, ({ prompt }) => {
    if (prompt.startsWith('Group'))
      return answer({
        groups: [
          [0, 3],
          [3, 0],
        ],
      })
    if (prompt.startsWith('A reviewer')) {
      return prompt.includes('murky')
        ? FAIL
        : answer({ reason: 'r', verdict: prompt.includes('bogus') ? 'refuted' : 'holds' })
    }
    if (prompt.includes('trusted too soon')) return FAIL
    return answer({
      findings: prompt.includes('wrong results') ? ['real', 'bogus', 'murky', 'real again'].map(finding) : [],
    })
  })
  expect((await call('review')).error).toContain('no change to review')
  writeFileSync(join(cwd, "it's.js"), 'new')
  writeFileSync(join(cwd, 'neu ü.js'), 'new')
  expect((await call('review', 'the parser')).value).toMatchObject({
    files: 2,
    notReviewed: [{ angle: 'security', files: ["it's.js", 'neu ü.js'] }],
    confirmed: [{ claim: 'real' }],
    refuted: [{ claim: 'bogus' }],
    undecided: [{ claim: 'murky' }],
  })
  expect(model.requests[0].prompt).toContain('The author asks: the parser')
  expect(model.requests.flatMap(({ tools }) => tools)).not.toContain('write')
})

test('review takes a clean branch against its trunk, and a base is only ever a name', async () => {
  const { call, cwd, git } = await inRepository({ 'a.js': 'old' }, () => answer({ findings: [] }))
  git('checkout', '-qb', 'side')
  writeFileSync(join(cwd, 'a.js'), 'new')
  git('commit', '-qam', 'Edit')
  expect((await call('review')).value).toMatchObject({
    since: git('rev-parse', 'main').trim(),
    files: 1,
    confirmed: [],
  })
  expect((await call('review', { base: `'; touch hit; '` })).error).toContain('git merge-base')
  expect(git('status', '--porcelain')).toBe('')
})

test('audit reads the text files, names those that nobody read, and refuses too many before spending', async () => {
  const files = { 'a.js': 'a', 'b ü.js': 'b', 'c.js': 'c', 'x.bin': '\0\0', 'yarn.lock': 'y' }
  const model = ({ prompt }) => {
    if (prompt.startsWith('An audit'))
      return answer({ reason: 'r', verdict: prompt.includes('bogus') ? 'refuted' : 'confirmed' })
    if (prompt.includes('c.js')) return FAIL
    return answer({
      findings: ['real', 'bogus'].map(claim => ({ file: 'b ü.js', line: 1, severity: 'minor', claim })),
      unread: [],
    })
  }
  const { call } = await inRepository(files, model)
  expect((await call('audit', { concern: 'leaks', filesPerAgent: 2 })).value).toMatchObject({
    audited: 2,
    notAudited: ['c.js'],
    skippedAsGenerated: ['yarn.lock'],
    confirmed: [{ claim: 'real' }],
    refuted: 1,
  })
  expect(await call('audit', { maxFiles: 2 })).toMatchObject({
    error: expect.stringContaining('There are 3 files'),
    agentsStarted: 0,
  })
  const outsideGit = await start({ files, model })
  expect((await outsideGit.run(`return workflow('audit', { paths: ['b*'] })`)).value.audited).toBe(1)
})

test('migrate reports what its branches hold, whatever its agents say, from a subfolder too', async () => {
  const files = Object.fromEntries([...'abcde'].map(name => [`pkg/${name}.js`, 'old']))
  const { migrate, call, createAgent, cwd, git } = await migration(files, {
    'a.js': ['printf new > a.js; touch stray'],
    'b.js': [],
    'c.js': ['true'],
    'd.js': ['printf new > d.js', 'unneeded'],
    'e.js': ['true', 'unneeded'],
  })
  const { value, branches } = await migrate({ check: 'true' }, { parent: await createAgent(join(cwd, 'pkg')) })
  const { name } = branches.find(({ label }) => label === 'a.js…')
  expect(value).toMatchObject({
    changed: ['a.js', 'd.js'].map(file => ({ file, check: 'passed' })),
    notDone: [
      { file: 'b.js', note: 'Its agent failed.' },
      { file: 'c.js', note: 'Its agent reported a change, and there is none.' },
    ],
    unneeded: ['e.js'],
    outsideBatch: [{ file: 'stray', branch: name }],
    merged: { check: 'passed', conflicts: [] },
  })
  expect([readFileSync(join(cwd, 'pkg/a.js'), 'utf8'), git('show', `${name}:pkg/a.js`)]).toEqual(['old', 'new'])
  expect(await call('migrate')).toMatchObject({ error: expect.stringContaining("'task'"), agentsStarted: 0 })
  expect(await migrate({ check: '' })).toMatchObject({ error: expect.stringContaining('check'), agentsStarted: 0 })
})

test('research answers from checked claims, and not at all without one', async () => {
  let verdict = 'supported'
  const { run } = await start({
    model: ({ prompt }) => {
      if (prompt.startsWith('Split')) return answer({ inquiries: ['one', 'two'] })
      if (prompt.startsWith('Find out: two')) return FAIL
      if (prompt.startsWith('Find out'))
        return answer({ claims: ['yes', 'no'].map(claim => ({ claim, source: 's', quote: 'q' })), gaps: [] })
      if (prompt.startsWith('Open'))
        return answer({ verdicts: [verdict, 'contradicted'].map(verdict => ({ verdict, reason: 'r' })) })
      return 'Because.'
    },
  })
  const ask = async () => (await run(`return workflow('research', 'Why?')`)).value
  expect(await ask()).toMatchObject({
    answer: 'Because.',
    supported: [{ claim: 'yes' }],
    contradicted: [{ claim: 'no' }],
    gaps: [expect.stringContaining('failed: two')],
  })
  verdict = 'unchecked'
  expect(await ask()).toMatchObject({ answer: null, unchecked: [{ claim: 'yes' }] })
})

test('before the first commit, review reads every file, staged or not', async () => {
  const host = await start({
    files: { 'a.js': 'a', 'b.js': 'b' },
    model: () => answer({ findings: [] }),
  })
  execFileSync('sh', ['-c', 'git init -q && git add a.js'], { cwd: host.cwd })
  const { value, error } = await host.run(`return workflow('review')`)
  expect(value, error).toMatchObject({ files: 2 })
})
