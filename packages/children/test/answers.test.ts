import { expect, test } from 'vitest'
import { readAnswer } from '../src/answers.ts'

test.each([
  [{}, ' some words ', { value: 'some words' }],
  [{}, 7, { problem: 'it must be some text' }],
  [{ choices: ['2', '1'] }, '1', { value: '1' }],
  [{ choices: ['eu', 'us'] }, '2', { value: 'us' }],
  [{ choices: ['a', 'A'] }, 'A', { value: 'A' }],
  [{ choices: ['eu', 'us'] }, '3', { problem: 'it must be one of "eu", "us"' }],
  [{ schema: { type: 'boolean' } }, 'No', { value: false }],
  [{ schema: { type: 'string' } }, 'no', { value: 'no' }],
  [{ schema: { type: 'string' } }, '007', { value: '007' }],
  [{ schema: { type: ['number', 'null'] } }, 'null', { value: null }],
  [{ schema: { type: 'number' } }, '1e999', { problem: expect.stringContaining('Infinity') }],
])('to %j, the answer %j is read as its writer means it', (form, given, expected) => {
  expect(readAnswer(form, given)).toEqual(expected)
})
