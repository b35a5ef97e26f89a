import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { WorkflowError } from '@rondo/workflow'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readAgentFile } from '../src/agent-types.ts'
import { liftHeader } from '../src/header.ts'

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) }
const AsyncFunction = (async () => {}).constructor

const filled = fc
  .string({
    unit: fc.oneof(
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
      fc.constantFrom(...'\'"`\\${}/*:#- \n\u2028'),
    ),
  })
  .map(text => `x${text}x`)

/** `text` with some of its stretches replaced by pieces. */
const damaged = (text, pieces) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(8), fc.constantFrom('', ...pieces)), { minLength: 1, maxLength: 3 })
    .map(edits => edits.reduce((now, [at, length, piece]) => now.slice(0, at) + piece + now.slice(at + length), text))

/** Checks that `read` either gives something or refuses in our own words, and that both were seen. */
async function readsOrRefuses(inputs, read) {
  const seen = new Set()
  await fc.assert(
    fc.property(inputs, input => {
      try {
        read(input)
        seen.add('read')
      } catch (error) {
        if (!(error instanceof WorkflowError)) throw error
        seen.add('refused')
      }
    }),
    RUNS,
  )
  expect(seen.size).toBe(2)
}

describe('a header', () => {
  const statements = fc.subarray([
    '// export const meta = 1',
    '/* 😀 export default\n */',
    'const quoted = `\nexport const meta = {}`',
    'export const one = 1',
    'export function two() {}',
    'export /* 😀 */\nlet three',
    "import { agent } from 'rondo'",
    'export {}',
    'if (true) /export/.test("")',
  ])
  const endings = fc.constantFrom(
    'return [meta, HERE]',
    'export default [meta, HERE]',
    'export default () => [meta, HERE]',
    'export default async function main() { return [meta, HERE] }',
  )

  test('gives the meta that running it would, and moves nothing else', async () => {
    const parts = [
      fc.record({ name: filled, description: filled }),
      statements,
      fc.nat(9),
      endings,
      fc.constantFrom(';\n', ';\r\n', '\n', ';\u2028'),
    ]
    await fc.assert(
      fc.asyncProperty(...parts, async (meta, others, at, ending, newline) => {
        const lines = others.toSpliced(at, 0, `export const meta = ${JSON.stringify(meta)}`)
        const text = ['const HERE = 7', ...lines, ending].join(newline)
        const { script, meta: lifted } = liftHeader(text)
        expect(lifted).toEqual(meta)
        expect(script.lastIndexOf('HERE')).toBe(text.lastIndexOf('HERE'))
        const names = 'agent,parallel,pipeline,phase,log,workflow,exec,ask,branches,checkMerged,budget,args'
        expect(await new AsyncFunction(names, script)()).toEqual([meta, 7])
      }),
      RUNS,
    )
  })

  test('that is damaged is refused, or gives a body that compiles', async () => {
    const text = `import { agent } from 'x'\nexport const meta = { name: 'a', description: 'b' + \`c\`, phases: ['d', { name: 'e' }], args: { type: 'object' } }\nexport default async function (args) { return agent('p') }\n`
    const pieces = [
      'export ',
      'default ',
      '/* default */',
      'null',
      '...a',
      '__proto__:',
      '1e999',
      '\n',
      'meta',
      ..."{}[](),;'`-",
    ]
    await readsOrRefuses(damaged(text, pieces), input => new AsyncFunction(liftHeader(input).script))
  })

  test.each([
    ['a value that follows a comment', 'export /* default */ default 7', 7],
    ['a class', 'export default class A { static n = 7 }\nif (A.n !== 7) throw 1', expect.any(Function)],
    ['a hundred thousand exports', `${'export {};\n'.repeat(100_000)}return 7`, 7],
  ])('may stand beside %s', async (_, rest, value) => {
    const { script } = liftHeader(`export const meta = { name: 'a', description: 'b' }\n${rest}`)
    expect(
      await new AsyncFunction(
        'agent,parallel,pipeline,phase,log,workflow,exec,ask,branches,checkMerged,budget,args',
        script,
      )(),
    ).toEqual(value)
  })

  test.each([2000, 100_000])('nested %i deep is refused in our words', depth => {
    const text = `export const meta = { name: 'a', description: 'b', args: { type: 'array', default: ${'['.repeat(depth)}${']'.repeat(depth)} } }`
    expect(() => liftHeader(text)).toThrow(WorkflowError)
  })
})

describe('an agent file', () => {
  function reader() {
    const path = join(scratch(), 'agent.md')
    return text => {
      writeFileSync(path, text)
      return readAgentFile(path)
    }
  }

  test('keeps its restrictions whatever prose is beside them', async () => {
    const read = reader()
    const prose = filled.map(text => text.toWellFormed().replace(/[\r\n]/g, ' '))
    const opening = fc.constantFrom('', ...'"\'[{*&|>!%@#')
    const tools = fc.constantFrom(
      'Read, Grep',
      '[Read, Grep]',
      '\n  - Read\n  - Grep',
      '"Read Grep"',
      'Read, Grep # only',
    )
    await fc.assert(
      fc.property(opening, prose, tools, prose, fc.constantFrom('\n', '\r\n'), (first, about, list, body, newline) => {
        const text = `---\ndescription: ${first}${about}\ntools: ${list}\npermissionMode: plan\n---\n${body}\n`
        expect(read(text.replaceAll('\n', newline))).toMatchObject({
          tools: ['Read', 'Grep'],
          readOnly: true,
          instructions: body,
        })
      }),
      RUNS,
    )
  })

  test('that is damaged is read or refused', async () => {
    const text = `---\nname: a\ndescription: "b: c"\ntools:\n  - Read\n  - Bash(git diff:*)\nmodel: haiku\n---\nBe brief.\n`
    await readsOrRefuses(
      damaged(text, ['---', '\n', '\t', '&a ', '*a', '<<: ', '__proto__: ', '!!js ', '\0', ...'[]{}:"|(']),
      reader(),
    )
  })

  test.each([
    ['blank lines', `tools: |\n  Read${'\n'.repeat(500_000)}  Grep`],
    ['spaces', `tools: Read,${' '.repeat(500_000)}Grep`],
    ['spaces in a rule', `tools: Read${' '.repeat(500_000)}Grep`],
    ['keys', `${Array.from({ length: 30_000 }, (_, n) => `k${n}: a\n`).join('')}tools: Read, Grep`],
    ['fields', `about: a: b\n${'k: a: b\n'.repeat(3000)}tools: Read, Grep`],
    [
      'aliases',
      `a0: &a0 [x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}tools: Read, Grep`,
    ],
  ])('full of %s does not hang its reader', (_, head) => {
    expect(reader()(`---\n${head}\n---\nBody`).tools).toEqual(['Read', 'Grep'])
  })
})
