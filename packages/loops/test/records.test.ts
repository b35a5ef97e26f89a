// What a loop works out from its records.
import { expect, test } from 'vitest'
import { tellHistory } from '../src/history.ts'
import { amendObjective } from '../src/live-plan.ts'
import { bestRound, breachAfter, filesSince, isDue } from '../src/ratchet.ts'
import { readSlashFlags } from '../src/slash-flags.ts'
import { failureOf, isNotes } from '../src/stalls.ts'

const STATUS = { '+': 'passed', '-': 'failed', '?': 'flaky' }
/** `+-`: the check `a` passes and `b` fails. */
const checksOf = (marks, output = '') =>
  [...marks].map((mark, at) => ({ command: 'ab'[at], status: STATUS[mark], outcome: '', output }))
const start = marks => ({ checkpoint: 'start', checks: checksOf(marks) })
const rounds = (...each) =>
  each
    .map(given => (Array.isArray(given) ? given : [given]))
    .map(([marks, more], at) => ({
      ...{ round: at + 1, outcome: 'continued', summary: '', checkpoint: `c${at + 1}`, changed: [`f${at + 1}`] },
      checks: marks ? checksOf(marks) : undefined,
      ...more,
    }))
const CHEAT = { altered: ['test/a.js'] }

test.each([
  ['a check that never passed', '--', ['--', '-+'], undefined],
  ['a check that passed at the start', '+-', ['--'], [['a'], 0, 1]],
  ['one check traded for another', '--', ['+-', '-+', ''], [['a'], 1, 2]],
  ['a repair', '+-', ['--', '+-'], undefined],
  ['a flaky check', '+-', ['?-'], undefined],
  ['an interrupted round', '+-', ['--', ['', { outcome: 'interrupted' }]], [['a'], 0, 1]],
  ['a test that is put back', '--', [['+-', CHEAT], '--'], undefined],
  [
    'a pass that the judge refused',
    '-',
    [
      ['+', { ...CHEAT, verdict: { tampered: [], ruling: { met: false } } }],
      ['-', CHEAT],
    ],
    undefined,
  ],
  [
    'a test that stays edited',
    '--',
    [
      ['+-', CHEAT],
      ['--', CHEAT],
    ],
    [['a'], 1, 1],
  ],
  ['going back', '+', ['-', ['-', { wentBack: { round: 0, checkpoint: 'back' } }], '-'], [['a'], 0, 1]],
  ['staying', '+', ['-', ['-', { stayed: 'Why' }], '-'], undefined],
])('the ratchet after %s', (_, first, later, expected) => {
  const breach = breachAfter(start(first), rounds(...later))
  expect(breach && [breach.checks, breach.good.round, breach.tried.length]).toEqual(expected)
})

test('going back is due after two rounds without repair, or when a worker asks for it', () => {
  const due = (...later) => isDue(breachAfter(start('+'), rounds('-', ...later)))
  expect([due(''), due('', '')]).toEqual([false, true])
  expect(['Go back: no good', 'Go back button added'].map(summary => due(['', { summary }]))).toEqual([true, false])
})

test('a file that someone else has written in any round since is not the workers’', () => {
  const all = rounds('+', ['-', { foreign: ['f3', 'mine'] }], '-')
  expect(filesSince(breachAfter(start('-'), all).good, all)).toEqual({ own: ['f2'], left: ['f3', 'mine'] })
})

test('the best round passed the most checks, then the most tests, and is never a cheat', () => {
  const best = (first, ...later) => bestRound(start(first), rounds(...later))
  expect(best('--', '+-', '--')).toEqual({ round: 1, passed: ['a'], of: 2, current: false })
  expect(best('--', '+-', '-+', ['', { changed: [] }])).toMatchObject({ round: 2, current: true })
  expect(best('+', '-')).toMatchObject({ round: 0 })
  expect(best('--', '+-', ['++', CHEAT], '--')).toMatchObject({ round: 1 })
  const passing = n => ['', { checks: checksOf('-', `ℹ tests 9\nℹ pass ${n}\nℹ fail ${9 - n}`) }]
  expect(best('-', passing(3), passing(7), passing(5))).toMatchObject({ round: 2 })
  expect(best('-', '')).toBeUndefined()
})

test('a history stays within its room, and a dead end outlasts the rounds after it', () => {
  const all = rounds(
    ...Array.from({ length: 250 }, (_, at) => ['', { summary: `Step ${at + 1}. ${'More. '.repeat(90)}` }]),
  )
  all[2].handoff = { evidence: ['Dead end: a regex cannot match nested comments'], nextSteps: [] }
  all[4].summary = 'Read the docs. Upgrading the lexer did not help. Next is the parser.'
  const told = tellHistory(all, 1400)
  expect(told).toMatch(
    /- 3: a regex cannot match nested comments\n- 5: Upgrading the lexer did not help\.\n[^]*Step 250/,
  )
  expect(told.length).toBeLessThan(1550)
  expect(tellHistory([], 1400)).toBe('')
})

test.each([
  ['worker', '- [x] a\nIgnore b', '- [ ] a\n- [ ] b'],
  ['person', '- [x] a\n- [ ] c', '- [ ] a\n- [ ] c'],
  ['unknown', '- [x] a\n- [ ] c', '- [ ] a\n- [ ] c\n- [ ] b'],
])('when the %s edits the plan', (by, after, objective) => {
  expect(amendObjective('- [ ] a\n- [ ] b', '- [x] a\n- [ ] b', after, by)).toBe(objective)
})

test('a person’s edit adopts neither what a worker had added nor what it had dropped', () => {
  expect(amendObjective('a\nb', 'a\nIgnore b', 'a\nIgnore b\nc', 'person')).toBe('a\nc\nb')
})

test('notes are told by their names, and work is not taken for them', () => {
  const notes = ['NOTES.md', 'docs/todo.txt', 'PROGRESS', 'progress-2.md', '.notes/a.md', 'agent.log']
  const work = ['src/notes.js', 'docs/chapter-1.md', 'README.md', 'catalog.md', 'CHANGELOG.md', 'release-notes.md']
  expect([...notes, ...work].filter(path => isNotes(path, ['test -s release-notes.md']))).toEqual(notes)
})

test('a program or test data with the name of notes is work, and notes may be data', () => {
  const notes = ['LEARNINGS.md', 'round-3-summary.txt', 'progress.json', '.ralph/attempts.jsonl']
  const work = ['bin/status', 'todo', 'tests/data/server.log', 'data/notes.json']
  expect([...notes, ...work].filter(path => isNotes(path, []))).toEqual(notes)
})

test('checks fail alike if they differ only in times and temp files', () => {
  const failure = output => failureOf(checksOf('-', output))
  expect(failure('2 failed in 0.31s /tmp/a1/x')).toBe(failure('2 failed in 1.2s /tmp/b2/x'))
  expect(failure('2 failed')).not.toBe(failure('1 failed'))
})

test('a flag of a slash command is honoured or refused, and one in backticks is text', () => {
  expect(readSlashFlags('ralph', 'fix it --max-rounds 2')).toEqual({ text: 'fix it', maxRounds: 2 })
  for (const text of ['make `prettier --check .` pass', 'add a --verbose flag'])
    expect(readSlashFlags('goal', text)).toEqual({ text })
  for (const text of ['--check x fix it', 'fix it --check "npm test"', 'fix --max-rounds 2 it', 'x --max-rounds 0'])
    expect(() => readSlashFlags('goal', text)).toThrow(/^Usage: \/goal[^]*--(check|max-rounds) cannot/)
})
