import { appendFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { journaled } from './harness.ts'

test('following a run gives what reading it does, waits out a torn line, and names a damaged one', async () => {
  const { live, resume, store, file, records } = await journaled()
  const script = `await agent('é'); await agent('b')`
  const first = await live(script)
  const read = store.follow(first.id)
  const before = read()
  expect(read()).toBe(before)

  await resume(first, script)
  expect(read()).not.toBe(before)
  expect(read()).toEqual(store.read(first.id))

  const lines = records(first.id).length
  appendFileSync(file(first.id), '{"type":"state",')
  expect(read().states).toEqual([])
  appendFileSync(file(first.id), '"data":1}\n')
  expect(read().states).toEqual([1])
  appendFileSync(file(first.id), '{"type":"nonsense"}\n')
  expect(read).toThrow(`damaged at line ${lines + 2}`)
})
