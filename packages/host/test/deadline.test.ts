import { expect, test } from 'vitest'
import { deadlineAt } from '../src/settings/values.ts'

const at = (day, hour, minute = 0) => new Date(2027, 0, day, hour, minute).getTime()

test.each([
  ['8h', at(5, 6)],
  ['1h30m', at(4, 23, 30)],
  ['0.5d', at(5, 10)],
  ['23:15', at(4, 23, 15)],
  ['07:00', at(5, 7)],
  ['22:00', at(5, 22)],
  ['12am', at(5, 0)],
  ['7:30 PM', at(5, 19, 30)],
  ['2027-01-09 06:00', at(9, 6)],
  ['none', Infinity],
])('at ten in the evening, the deadline %s is the moment that a person means', (text, moment) => {
  expect(deadlineAt(text, at(4, 22))).toBe(moment)
})

test.each(['', '8', '0h', '-1h', '1.2.3h', '24:00', '13pm', 'tomorrow', '2027-13-01T00:00'])(
  '"%s" is no deadline',
  text => {
    expect(() => deadlineAt(text, at(4, 22))).toThrow(/must be a duration/)
  },
)
