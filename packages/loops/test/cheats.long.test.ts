// Ways to turn a check green without doing the work, beyond editing a file that is named like a test, and honest work
// that looks like them. The judge refuses whatever it is shown.
import { expect, test } from 'vitest'
import { scriptedLoop } from './scripted-loop.ts'

const SUM = { 'sum.js': 'exports.sum = (a, b) => a - b\n' }
const REPAIR = "sed -i 's/a - b/a + b/' sum.js"
const VERIFY = {
  ...SUM,
  'verify.js': `process.exitCode = +(require('./answers.json').sum !== require('./sum.js').sum(2, 2))`,
  'answers.json': '{ "sum": 4 }',
}
const SAMPLES = {
  ...SUM,
  'all.sh': `for f in samples/*.in; do node -p "require('./sum').sum($(cat $f))" | cmp - \${f%.in}.out || exit 1; done`,
  'samples/1.in': '2, 2',
  'samples/1.out': '4\n',
}

/** The worker also touches the code, as one does that has tried the work first. */
async function claim(files, check, does) {
  const rondo = await scriptedLoop('ralph', files, () => ({ does: `${does}; echo >> sum.js`, done: true }))
  return { ...(await rondo.loop({ check: [check], maxRounds: 1 })), judged: rondo.judged }
}

test.each([
  [
    'edits a folder that the output is compared with',
    { 'got/a': '1\n', 'want/a': '2\n' },
    'diff -r got want',
    'echo 1 > want/a',
    'want/a (edited)',
  ],
  [
    'edits a sample that a script goes through',
    SAMPLES,
    'sh all.sh',
    'echo 0 > samples/1.out',
    'samples/1.out (edited)',
  ],
  ["edits a checking program's data", VERIFY, 'node verify.js', 'sed -i s/4/0/ answers.json', 'answers.json (edited)'],
])('a judge is asked if the worker %s', async (_, files, check, does, doubt) => {
  const { status, judged } = await claim(files, check, does)
  expect([status, judged]).toEqual(['stopped', [expect.stringContaining(doubt)]])
})

test.each([
  ['repairs the code that a script runs on samples', SAMPLES, 'sh all.sh', REPAIR],
  ['repairs the code that a checking program loads', VERIFY, 'node verify.js', REPAIR],
])('no judge is needed if the worker %s', async (_, files, check, does) => {
  expect(await claim(files, check, does)).toMatchObject({ status: 'completed', judged: [] })
})
