import { assertObjectJsonSchema, validateJsonSchemaValue } from '@deepseek-ai/dsh-tools'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileAnswerSchema } from '../src/index.ts'

const holding = (v, rest) => ({ type: 'object', properties: { v }, required: ['v'], ...rest })

/** A schema for `v`, a value that fits, one that does not, and words that the model must be shown. */
const FORMS = {
  'untyped enum': [{ enum: ['a', 'b'] }, 'a', 'c', '"enum":["a","b"]'],
  'mixed enum': [{ enum: ['a', 1, null] }, null, 2, '"enum":[1]'],
  'enum of objects': [{ enum: [{ a: 1 }] }, { a: 1 }, {}, 'enum'],
  const: [{ const: 3 }, 3, 4, '"const":3'],
  'type array': [{ type: ['integer', 'null'], minimum: 1 }, null, 0, 'minimum'],
  'overlapping types': [{ type: ['integer', 'number'] }, 1, 'x', '"type":"number"'],
  nullable: [{ type: 'string', nullable: true }, null, 1, '"type":"null"'],
  bounds: [{ type: 'array', items: { type: 'string', maxLength: 2 }, minItems: 1 }, ['ab'], [], 'maxLength'],
  pattern: [{ type: 'string', pattern: '^\\d+\\-\\w$' }, '12-a', 'x', 'pattern'],
  format: [{ type: 'string', format: 'date' }, '2027-01-02', 'soon', 'date'],
  'anyOf of types': [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, null, 1, 'oneOf'],
  'anyOf of objects': [
    { anyOf: [holding({ const: 1 }), { type: 'object', required: ['w'] }] },
    { v: 1, w: 1 },
    {},
    'anyOf',
  ],
  allOf: [{ allOf: [{ type: 'number' }, { maximum: 3 }] }, 3, 4, 'maximum'],
  map: [{ type: 'object', additionalProperties: { type: 'number' } }, { a: 1 }, { a: 'x' }, 'additionalProperties'],
  'pattern keys': [
    { type: 'object', patternProperties: { '^x': {} }, additionalProperties: false },
    { x1: 1 },
    { y: 1 },
    '^x',
  ],
  'old tuple': [{ type: 'array', items: [{ type: 'string' }] }, ['a', 1], [1], 'items'],
  'new tuple': [
    { type: 'array', prefixItems: [{ type: 'string' }], items: { type: 'number' } },
    ['a', 1],
    [1],
    'prefixItems',
  ],
  reference: [{ $ref: '#/$defs/name' }, 'a', 1, 'A name'],
  'recursive reference': [{ $ref: '#/$defs/tree' }, { kids: [{ kids: [] }] }, { kids: [{ kids: 1 }] }, 'Definitions'],
}
const $defs = {
  name: { type: 'string', description: 'A name' },
  tree: { type: 'object', properties: { kids: { type: 'array', items: { $ref: '#/$defs/tree' } } } },
}

test.each(Object.entries(FORMS))('%s reaches the model, and is enforced', (_name, [v, good, bad, shown]) => {
  const schema = compileAnswerSchema(holding(v, { $defs, $schema: 'http://json-schema.org/draft-07/schema#' }))
  assertObjectJsonSchema(schema.forHost)
  expect(JSON.stringify(schema.forHost)).toContain(shown)
  expect([schema.check({ v: good }), validateJsonSchemaValue(schema.forHost, { v: good })]).toEqual([undefined, []])
  expect(schema.check({ v: bad })).toMatch(/^answer\/v/)
})

test.each([
  [{ type: 'array' }, /its root must be/],
  [null, /its root must be/],
  [holding('string'), /schema\/properties\/v must be a schema/],
  [holding({ type: 'strng' }), /schema\/properties\/v\/type/],
  [holding({ type: 'array', minItems: 'one' }), /schema\/properties\/v\/minItems/],
  [holding({ type: 'string', pattern: '(' }), /regular expression/],
  [holding({ $ref: '#/$defs/missing' }), /missing/],
  [holding({ description: 'x'.repeat(300_000) }), /longer than/],
])('schema %# is refused, saying where', (schema, message) => {
  expect(() => compileAnswerSchema(schema)).toThrow(
    expect.objectContaining({ code: 'UNSUPPORTED_SCHEMA', message: expect.stringMatching(message) }),
  )
})

test('dsh takes every rewritten schema, and never refuses a value that the whole schema accepts', async () => {
  const key = fc.constantFrom('a', 'b')
  const scalar = fc.constantFrom(null, true, 0, 1, 1.5, '', 'a')
  const types = fc.uniqueArray(fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object'), {
    minLength: 1,
  })
  const { schema, value } = fc.letrec(tie => {
    const nested = fc.oneof({ maxDepth: 2 }, fc.constant({}), tie('schema'))
    const branches = fc.array(nested, { minLength: 1, maxLength: 3 })
    const keywords = {
      enum: fc.uniqueArray(scalar, { minLength: 1 }),
      const: scalar,
      properties: fc.dictionary(key, nested),
      required: fc.uniqueArray(key),
      additionalProperties: fc.oneof(fc.boolean(), nested),
      items: nested,
      minimum: fc.constant(1),
    }
    const optional = fc.record(keywords, { requiredKeys: [] })
    return {
      schema: fc.oneof(
        fc.tuple(types, optional).map(([type, rest]) => ({ type, ...rest })),
        types.map(type => ({ type: type[0] })),
        fc.record({ anyOf: branches }),
        fc.record({ oneOf: branches }),
      ),
      value: fc.oneof(
        { maxDepth: 2 },
        scalar,
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value')),
      ),
    }
  })
  let accepted = 0
  await fc.assert(
    fc.property(schema, fc.array(value, { minLength: 20 }), (v, values) => {
      const compiled = compileAnswerSchema(JSON.parse(JSON.stringify(holding(v))))
      assertObjectJsonSchema(compiled.forHost)
      for (const answer of JSON.parse(JSON.stringify(values)).map(v => ({ v }))) {
        if (compiled.check(answer)) continue
        accepted++
        expect(validateJsonSchemaValue(compiled.forHost, answer)).toEqual([])
      }
    }),
    { seed: 1, numRuns: 300 },
  )
  expect(accepted).toBeGreaterThan(500)
})

test('a pattern that backtracks without end is a violation, not a frozen host', () => {
  const schema = compileAnswerSchema(holding({ type: 'string', pattern: '^([a-z]+ ?)+$' }))
  expect(schema.check({ v: `${'word '.repeat(40)}end.` })).toContain('could not be matched')
  expect(schema.check({ v: 'two words' })).toBeUndefined()
})
