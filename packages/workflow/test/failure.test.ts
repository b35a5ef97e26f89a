import { expect, test } from 'vitest'
import { listFailures, summarizeFailures } from '../src/index.ts'

const failed = (n, reason) => Array.from({ length: n }, (_, i) => ({ kind: 'child', label: `file ${i}`, reason }))

test('the summary is one line with the count and the commonest causes first', () => {
  expect(summarizeFailures([...failed(3, 'it timed\nout'), ...failed(12, 'it refused')])).toBe(
    '15 failures: 12 × agent failed: it refused; 3 × agent failed: it timed out',
  )
})

test('the list stays short however many failures and causes there are', () => {
  const lines = listFailures(Array.from({ length: 500 }, (_, i) => failed(20, `${i} ${'x'.repeat(5000)}`)).flat())
  expect(lines[0]).toMatch(/^- file 0, .*file 4 and 15 more: agent failed: 0 x+…x+$/)
  expect(lines.slice(10)).toEqual(['- 490 other causes'])
})
