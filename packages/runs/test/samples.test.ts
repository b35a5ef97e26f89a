// The samples are journals as each format wrote them. They are never edited: a later version must replay them as is.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ENGINES, scratch } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { journaled } from './harness.ts'

const SAMPLES = join(import.meta.dirname, 'samples')

describe.each(ENGINES)('%s', engine => {
  test.each(readdirSync(SAMPLES))('%s replays to its recorded ending and starts nothing', async name => {
    const text = readFileSync(join(SAMPLES, name), 'utf8')
    const { runId } = JSON.parse(text.split('\n')[0])
    const host = await journaled({ engine, journal: scratch({ [`${runId}/journal.jsonl`]: text }) })
    const { header, end, summary } = host.store.read(runId)
    const life = await host.resume({ id: runId }, header.script, { args: header.args })
    expect(end.value.scores).toHaveLength(3)
    expect(life).toMatchObject({
      id: runId,
      value: end.value,
      failures: end.failures,
      usage: summary.usage,
      started: [],
    })
  })
})
