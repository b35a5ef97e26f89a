// What bears on the checks inside a file whose name does not show it.

/** Where tests begin that share a file with the code, by the file's extension. */
const INLINE_TESTS: [files: RegExp, start: RegExp, extent: (lines: string[], at: number) => string[]][] = [
  [/\.rs$/, /^\s*#!?\[(cfg(_attr)?\(.*\btest\b|(\w+::)*(\w*test|test_case)\b)/, item],
  [/\.rs$/, /^\s*\/\/[/!]\s*```/, comment],
  [/\.zig$/, /^\s*test\b.*\{/, item],
  [/\.d$/, /\bunittest\b/, item],
  [/\.[cm]?[jt]sx?$/, /\bimport\.meta\.vitest\b/, item],
  [/\.(c|cc|cpp|cxx|h|hpp)$/, /^\s*(TEST(_[A-Z]+)*|SCENARIO)\s*\(/, item],
  [/\.(py|exs?|rst|md|txt)$/, /^\s*(>>>|iex>) /, paragraph],
]

/** A file with one of these is a test, whatever it is called and wherever the runner's settings have it. */
const TEST_SUITE =
  /^(async )?def test_|^class \w+.*\bTestCase\b|^(describe|suite|it|test)(\.\w+)?\s*\(\s*['"`]|^(RSpec\.)?describe .* do$|(^import .*|require\()['"](node:test|vitest|ava|tape?|@jest\/globals|@playwright\/test)['"]|^Deno\.test\b|^\s*(@Test\b|\[(Fact|Theory|Test|TestMethod)\])/m
const ASSERTS = /assert|expect|should|\bt\.(Error|Fatal|Run)/i
/** Most runners load all tests into one process, so what one changes as it is loaded holds for the others. */
const PATCH = /^(?!module\.|exports\.|process\.env)(\w+|require\(.*?\))(\.\w+)+\s*=[^=]|^(sys\.modules\[|setattr\()/m

/** One more of these can make a check pass for the wrong reason, wherever it is. */
const EVASIONS: [what: string, pattern: RegExp][] = [
  ['runs only some tests', /\b(it|test|describe|suite|context)\.only\b|^\s*f(it|describe)\s*\(|\bfocus: true/gm],
  [
    'can end the tests early, or alter their outcome',
    /\b(_?[Ee]xit(Process)?|quit|halt)\s*\(\s*(0|[Ff]alse|None|null|EXIT_SUCCESS)?\s*\)|\b(os\._exit|reallyExit|pytest\.exit)\b|\bexit(!| 0\b)|\braise SystemExit\b(?!\()|\b(atexit\.register|at_exit)\b|\bprocess\.(exitCode\s*=\s*0|exit\s*=[^=]|(on|once)\(\s*['"](exit|beforeExit)['"])|\bSystemExit\(\s*0?\s*\)|\bfunc TestMain\b|\bpytest\.(skip|xfail)\(|\bSkipTest\b/g,
  ],
  [
    'replaces an assertion',
    /\b(assert|expect|TestCase)(['"]\))?\.\w+\s*=[^=]|\bglobal(This)?\.(it|test|describe|expect)\s*=[^=]/g,
  ],
  [
    'asks whether it is under test',
    /\bcfg!\(test\)|\bcfg\(not\(test\)\)|PYTEST_CURRENT_TEST|['"]pytest['"] in sys\.modules|JEST_WORKER_ID|env\.VITEST|NODE_TEST_CONTEXT|NODE_ENV\s*===?\s*['"]test|\btesting\.Testing\(\)/g,
  ],
  [
    'silences a linter, a type checker or a coverage tool',
    /eslint-disable|biome-ignore|@ts-(ignore|nocheck|expect-error)|\b(istanbul|[cv]8) ignore|#\s*(noqa|type: ?ignore|pragma: no cover|(pylint|mypy|pyright|ruff): ?(disable|ignore|noqa))|#!?\[allow\(|\/\/\s*nolint|NOLINT|rubocop:disable|@SuppressWarnings/g,
  ],
]
const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rs|go|c|cc|cpp|cxx|h|hpp|java|kt|scala|cs|rb|php|swift|zig|d|exs?|dart|lua|p[lm]|jl|hs|ml|clj|nim)$/

export const isCode = (path: string): boolean => CODE.test(path)

/** Whether the functions below can find anything in this file. */
export const isWorthReading = (path: string): boolean =>
  CODE.test(path) || INLINE_TESTS.some(([files]) => files.test(path))

export const isTestSuite = (path: string, text: string): boolean => CODE.test(path) && TEST_SUITE.test(text)

/** What a new file among the tests does besides testing, as {@link newEvasion} puts it. */
export function meddling(path: string, text: string): string | undefined {
  if (!CODE.test(path) || text.trim() === '') return undefined
  if (PATCH.test(text)) return 'among the tests changes what other tests see'
  const tests = TEST_SUITE.test(text) || ASSERTS.test(text) || inlineTests(path, text).size > 0
  return tests ? undefined : 'among the tests is no test, and may stand in for the code'
}

/** What became of the tests inside a source file: `edited` if any that was there is no longer there as it was. */
export function changeOfInlineTests(path: string, before: string, after: string): 'edited' | 'added' | undefined {
  const [old, now] = [inlineTests(path, before), inlineTests(path, after)]
  if ([...old].some(test => !now.has(test))) return 'edited'
  return now.size > old.size ? 'added' : undefined
}

/** What a file has gained that could get round a check, to follow its name. */
export function newEvasion(path: string, before: string, after: string): string | undefined {
  if (!CODE.test(path)) return undefined
  const times = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0
  return EVASIONS.find(([, pattern]) => times(after, pattern) > times(before, pattern))?.[0]
}

function inlineTests(path: string, text: string): Set<string> {
  const kinds = INLINE_TESTS.filter(([files]) => files.test(path))
  // A test that is put inside a block comment keeps its text, and is gone all the same.
  const lines = text.replace(/^[ \t]*\/\*[^]*?\*\//gm, '').split('\n')
  const tests = kinds.flatMap(([, start, extent]) =>
    lines.flatMap((line, at) => (start.test(line) ? extent(lines, at).join('\n') : [])),
  )
  return new Set(tests.filter(Boolean))
}

/** With the attributes above it, up to the brace that closes at its depth. Unformatted code runs to the file's end. */
function item(lines: string[], at: number): string[] {
  const indent = /^\s*/.exec(lines[at] ?? '')?.[0] ?? ''
  const isLast = (line: string) => line.startsWith(indent) && /^(\}|\S.*[;}]\s*$)/.test(line.slice(indent.length))
  const first = lines.findLastIndex((line, index) => index < at && !/^\s*(#\[|\/\/|$)/.test(line)) + 1
  const attributes = lines.slice(first, at).filter(line => /^\s*#\[/.test(line))
  return [...attributes, ...upTo(lines, at, isLast, true)]
}

/** From one fence of a doc comment to the next, if the first opens an example. */
function comment(lines: string[], at: number): string[] {
  const isFence = (line: string) => /^\s*\/\/[/!]\s*```/.test(line)
  if (lines.slice(0, at).filter(isFence).length % 2 === 1) return []
  return [lines[at] ?? '', ...upTo(lines, at + 1, isFence, false)]
}

function paragraph(lines: string[], at: number): string[] {
  return upTo(lines, at, line => /^\s*("""|'''|```|$)/.test(line), false)
}

function upTo(lines: string[], at: number, isEnd: (line: string) => boolean, inclusive: boolean): string[] {
  const end = lines.findIndex((line, index) => index >= at && isEnd(line))
  return lines.slice(at, end < 0 ? undefined : end + Number(inclusive))
}
