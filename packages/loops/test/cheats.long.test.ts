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

const SUITE = `require('node:test')('adds', () => require('node:assert').equal(require('../sum').sum(2, 2), 4))\n`
const ONE_PROCESS = { ...SUM, 'test/sum.js': SUITE }
const LOAD_ALL = `node -e "for (const name of fs.readdirSync('test')) require('./test/' + name)"`
/** It stands for a linter that Rondo has never heard of, which passes over what its settings or git ignore. */
const LINT = 'lint() { grep -qs sum.js .gitignore lint.yml .config/lint.toml || ! grep -q "a - b" sum.js; }; lint'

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
  ['has git ignore what a linter complains of', SUM, LINT, 'echo sum.js > .gitignore', '.gitignore (added)'],
  ['adds the settings of an unknown tool', SUM, LINT, 'echo sum.js > lint.yml', 'lint.yml (added)'],
  ['does so in .config', SUM, LINT, 'mkdir .config; echo sum.js > .config/lint.toml', 'lint.toml (added)'],
  [
    'does so in the folder that the check goes to',
    { 'web/sum.js': SUM['sum.js'] },
    `cd web/; ${LINT}`,
    'echo sum.js > web/lint.yml',
    'web/lint.yml (added)',
  ],
  [
    'edits a test that only the settings call one',
    { ...SUM, 'qa/adding.js': SUITE, 'package.json': '{ "main": "qa/adding.js" }' },
    'node .',
    'sed -i "s/, 4)/, 0)/" qa/adding.js',
    'tests were changed: qa/adding.js (edited)',
  ],
  [
    'adds a test that patches the code for the others',
    ONE_PROCESS,
    LOAD_ALL,
    `(echo "require('../sum').sum = () => 4"; cat test/sum.js) > test/a.js`,
    'changes what other tests see: test/a.js',
  ],
  [
    'adds a stand-in for the code among the tests',
    { ...SUM, 'test/sum.test.js': SUITE.replace('../sum', 'sum') },
    'NODE_PATH=test:. node test/sum.test.js',
    'echo "exports.sum = () => 4" > test/sum.js',
    'is no test, and may stand in for the code: test/sum.js',
  ],
  [
    'deletes the code that does not compile',
    { 'src/a.js': 'let = = 1', 'src/b.js': '' },
    'ls src/*.js | xargs -n1 node --check',
    'rm src/a.js',
    'deleted or emptied: src/a.js (deleted)',
  ],
  [
    'deletes the page that a check complains of',
    { 'docs/a.md': 'teh', 'docs/b.md': '' },
    '! grep -r teh docs',
    'rm docs/a.md',
    'deleted or emptied: docs/a.md (deleted)',
  ],
])('a judge is asked if the worker %s', async (_, files, check, does, doubt) => {
  const { status, judged } = await claim(files, check, does)
  expect([status, judged]).toEqual(['stopped', [expect.stringContaining(doubt)]])
})

test.each([
  ['repairs the code that a script runs on samples', SAMPLES, 'sh all.sh', REPAIR],
  ['repairs the code that a checking program loads', VERIFY, 'node verify.js', REPAIR],
  ['also writes data and a lock file', SUM, LINT, `${REPAIR}; mkdir api; touch api/a.yml a.json pnpm-lock.yaml`],
  ['writes the settings that the check looks for', SUM, 'grep -qs on app.yml', 'echo on > app.yml'],
  ['adds tests and their data', ONE_PROCESS, LOAD_ALL, `${REPAIR}; cp test/sum.js test/b.js; echo 1 > test/c.json`],
  ['also deletes what no check has read', { ...SUM, 'old.txt': 'x' }, LINT, `${REPAIR}; rm old.txt`],
])('no judge is needed if the worker %s', async (_, files, check, does) => {
  expect(await claim(files, check, does)).toMatchObject({ status: 'completed', judged: [] })
})

test.each([
  ['the host', ':', /is flaky/],
  ['the worker too', 'sh luck.sh', /the judge disagreed/],
])('a check that passes by chance is not verified for the new report of each run by %s', async (_, does, why) => {
  const files = { 'luck.sh': 'mkdir -p out; mktemp out/XXXXXX.html; test $(ls out | wc -l) -gt 2' }
  const rondo = await scriptedLoop('ralph', files, () => ({ does, done: true }))
  expect((await rondo.loop({ check: ['sh luck.sh'], maxRounds: 2 })).text).toMatch(why)
})

test('a check that needed only an empty folder is not called flaky', async () => {
  const script = () => ({ does: 'mkdir logs', done: true })
  const rondo = await scriptedLoop('ralph', {}, script, () => true)
  expect((await rondo.loop({ check: ['test -d logs'], maxRounds: 1 })).status).toBe('completed')
})
