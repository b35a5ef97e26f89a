import { NO_USAGE } from '@rondo/workflow'
import * as fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, onTestFinished, test, vi } from 'vitest'
import { display } from '../src/progress/display.ts'
import { renderPanel } from '../src/progress/panel.ts'
import { table } from '../src/table.ts'

const NOW = 1_000_000_000
const agent = (seq, more) => ({
  seq,
  label: `file ${seq}`,
  childId: '',
  startedAt: NOW - 200_000,
  activeAt: NOW,
  waiting: false,
  usage: NO_USAGE,
  ...more,
})
const board = more => ({
  name: 'audit',
  phases: [],
  startedAt: NOW - 3_900_000,
  queued: 0,
  done: 0,
  failed: 0,
  reused: 0,
  running: [],
  usage: NO_USAGE,
  ...more,
})
const render = (boards, size) =>
  renderPanel(boards, NOW, size).map(line => line.map(part => (typeof part === 'string' ? part : part[0])).join(''))

test('at 80 columns it shows phases, counts, tokens, time and what each agent is doing', () => {
  const usage = { ...NO_USAGE, inputTokens: 1_234_567, costUsd: 0.42 }
  const running = [
    agent(1, { tool: 'bash', activeAt: NOW - 130_000, usage: { ...NO_USAGE, outputTokens: 12_345 } }),
    agent(2, { waiting: true }),
    agent(3, { label: '购物车.ts' }),
  ]
  const state = { phases: ['Survey', 'Review'], phase: 'Review', queued: 600, done: 380, failed: 1, reused: 16 }
  expect(render([board({ ...state, running, usage })], { columns: 80, rows: 24 }).join('\n')).toMatchInlineSnapshot(`
    "⠸ audit  Survey › Review                          1h 05m · 1.23M tokens · $0.42
      ━━━━━━━━━──────────  1 failed · 380 done · 16 reused · 3 running · 600 queued
      agent                                 doing          silent     time   tokens
      file 1                                bash           2m 10s   3m 20s    12.3k
      file 2                                held back          0s   3m 20s        0
      购物车.ts                             thinking           0s   3m 20s        0"
  `)
})

test('when not all fit, the longest silent are shown and the rest are counted', () => {
  const running = Array.from({ length: 1000 }, (_, seq) =>
    agent(seq, { activeAt: NOW - (seq % 499 === 498 ? seq * 100 : seq) }),
  )
  const lines = render([board({ running })], { columns: 80, rows: 16 })
  expect(lines.slice(3).map(line => line.slice(2, 14).trim())).toEqual([
    'file 997',
    'file 498',
    'file 0',
    'and 997 more',
  ])
})

test('no text makes it wider or taller than the terminal, or puts a control character there', async () => {
  const unit = fc.oneof(
    fc.constantFrom('x', ' ', '行', '👩‍👩‍👧', 'é', '\x1b[2J', '\n', '\t', '\x9b'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  )
  const text = fc.string({ unit, maxLength: 120, size: 'max' })
  const count = fc.nat(2_000_000)
  const running = fc.array(
    fc.record({ label: text, tool: fc.option(text, { nil: undefined }) }).map(each => agent(1, each)),
    { maxLength: 20 },
  )
  const boards = fc.array(
    fc
      .record({
        name: text,
        phases: fc.array(text, { maxLength: 3 }),
        running,
        queued: count,
        done: count,
        failed: count,
      })
      .map(each => board({ ...each, phase: each.phases[0] })),
    { maxLength: 3 },
  )
  const size = fc.record({ columns: fc.integer({ min: 1, max: 200 }), rows: fc.integer({ min: 1, max: 60 }) })
  await fc.assert(
    fc.property(boards, size, (all, { columns, rows }) => {
      const lines = render(all, { columns, rows })
      expect(lines.length).toBeLessThanOrEqual(rows / 2)
      expect(lines.filter(line => stringWidth(line) >= columns || /\p{Cc}/u.test(line))).toEqual([])
    }),
  )
})

test('a table lines up wide characters, and cuts its first column to fit', () => {
  const rows = [
    ['购物车购物车购物车购物车', '1'],
    ['a\x07', '200'],
  ]
  expect(table('lr', rows, 20)).toEqual(['购物车购物车购…    1', 'a\\u0007          200'])
})

test('a log gets a status line each minute, until the run is over', () => {
  vi.useFakeTimers({ now: NOW })
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => void (vi.useRealTimers(), write.mockRestore()))
  const hide = display(() => board({ phase: 'Review', queued: 3, running: [agent(1, { tool: 'bash' })] }))
  vi.advanceTimersByTime(61_000)
  hide()
  vi.advanceTimersByTime(600_000)
  expect(write.mock.calls).toEqual([
    ['… audit, Review: 1h 06m, 0 tokens; 1 running, 3 queued; file 1 (bash) silent for 1m\n'],
  ])
})
