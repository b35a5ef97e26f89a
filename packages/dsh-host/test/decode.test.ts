import { expect, test } from 'vitest'
import { decodeJsonText } from '../src/wire/decode.ts'

const decode = (schema, v) => decodeJsonText({ v }, { type: 'object', properties: { v: schema } }).v
const list = items => ({ type: 'array', items })

test.each([
  [list({ type: 'string' }), '["1", "[]"]', ['1', '[]']],
  [list({ type: 'integer' }), '["1", 2]', [1, 2]],
  [{ type: 'boolean' }, 'false', false],
  [{ type: ['number', 'null'] }, 'null', null],
  [{ enum: [1, 2] }, '2', 2],
  [{ type: 'array', prefixItems: [{ type: 'string' }, { type: 'number' }] }, ['1', '2'], ['1', 2]],
  [{ type: 'object', additionalProperties: { type: 'number' } }, '{"a":"1.5"}', { a: 1.5 }],
  [{ anyOf: [list({ type: 'number' }), { type: 'null' }] }, '[1]', [1]],
])('for %j, %j is decoded', (schema, sent, value) => {
  expect(decode(schema, sent)).toEqual(value)
})

test.each([
  [{ type: 'string' }, '[1]'],
  [{}, '[1]'],
  [{ type: ['string', 'null'] }, 'null'],
  [{ anyOf: [list({}), { minLength: 1 }] }, '[1]'],
  [{ anyOf: [list({ type: 'number' }), list({ type: 'string' })] }, ['1']],
  [list({}), '[1, 2'],
  [list({}), '{"a":1}'],
  [{ type: 'integer' }, '1.5'],
  [{ type: 'integer' }, '12345678901234567890'],
  [{ type: 'number' }, '1e999'],
  [{ $ref: '#/properties/v' }, '1'],
  [{ anyOf: Array(9).fill({ $ref: '#/properties/v' }) }, '1'],
])('for %j, %j is left as it came', (schema, sent) => {
  expect(decode(schema, sent)).toBe(sent)
})
