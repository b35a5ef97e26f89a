import { expect, test } from 'vitest'
import { Throttle } from '../src/throttle.ts'

const { signal } = new AbortController()

/** Takes every place that is free now, up to `most`. */
async function fill(throttle, most) {
  const abort = new AbortController()
  const taken = Array.from({ length: most }, () => throttle.acquire(abort.signal))
  abort.abort()
  return (await Promise.allSettled(taken)).flatMap(({ value }) => value ?? [])
}

test('a wave of refusals halves the requests in flight once, and successes bring them back', async () => {
  const throttle = new Throttle()
  for (const release of await fill(throttle, 8)) release('rate-limited')
  const places = await fill(throttle, 8)
  expect(places).toHaveLength(4)
  for (const release of places) release('ok')
  for (let i = 0; i < 50; i++) (await throttle.acquire(signal))('ok')
  expect(await fill(throttle, 8)).toHaveLength(8)
})

test('one request is always let through, and a place given back twice counts once', async () => {
  const throttle = new Throttle()
  for (let i = 0; i < 5; i++) {
    const release = await throttle.acquire(signal)
    release('rate-limited')
    release('other')
  }
  expect(await fill(throttle, 3)).toHaveLength(1)
})
