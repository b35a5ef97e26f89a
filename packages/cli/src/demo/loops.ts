import { callTool, type ModelAnswer, type ModelRequest } from '@rondo/host'
import type { Demo } from './stage.ts'

const SOURCE = 'src/median.js'
const OBJECTIVE = `Fix ${SOURCE} so that the tests pass.`
const TERMS = { objective: OBJECTIVE, check: ['node --test'], protect: ['test/**'], maxRounds: 4 }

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
function work({ prompt, toolResults }: ModelRequest, claim: (summary: string) => ModelAnswer): ModelAnswer {
  const fix = FIXES.find(({ test }) => new RegExp(`(not ok \\d+ -|✖) ${test}`).test(prompt))
  if (!fix) return claim('Found nothing to fix.')
  if (toolResults.length === 0) return callTool('read', { file_path: SOURCE })
  if (toolResults.length === 1) return callTool('edit', { file_path: SOURCE, old_string: fix.from, new_string: fix.to })
  return claim(`${fix.summary}. All tests pass.`)
}

const ralphWorker = (request: ModelRequest): ModelAnswer =>
  work(request, summary => ({
    status: 'complete',
    summary,
    evidence: [`Edited ${SOURCE}`],
    nextSteps: [],
    blocker: '',
  }))

const goalWorker = (request: ModelRequest): ModelAnswer =>
  work(request, summary => {
    const last = request.toolResults.at(-1)
    if (last?.tool === 'update_goal') return summary
    if (last?.tool !== 'get_goal') return callTool('get_goal')
    const { goal } = JSON.parse(last.output) as { goal: { id: string; revision: number } }
    return callTool('update_goal', { goal_id: goal.id, revision: goal.revision, action: 'complete' })
  })

export const ralphDemo: Demo = {
  name: 'ralph',
  introduction: `A Ralph loop: a fresh agent for each round. Two tests fail. The first worker mends one and says that
all pass. The host runs the tests, rejects the claim and shows the next worker their output.

  rondo ralph "${OBJECTIVE}" --check "node --test" --protect "test/**"`,
  files: FILES,
  model: ralphWorker,
  request: { kind: 'ralph', ...TERMS },
}

export const goalDemo: Demo = {
  name: 'goal',
  introduction: `The same task as a goal: one agent, which keeps its conversation from round to round.

  rondo goal "${OBJECTIVE}" --check "node --test" --protect "test/**"`,
  files: FILES,
  model: goalWorker,
  request: { kind: 'goal', ...TERMS },
}
