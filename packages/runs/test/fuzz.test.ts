import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RunStore } from '../src/journal/plugin.ts'
import { secretsOf } from '../src/journal/secrets.ts'
import { journaled } from './harness.ts'

const runs = numRuns => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? numRuns),
})
const linesOf = name =>
  readFileSync(join(import.meta.dirname, 'samples', name), 'utf8')
    .trimEnd()
    .split('\n')

/** Every line is still JSON: records are lost, repeated, moved or given the field of another, as by a careless edit. */
function shuffled(lines) {
  const at = fc.integer({ min: 1, max: lines.length - 1 })
  const edit = fc.tuple(fc.constantFrom('drop', 'copy', 'id', 'key', 'type', 'result', 'hook'), at, at)
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map(edits => {
    const records = lines.map(line => JSON.parse(line))
    for (const [what, from, to] of edits) {
      if (what === 'drop') records.splice(to, 1)
      else if (records[from] && what === 'copy') records.splice(to, 0, records[from])
      else if (records[from] && records[to]) records[to] = { ...records[to], [what]: records[from][what] }
    }
    return records.map(record => `${JSON.stringify(record)}\n`).join('')
  })
}

function place(root, runId, text) {
  rmSync(join(root, runId), { recursive: true, force: true })
  mkdirSync(join(root, runId))
  writeFileSync(join(root, runId, 'journal.jsonl'), text)
}

test.each(['format-1-resumed.jsonl', 'format-1-fork.jsonl'])(
  '%s with its records disordered is resumed to an end, or refused by line',
  async name => {
    const host = await journaled()
    const lines = linesOf(name)
    const { runId, script, args } = JSON.parse(lines[0])
    let resumed = 0
    await fc.assert(
      fc.asyncProperty(shuffled(lines), async text => {
        place(host.root, runId, text)
        expect(host.store.list()).toHaveLength(1)
        const life = await host.resume({ id: runId }, script, { args }).catch(error => error)
        if (life instanceof Error)
          expect([life.code, life.message]).toEqual(['JOURNAL_FAILED', expect.stringMatching(/line \d+/)])
        else {
          resumed++
          expect(host.store.read(runId).end.error).toBe(life.error)
        }
      }),
      runs(15),
    )
    expect(resumed).toBeGreaterThan(0)
  },
)

test('a journal that is followed while it grows, by any steps, reads as it does in one go', async () => {
  const store = new RunStore(createEnvironment(), scratch())
  const [header, ...records] = linesOf('format-1-fork.jsonl')
  const whole = Buffer.from(`${[header, ...records].join('\n')}\n`)
  const { runId } = JSON.parse(header)
  const cuts = fc.array(fc.integer({ min: Buffer.byteLength(header) + 1, max: whole.length }), { minLength: 1 })
  await fc.assert(
    fc.property(cuts, sizes => {
      place(store.root, runId, '')
      const follow = store.follow(runId)
      for (const size of sizes.sort((a, b) => a - b)) {
        writeFileSync(store.folder(runId).journal, whole.subarray(0, size))
        expect(follow()).toEqual(store.read(runId))
      }
    }),
    runs(40),
  )
})

test('any text comes back from under the marks as it was, and no secret is left in it', async () => {
  const secret = 'sk-"\\u0041.*[é]-0123456789'
  const { hide, reveal } = secretsOf({ SOME_API_KEY: secret })
  const mark = hide(JSON.stringify(secret)).slice(1, -1)
  const piece = fc.oneof(
    fc.constantFrom(secret, `${secret.slice(0, 12)}…`, mark, JSON.parse(`"${mark}"`), '\\', '\\u', '"'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  )
  await fc.assert(
    fc.property(fc.array(piece), pieces => {
      const json = JSON.stringify(pieces.join(''))
      expect(JSON.parse(hide(json))).not.toContain(secret.slice(0, 12))
      expect(reveal(hide(json))).toBe(json)
    }),
    runs(300),
  )
})
