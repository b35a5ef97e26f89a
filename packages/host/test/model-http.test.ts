import { startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const preset = 'worker-thread'

test('half a character is mended before it is sent, and whole ones and escapes are left alone', async () => {
  const model = await startModel(({ prompt }) => (prompt.isWellFormed() ? prompt : { status: 400 }))
  const rondo = await openRondo({ model, preset })
  const { value } = await rondo.run(`return agent(args.text + '😀'.slice(0, 1))`, {
    text: String.raw`😀 \ud83d ` + '\\',
  })
  expect(value).toBe(String.raw`😀 \ud83d ` + '\\\ufffd')
})

test('the process has its own fetch while requests are in flight, and afterwards', async () => {
  const [own, seen] = [globalThis.fetch, []]
  const model = await startModel(() => (seen.push(globalThis.fetch === own), 'ok'))
  const rondo = await openRondo({ model, preset })
  expect(await rondo.run(`return agent('Go')`)).toMatchObject({ value: 'ok' })
  expect([seen, globalThis.fetch]).toEqual([[true], own])
})
