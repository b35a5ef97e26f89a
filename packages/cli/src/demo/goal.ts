import { callTool, type ModelAnswer, type ModelRequest } from '@rondo/host'
import type { Demo } from './stage.ts'

const SOURCE = 'src/median.js'
const OBJECTIVE = `Fix ${SOURCE} so that the tests pass.`

const FILES = {
  'package.json': '{ "type": "module" }\n',
  [SOURCE]: `export function median(numbers) {
  const sorted = numbers.toSorted()
  const middle = Math.floor(sorted.length / 2)
  return sorted[middle]
}
`,
  'test/median.test.js': `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { median } from '../src/median.js'

test('sorts by value', () => assert.equal(median([10, 9, 100]), 10))
test('averages the middle two', () => assert.equal(median([1, 2, 3, 4]), 2.5))
`,
}

/** The scripted worker knows one fix for each test. */
const FIXES = [
  { test: 'sorts by value', from: 'toSorted()', to: 'toSorted((a, b) => a - b)', summary: 'Sorted by value' },
  {
    test: 'averages the middle two',
    from: 'return sorted[middle]',
    to: 'return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2',
    summary: 'Averaged the middle two of an even list',
  },
]

/** Mends the first failure that its prompt shows, and then declares victory without running the tests. */
function work({ prompt, toolResults }: ModelRequest): ModelAnswer {
  const fix = FIXES.find(({ test }) => new RegExp(`(not ok \\d+ -|✖) ${test}`).test(prompt))
  const last = toolResults.at(-1)
  if (fix && !last) return callTool('read', { file_path: SOURCE })
  if (fix && last?.tool === 'read')
    return callTool('edit', { file_path: SOURCE, old_string: fix.from, new_string: fix.to })
  if (last?.tool === 'update_goal') return fix ? `${fix.summary}. All tests pass.` : 'Found nothing to fix.'
  if (last?.tool !== 'get_goal') return callTool('get_goal')
  const { goal } = JSON.parse(last.output) as { goal: { id: string; revision: number } }
  return callTool('update_goal', { goal_id: goal.id, revision: goal.revision, action: 'complete' })
}

export const goalDemo: Demo = {
  name: 'goal',
  introduction: `A goal: one agent, which keeps its conversation from round to round. Two tests fail. It mends one and says
that all pass. The host runs the tests, rejects the claim and shows it their output.

  rondo goal "${OBJECTIVE}" --check "node --test"`,
  files: FILES,
  model: work,
  request: { kind: 'goal', objective: OBJECTIVE, check: ['node --test'], maxRounds: 4 },
}
