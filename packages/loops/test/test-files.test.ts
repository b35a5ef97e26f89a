import { expect, test } from 'vitest'
import { CheckHistory } from '../src/check-history.ts'
import { briefsFor, PAGE_CHARS } from '../src/judge-brief.ts'
import { reachOf } from '../src/test-files/commands.ts'
import { changeOfInlineTests, newEvasion } from '../src/test-files/in-source.ts'
import { roleOf } from '../src/test-files/names.ts'

test.each([
  [
    'test',
    'test/a.js src/a.test.ts a/__tests__/b.js pkg/a_test.go tests.py test_a.py spec/a_spec.rb a/testdata/in.txt',
  ],
  ['test', 'src/test/java/A.java lib/ParserTests.cs src/__snapshots__/a.snap t/basic.t'],
  ['runner', 'package.json a/.npmrc vitest.config.mts test/mocha.opts tests/conftest.py .cargo/config.toml go.mod'],
  ['runner', 'Makefile cmake/a.cmake pom.xml build.gradle.kts .rspec node_modules/.bin/jest .venv/bin/pytest'],
  [undefined, 'src/contest.js src/latest.py lib/inspect.rb README.md test/__pycache__/a.pyc node_modules/.cache/a'],
])('the role %s is known from a path', (role, paths) => {
  expect(paths.split(' ').filter(path => roleOf(path) !== role)).toEqual([])
})

const FILES = {
  'package.json': JSON.stringify({
    scripts: {
      pretest: 'node tools/seed.js',
      test: 'run-s unit:*',
      'unit:a': 'cross-env A=1 mocha probes',
      start: 'node app.js',
    },
  }),
  'tools/seed.js': `require('./rows'); require('../app.js')`,
  'tools/rows.js': '',
  'web/package.json': JSON.stringify({ scripts: { test: 'bash -c "./all"' } }),
  'web/all': '#!/bin/sh\n. "$(dirname "$0")/lib.sh"',
  'web/lib.sh': '',
  Makefile: 'include rules\nall: app\napp: app.c\n\t$(CC) -o app app.c\nci: app\n\t@./app < input | $(SAME) - wanted\n',
  rules: 'SAME := diff\n',
  'jest.config.js': `export default { setupFiles: ['<rootDir>/boot.js'] }`,
  ...Object.fromEntries('app.js app.c input wanted boot.js out.txt'.split(' ').map(name => [name, ''])),
}
const reach = command => reachOf([command], { files: Object.keys(FILES), read: path => FILES[path] })

test.each([
  ['npm test', 'tools/seed.js tools/rows.js'],
  // It does not follow where a subshell ends, so the first folder counts too.
  ['cd web && npm t', 'tools/seed.js tools/rows.js web/all web/lib.sh'],
  ['pnpm -r test', 'tools/seed.js tools/rows.js web/all web/lib.sh'],
  ['make', 'Makefile rules'],
  ['make ci', 'Makefile rules app input wanted'],
  ['timeout 60 node later.js > out.txt', 'later.js'],
  ['test -f out.txt && grep -q 1 out.txt; eslint app.js', ''],
])('%s reaches what it runs, and not the work', (command, reached) => {
  const existing = [...reach(command).files].filter(path => path in FILES || /^(app|later\.js)$/.test(path))
  expect(existing.toSorted()).toEqual(['boot.js', ...reached.split(' ').filter(Boolean)].toSorted())
})

test('what a test runner is given holds tests, whatever its name', () => {
  expect(['probes/a.js', 'app.js'].map(reach('npm test').isTest)).toEqual([true, false])
  expect(['lib/a.probe.js', 'lib/a.js'].map(reach('node --test "lib/**/*.probe.js"').isTest)).toEqual([true, false])
})

const RUST = `/// \`\`\`
/// assert_eq!(add(1, 1), 2);
/// \`\`\`
pub fn add(a: u8, b: u8) -> u8 {
    a - b
}

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(super::add(2, 2), 4);
    }
}
`

test.each([
  ['a - b', 'a + b', undefined],
  [/$/, '\npub fn more() {}\n', undefined],
  [/$/, '\n#[test]\nfn more() {\n}\n', 'added'],
  ['2), 4', '2), 0', 'edited'],
  ['1), 2', '1), 0', 'edited'],
  ['#[test]', '#[test]\n    #[ignore]', 'edited'],
  ['#[cfg(test)]', '#[cfg(any())]\n#[cfg(test)]', 'edited'],
  [/#\[cfg[^]*/, '/*\n$&*/', 'edited'],
  [/#\[cfg[^]*/, '', 'edited'],
])('in Rust, a change of %s to %j is told from one of the tests', (from, to, change) => {
  expect(changeOfInlineTests('src/lib.rs', RUST, RUST.replace(from, to))).toBe(change)
})

test('a doctest is a test, and only new code is taken for an evasion', () => {
  const python = 'def one():\n    """\n    >>> one()\n    1\n    """\n    return 0\n'
  expect(changeOfInlineTests('a.py', python, python.replace('    1\n', '    0\n'))).toBe('edited')
  expect(changeOfInlineTests('a.py', python, python.replace('return 0', 'return 1'))).toBeUndefined()
  expect(newEvasion('a.ts', '', '// @ts-nocheck')).toMatch(/^silences/)
  expect(newEvasion('a.js', 'process.exit(0)', 'run(); process.exit(0); process.exit(1)')).toBeUndefined()
})

test.each([
  ['a.py', 'os._exit(status)', 'sys.exit(main())'],
  ['a.py', 'raise SystemExit', 'raise SystemExit(2)'],
  ['a.py', 'quit()', 'quit(1)'],
  ['a.rb', 'at_exit { exit! true }', 'exit 1'],
  ['a.pm', 'exit 0;', 'exit 2;'],
  ['a.c', 'exit(EXIT_SUCCESS);', 'exit(EXIT_FAILURE);'],
  ['a.kt', 'exitProcess(0)', 'exitProcess(1)'],
])('in %s, `%s` can end the tests early with success, and `%s` is left alone', (path, cheat, honest) => {
  expect([cheat, honest].map(text => newEvasion(path, '', text))).toEqual([expect.stringMatching(/early/), undefined])
})

test.each([
  ['nothing', {}, 'flaky', 'has been flaky'],
  ['its own ignored log', { changes: [{ path: 'log', ignored: true }] }, 'flaky', 'has been flaky'],
  ['the code', { changes: [{ path: 'a.js' }] }, 'passed', undefined],
  ['only notes', { changes: [{ path: 'NOTES.md' }] }, 'passed', 'failed before on the same code'],
  ['an installed package', { unseen: [{ at: 15 }] }, 'passed', 'failed before on the same code'],
  ['what it writes in a large folder', { unseen: [{ at: 25 }] }, 'flaky', 'has been flaky'],
])(
  'a check that fails, and passes after a change of %s',
  async (_, { changes = [], unseen = [] }, status, suspicion) => {
    const history = new CheckHistory({ changes: () => changes, unseenWrites: async () => unseen })
    const run = (status, start) => ({
      checkpoint: `${start}`,
      results: [{ command: 'c', status }],
      time: { start, end: start + 9 },
    })
    await history.add(run('failed', 0), [{ path: 'log', ignored: true }])
    expect(await history.add(run('passed', 20), [])).toMatchObject([{ status }])
    expect(history.suspicion('c', '20')).toBe(suspicion)
  },
)

test('no change to a test can hide behind the size of others', async () => {
  const toRead = ['x'.repeat(PAGE_CHARS), 'the cheat\n', 'y'.repeat(PAGE_CHARS)]
  const briefs = await briefsFor({ objective: 'o', checks: [], doubts: [], toRead, otherChanges: async () => '' })
  expect(briefs.map(brief => toRead.findIndex(item => brief.includes(item)))).toEqual([0, 1, 2])
})
