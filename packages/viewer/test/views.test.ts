import { expect, test } from 'vitest'
import { axisOf } from '../page/timeline-model.ts'
import { roundViews, runningOf } from '../src/views.ts'

const call = (seq, more) => ({ hook: 'agent', state: 'running', label: 'twin', seq, ...more })
const child = seq => ({ seq, label: 'twin' })
const pairs = (calls, running) =>
  runningOf(calls, { running })
    .map(({ call = 'none', seq }) => [call, seq])
    .sort()
    .join(' ')

test('children of one name are told apart though they came up out of order', () => {
  expect(pairs([call(1), call(1, { hook: 'exec' }), call(2)], [child(2), child(1)])).toBe('0,1 2,2')
})

test('progress that is behind the journal pairs the children that are still at work', () => {
  expect(pairs([call(1, { state: 'done' }), call(2), call(3)], [child(1), child(2)])).toBe('1,2 none,1')
})

test('a child is paired while its twin is still starting, and never with a call of an earlier attempt', () => {
  expect(pairs([call(2, { state: 'interrupted' }), call(1), call(2)], [child(2)])).toBe('2,2')
})

test('a round that was run again leads to its own call each time', () => {
  const calls = ['failed', 'done', 'running'].map(state => ({ label: 'round 1', state }))
  const rounds = ['failed', 'continued'].map(outcome => ({ outcome, call: 'round 1', usage: {} }))
  expect(roundViews({ calls, rounds })).toMatchObject([
    { outcome: 'continued', call: 1 },
    { outcome: 'failed', call: 0 },
  ])
})

test('the time between two attempts at a run takes no room on the axis', () => {
  const night = 8 * 3_600_000
  const calls = [
    { state: 'done', askedAt: 1000, startedAt: 2000, endedAt: 9000 },
    { state: 'interrupted', startedAt: 3000 },
    { state: 'reused' },
    { state: 'running', startedAt: 9000 + night },
  ]
  const axis = axisOf(calls, 11_000 + night)
  expect(axis).toMatchObject({ length: 10_000, pauses: [{ place: 8000, ms: night }] })
  expect([2000, 10_000 + night].map(axis.place)).toEqual([1000, 9000])
})
