// The figures of docs/limits.md, in a host with little memory.
import { execFile } from 'node:child_process'
import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { runRondo, scratch, startLeanHost } from '@rondo/testkit'
import { expect, test } from 'vitest'

const MB = 2 ** 20
const CAP = '--max-old-space-size=256'
const nested = (depth, wrap, seed) => `Array(${depth}).fill().reduce(inner => (${wrap}), ${seed})`
const schemaOfDepth = depth => nested(depth, `{ type: 'object', properties: { inner } }`, '{}')
const properties = (n, each) => `Object.fromEntries(Array.from({ length: ${n} }, (_, i) => ['p' + i, ${each}]))`

async function expectEndings(cases) {
  const host = [CAP, join(import.meta.dirname, 'capped-host.ts'), JSON.stringify(cases.map(([script]) => script))]
  const { stdout } = await promisify(execFile)(process.execPath, host, {
    env: { ...process.env, RONDO_HOME: scratch() },
  })
  expect(JSON.parse(stdout)).toEqual(cases.map(([, ending]) => expect.stringMatching(ending)))
}

test('a host with a small heap refuses results, calls and schemas past their limits, and goes on', () =>
  expectEndings([
    [`return 'x'.repeat(${33 * MB})`, /^LIMIT_EXCEEDED.*result may be 32 MB/],
    [`return Array(1e7).fill({})`, /^RESULT_UNSERIALIZABLE.*4,000,000 values/],
    [`return ${nested(40, '[inner, inner]', 0)}`, /^RESULT_UNSERIALIZABLE.*4,000,000 values/],
    [`return ${nested(1001, '[inner]', 0)}`, /^RESULT_UNSERIALIZABLE.*more than 1000 levels/],
    [`await agent('x'.repeat(${33 * MB}))`, /^LIMIT_EXCEEDED.*agent\(\) takes 32 MB.*line 1/],
    [
      `await agent('p', { schema: { type: 'object', title: 'x'.repeat(${MB / 4}) } })`,
      /^UNSUPPORTED_SCHEMA.*longer than/,
    ],
    [`await agent('p', { schema: ${schemaOfDepth(101)} })`, /^UNSUPPORTED_SCHEMA.*100 levels/],
    [`throw new Error('x'.repeat(${50 * MB}))`, /^SCRIPT_ERROR, 100\d{3} characters/],
    [`for (const line = 'x'.repeat(1e5); ; ) log(line)`, /^LIMIT_EXCEEDED.*128 MB of log lines/],
    [`for (;;) await parallel(Array(4096).fill(() => { throw 'no' }))`, /^LIMIT_EXCEEDED.*items of the script threw/],
  ]))

test('and takes what is large but within them', () =>
  expectEndings([
    [`return 'x'.repeat(${10 * MB})`, /^completed, 10485762 characters/],
    [`return Array.from({ length: 1e5 }, (_, line) => ({ file: 'a.ts', line }))`, /^completed/],
    [`return ${nested(1000, '[inner]', 0)}`, /^completed, 2001 characters/],
    [`return agent('x'.repeat(${10 * MB}))`, /^completed.*"10485760"/],
    [`return agent('p', { schema: ${schemaOfDepth(100)} })`, /^completed.*: \{\}/],
    [
      `const big = { type: 'object', properties: ${properties(1000, `{ type: 'string' }`)} }
      return agent('p', { schema: { properties: ${properties(1000, `{ $ref: '#/$defs/big' }`)}, $defs: { big } } })`,
      /^completed.*: \{\}/,
    ],
  ]))

test.each([
  [['run', 'huge.js'], 4],
  [['run', 'job.js', '--args-file', 'huge.js'], 64],
  [['run', 'job.js', '--preset', './huge.js'], 1],
])('rondo %j refuses a file of 3 GB once it has read %i MB', async (args, limit) => {
  const cwd = scratch({ 'huge.js': '', 'job.js': 'return 1' })
  truncateSync(join(cwd, 'huge.js'), 3 * 2 ** 30)
  const { code, stderr } = await runRondo(args, { cwd, env: { NODE_OPTIONS: CAP } })
  expect([code, stderr]).toEqual([2, expect.stringContaining(`huge.js: it is larger than ${limit} MB`)])
})

test('binary output that is too large as JSON is an error that the script can catch, and not the end of its process', async () => {
  const host = await startLeanHost({ engine: 'ptc' })
  const { value, error } = await host.run(
    `return exec('head -c 60000000 /dev/zero').then(() => 'whole', e => [e.code, e.message])`,
  )
  expect(value, error).toEqual(['EXEC_FAILED', expect.stringMatching(/to a file/)])
})
