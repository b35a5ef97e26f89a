import { test } from 'vitest'
import { applySample, openSample, QUICK, resumeSample, SAMPLES } from './released.ts'

const rest = Object.keys(SAMPLES).filter(name => !QUICK.includes(name))

test.each(rest)('%s is resumed, and nothing that it finished is paid for again', resumeSample)

test.each(rest.filter(name => SAMPLES[name].files))('%s is applied as it was stored', async name => {
  const { rondo, id } = await openSample(name)
  await applySample(rondo, id, SAMPLES[name].files, { unfinished: true })
})
