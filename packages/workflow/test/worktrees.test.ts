import { expect, test } from 'vitest'
import { describeBranch } from '../src/index.ts'

test.each([
  [{ finished: true }, 'Fix'],
  [{ finished: false }, 'Fix, unfinished'],
  [{ finished: true, check: 'passed' }, 'Fix, passed its check'],
  [{ finished: false, check: 'failed' }, 'Fix, failed its check'],
  [{ finished: true, check: 'failed-merged' }, 'Fix, failed when merged'],
])('a branch is described with how it ended: %o', (state, words) => {
  expect(describeBranch({ name: 'b', label: 'Fix', base: '', files: ['a.txt'], ...state })).toBe(`b (${words}): a.txt`)
})
