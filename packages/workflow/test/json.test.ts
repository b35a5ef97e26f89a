import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { copyJson, findJsonViolation } from '../src/index.ts'

const realm = runInNewContext('JSON.parse')

test('whatever JSON.parse can give is copied whole, from any realm', async () => {
  await fc.assert(
    fc.property(fc.json(), text => {
      for (const value of [JSON.parse(text), realm(text)])
        expect(JSON.stringify(copyJson(value, 'v').copy)).toBe(JSON.stringify(value))
    }),
    { seed: 1, examples: [['{"__proto__":{"x":1}}']] },
  )
})

test.each([
  [{ a: [1 / 0] }, 'v.a[0] is Infinity'],
  [{ a: NaN }, 'v.a is NaN'],
  [{ a: undefined }, 'v.a is undefined'],
  [{ a: 1n }, 'v.a is a bigint'],
  [{ a: Symbol() }, 'v.a is a symbol'],
  [(cycle => (cycle.a = cycle))({}), 'v.a is part of a cycle'],
  [new Array(1), 'v[0] is a hole'],
  [{ a: new Date() }, 'v.a is an instance of Date'],
  [new Map(), 'v is an instance of Map'],
  [{ a: new (class Point {})() }, 'v.a is an instance of Point'],
  [Object.create({ inherited: 1 }), 'v is an instance of Object'],
  [{ [Symbol()]: 1 }, 'v has a symbol key'],
  [Object.assign([], { x: 1 }), 'v is an array with extra properties'],
  [{ toJSON: () => 1 }, 'v.toJSON is a function'],
])('%o is refused: %s', (value, problem) => {
  expect(findJsonViolation(value, 'v')).toBe(problem)
})

test('nesting past the limit is refused, not a stack overflow', () => {
  expect(findJsonViolation(JSON.parse('['.repeat(50_000) + ']'.repeat(50_000)), 'v')).toMatch(/more than 1000 levels/)
})

test('a getter that throws is a violation', () => {
  const value = Object.defineProperty({}, 'a', { enumerable: true, get: () => JSON.parse('') })
  expect(findJsonViolation([value], 'v')).toMatch(/^v\[0\]\.a could not be read: SyntaxError/)
})

test('too many values are refused, however few objects hold them', () => {
  expect(findJsonViolation(Array(2000).fill(Array(2000).fill(0)), 'v')).toBe('v holds more than 4,000,000 values')
})
