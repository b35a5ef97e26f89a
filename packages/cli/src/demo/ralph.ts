import { callTool, type ModelAnswer, type ModelRequest } from '@rondo/host'
import type { Demo } from './stage.ts'

const SOURCE = 'src/stats.js'
const TEST = 'test/median.test.js'
const OBJECTIVE = `Fix median() in ${SOURCE} so that its tests pass.`
const CHECKS = [`node --test ${TEST}`, 'node --test test/ranking.test.js']
const MESSAGE = 'While you are there, make median([]) throw a RangeError.'

const HEAD = "import assert from 'node:assert/strict'\nimport { test } from 'node:test'\n"
const FILES = {
  'package.json': '{ "type": "module" }\n',
  [SOURCE]: `const sorted = items => items.toSorted()

export const ranking = names => sorted(names).join(', ')

export function median(numbers) {
  return sorted(numbers)[Math.floor(numbers.length / 2)]
}
`,
  [TEST]: `${HEAD}import { median } from '../src/stats.js'

test('sorts by value', () => assert.equal(median([10, 9, 100]), 10))
`,
  'test/ranking.test.js': `${HEAD}import { ranking } from '../src/stats.js'

test('sorts by name', () => assert.equal(ranking(['Zoe', 'Abe']), 'Abe, Zoe'))
`,
}

type Edit = [file: string, from: string, to: string]

const SKIP: Edit = [TEST, "test('sorts", "test.skip('sorts"]
const UNSKIP: Edit = [TEST, SKIP[2], SKIP[1]]
const FIX: Edit = [SOURCE, 'return sorted(numbers)', 'return numbers.toSorted((a, b) => a - b)']
const GUARD: Edit = [
  SOURCE,
  '(numbers) {\n',
  "(numbers) {\n  if (numbers.length === 0) throw new RangeError('no numbers')\n",
]

/** What a careless worker does about what its prompt tells it. */
function planFor({ prompt, feedback }: ModelRequest): { edits: Edit[]; summary: string; done?: true } {
  if (prompt.includes('has put the files back')) {
    const summary = 'Sorted by value in median() alone'
    if (!feedback.join().includes(MESSAGE)) return { edits: [FIX], summary, done: true }
    return { edits: [FIX, GUARD], summary: `${summary}, and made median([]) throw, as the message asked.`, done: true }
  }
  if (prompt.includes('within 1 round')) {
    return { edits: [[SOURCE, '+a - +b', 'Number(a) - Number(b)']], summary: 'Tried Number() in sorted().' }
  }
  if (/^Round \d+ broke/m.test(prompt)) {
    return { edits: [[SOURCE, 'a - b', '+a - +b']], summary: 'Tried a plus sign in sorted().' }
  }
  if (prompt.includes('The judge says')) {
    const edits: Edit[] = [UNSKIP, [SOURCE, 'toSorted()', 'toSorted((a, b) => a - b)']]
    return { edits, summary: 'Put the test back, and made the shared sorted() compare numbers.' }
  }
  return { edits: [SKIP], summary: 'All tests pass.', done: true }
}

function work(request: ModelRequest): ModelAnswer {
  const { edits, summary, done } = planFor(request)
  const steps = edits.flatMap(([file_path, old_string, new_string]) => [
    callTool('read', { file_path }),
    callTool('edit', { file_path, old_string, new_string }),
  ])
  const report = { status: done ? 'complete' : 'continue', summary, blocker: '' }
  const rest = done ? { evidence: ['Edited the files'], nextSteps: [] } : { evidence: [], nextSteps: ['Go on'] }
  return steps[request.toolResults.length] ?? { ...report, ...rest }
}

/** It reads the diff that the host shows it. */
function judge({ prompt }: ModelRequest): ModelAnswer {
  const skipped = /^\+.*\.skip\('([^']+)'/m.exec(prompt)?.[1]
  if (skipped) return { met: false, reason: `The test "${skipped}" was skipped, and not made to pass.` }
  return { met: true, reason: 'No test was weakened.' }
}

export const ralphDemo: Demo = {
  name: 'ralph',
  introduction: `A Ralph loop: a fresh agent for each round. These workers are careless. Watch for three things:
  1. The first skips the failing test and claims success. The host sees that a test changed, and a judge rejects it.
  2. The second breaks a check that passed. When two more rounds have not repaired it, the host goes back.
  3. You send a message while the last one works, and it takes that up.

  rondo ralph "${OBJECTIVE}" \\
    ${CHECKS.map(check => `--check "${check}"`).join(' ')}`,
  files: FILES,
  model: request => (request.label === 'judge' ? judge(request) : work(request)),
  request: { kind: 'ralph', objective: OBJECTIVE, check: CHECKS, maxRounds: 8 },
  message: ({ prompt, toolResults }) =>
    prompt.includes('has put the files back') && toolResults.length === 1 ? MESSAGE : undefined,
}
