// The samples are journals as each format wrote them. They are never edited: a later version must replay them as is.
import { spawnSync } from 'node:child_process'
import { appendFileSync, cpSync, linkSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, textResult } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Encoder } from '../src/journal/lines.ts'
import { JournalReader } from '../src/journal/reader.ts'
import { secretsOf } from '../src/journal/secrets.ts'
import { RunStore } from '../src/journal/store.ts'
import { code, filesIn, fuzzRuns, journaled } from './harness.ts'

const SAMPLES = join(import.meta.dirname, 'samples')
const linesOf = path => readFileSync(path, 'utf8').split(/(?<=\n)/)
const storeIn = (root, env = {}) => new RunStore(createEnvironment(root, env), root)

/** A folder of runs that holds one sample. */
function place(name) {
  const file = join(SAMPLES, name, name.endsWith('.jsonl') ? '' : 'journal.jsonl')
  const [root, lines] = [scratch(), linesOf(file)]
  const { runId: id } = JSON.parse(lines[0])
  const journal = join(root, id, 'journal.jsonl')
  cpSync(join(SAMPLES, name), name.endsWith('.jsonl') ? journal : join(root, id), { recursive: true })
  return { root, id, journal, lines }
}

test.each([
  ['format-1-resumed.jsonl', 'worker-thread'],
  ['format-1-fork.jsonl', 'ptc'],
  ['format-2', 'worker-thread'],
])('%s replays on %s to its recorded ending and starts nothing', async (name, engine) => {
  const { root, id } = place(name)
  const host = await journaled({ engine, journal: root })
  const { header, end, summary } = host.store.read(id)
  expect([end.value.scores.length, summary.damage]).toEqual([3, undefined])
  expect(await host.resume({ id }, header.script, { args: header.args })).toMatchObject({
    id,
    value: end.value,
    failures: end.failures,
    usage: summary.usage,
    started: [],
  })
})

test.each(['format-1-fork.jsonl', 'format-2'])(
  '%s reads the same in one go as when followed by any steps',
  async name => {
    const { root, id, journal, lines } = place(name)
    const [store, whole] = [storeIn(root), readFileSync(journal)]
    const cuts = fc.array(fc.integer({ min: Buffer.byteLength(lines[0]), max: whole.length }), { maxLength: 5 })
    const property = fc.property(cuts, sizes => {
      const follow = store.follow(id)
      for (const size of sizes.sort((a, b) => a - b)) {
        writeFileSync(journal, whole.subarray(0, size))
        const run = follow()
        expect([run, run.summary.damage]).toEqual([store.read(id), undefined])
        expect(follow()).toBe(run)
      }
    })
    await fc.assert(property, fuzzRuns(10))
  },
)

describe('damage', () => {
  const SCRIPT = `return [await agent('a'), await agent('b 100'), await agent('c')]`
  /** Line 8 is the outcome of the second call. */
  const DAMAGE = {
    'a changed digit': lines => lines.with(7, lines[7].replace('"value":"b 100"', '"value":"b 900"')),
    'a zeroed line': lines => lines.with(7, '\0'.repeat(lines[7].length)),
    'a dropped line': lines => lines.toSpliced(7, 1),
    'a repeated line': lines => lines.toSpliced(7, 0, lines[6]),
    'two swapped lines': lines => lines.toSpliced(7, 2, lines[8], lines[7]),
  }

  test('a line that is changed, zeroed, dropped, repeated or moved is found, and the run resumes from before it', async () => {
    const host = await journaled()
    const run = await host.attempt(SCRIPT)
    const [lines, said] = [linesOf(host.file(run.id)), expect.stringContaining('is damaged at line 8')]
    for (const [name, spoil] of Object.entries(DAMAGE)) {
      writeFileSync(host.file(run.id), spoil(lines).join(''))
      const calls = [{ state: 'done' }, { state: 'interrupted' }]
      expect(host.store.read(run.id), name).toMatchObject({ summary: { damage: said }, calls })
    }
    expect(host.store.list()).toMatchObject([{ damage: said, status: 'crashed', agents: { done: 1 } }])

    const [damaged, follow] = [readFileSync(host.file(run.id), 'utf8'), host.store.follow(run.id)]
    expect(follow().summary.damage).toEqual(said)
    expect(await host.resume(run, SCRIPT)).toMatchObject({ id: run.id, agentsReused: 1, started: ['b 100', 'c'] })
    expect((await host.store.events(run.id)).events[1]).toMatchObject({ type: 'notice', text: said })
    expect(filesIn(join(host.root, run.id))['journal.before-2.jsonl']).toBe(damaged)
    expect(follow().summary).toMatchObject({ status: 'completed', damage: undefined })
  })

  test('whatever byte is changed, nothing from its line on is believed', async () => {
    const { root, id, journal } = place('format-2')
    const [store, whole] = [storeIn(root), readFileSync(journal)]
    const property = fc.property(fc.nat(whole.length - 2), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      writeFileSync(journal, whole.with(at, whole[at] ^ bits))
      const line = whole.toString('latin1', 0, at).split('\n').length
      if (line === 1) expect(() => store.read(id)).toThrow(code('JOURNAL_FAILED', /line 1:|has format/))
      else expect(store.read(id).summary.damage).toContain(`line ${line}:`)
    })
    await fc.assert(property, fuzzRuns(80))
  })

  test.each([
    ['7', /has format 7.*up to format 2/],
    ['1', /line 1: its checksum/],
  ])('a header changed to format %s is refused, and its file left alone', async (format, message) => {
    const { root, id, journal, lines } = place('format-2')
    const text = lines.join('').replace('"format":2', `"format":${format}`)
    writeFileSync(journal, text)
    const host = await journaled({ journal: root })
    expect(() => host.start('', { resume: { runId: id } })).toThrow(code('JOURNAL_FAILED', message))
    expect([readFileSync(journal, 'utf8'), host.store.list()[0].errorCode]).toEqual([text, 'JOURNAL_FAILED'])
  })

  test('a damaged run keeps its budget, and still leads to its fork', async () => {
    const host = await journaled()
    const parent = await host.attempt(SCRIPT, { budget: 5000 })
    const fork = await host.resume(parent, `${SCRIPT} // edited`)
    writeFileSync(host.file(parent.id), linesOf(host.file(parent.id)).toSpliced(1, 1).join(''))
    expect(host.store.readLatest(parent.id).summary.runId).toBe(fork.id)
    expect((await host.resume(parent, 'return budget.total')).value).toBe(5000)
  })

  test('format 1 with its records disordered is resumed to an end', async () => {
    const { root, id, journal, lines } = place('format-1-fork.jsonl')
    const host = await journaled({ journal: root })
    const { script, args } = JSON.parse(lines[0])
    const at = fc.integer({ min: 1, max: lines.length - 1 })
    const edit = fc.tuple(fc.constantFrom('drop', 'copy', 'id', 'key', 'type', 'result', 'hook'), at, at)
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async edits => {
      const records = lines.map(line => JSON.parse(line))
      for (const [what, from, to] of edits) {
        if (what === 'drop') records.splice(to, 1)
        else if (records[from] && what === 'copy') records.splice(to, 0, records[from])
        else if (records[from] && records[to]) records[to] = { ...records[to], [what]: records[from][what] }
      }
      writeFileSync(journal, records.map(record => `${JSON.stringify(record)}\n`).join(''))
      const { error } = await host.resume({ id }, script, { args })
      expect(host.store.read(id).end.error).toBe(error)
    })
    await fc.assert(property, fuzzRuns(3))
  })
})

describe('large values', () => {
  const big = letter => letter.repeat(200_000)
  const SCRIPT = `const a = await agent('a'); return a + (await agent('b' + args.text)) // ${big('s')}`
  const start = () => journaled({ reply: ({ prompt }) => textResult(big(prompt[0])) })
  const args = { text: big('t') }

  test('are kept out of the journal, and a fork has them after its parent is removed', async () => {
    const host = await start()
    const parent = await host.attempt(SCRIPT, { args })
    const fork = await host.resume(parent, `${SCRIPT}.`, { args })
    expect(host.store.read(parent.id).calls[1].prompt).toBe(`b${args.text}`)
    for (const { id } of [parent, fork]) expect(readFileSync(host.file(id)).length).toBeLessThan(8000)
    host.store.holdForRemoval(parent.id).remove()
    const value = big('a') + big('b')
    expect(host.store.read(fork.id)).toMatchObject({ header: { script: `${SCRIPT}.`, args }, end: { value } })
    expect(await host.resume(fork, `${SCRIPT}.`, { args })).toMatchObject({ id: fork.id, value, started: [] })

    const [folder, files] = [host.store.folder(fork.id), Array(9000).fill(['some/path', 'its hash'])]
    const baseline = { type: 'baseline', plan: {}, findings: '', protection: { files, exempt: [] } }
    const line = new Encoder(folder, json => json, new JournalReader(folder).read().sum).encode(baseline)
    appendFileSync(folder.journal, line)
    expect([line.length < 500, host.store.read(fork.id).baseline]).toEqual([true, baseline])
  })

  test.each([
    ['changed', path => writeFileSync(path, JSON.stringify(`${big('b').slice(1)}c`))],
    ['lost', rmSync],
  ])('one that is %s is damage at its line, and its call alone is made again', async (_, spoil) => {
    const host = await start()
    const run = await host.attempt(SCRIPT, { args })
    spoil(join(host.root, run.id, 'values', `${host.records(run.id)[7].stored['result.value']}.json`))
    expect(host.store.read(run.id).summary.damage).toContain('line 8')
    expect(await host.resume(run, SCRIPT, { args })).toMatchObject({ value: run.value, agentsStarted: 1 })
    expect(host.store.read(run.id).summary.damage).toBeUndefined()
  })

  test('of any size and in either format, do not stay in memory', () => {
    const { root, id, journal, lines } = place('format-1-resumed.jsonl')
    const outcome = lines.map(line => JSON.parse(line)).find(({ type }) => type === 'outcome')
    writeFileSync(journal, lines[0])
    for (let n = 1; n <= 110; n++) {
      const result = { value: 'x'.repeat(n <= 10 ? 1e6 : 1e5) }
      appendFileSync(journal, `${JSON.stringify({ ...outcome, id: n, key: { ...outcome.key, cause: n }, result })}\n`)
    }
    const measure = ['--expose-gc', join(import.meta.dirname, 'measure.ts'), root, id]
    const { stdout, stderr } = spawnSync(process.execPath, measure, { encoding: 'utf8' })
    expect(stdout, stderr).not.toBe('')
    const { heapGrowth, chars } = JSON.parse(stdout)
    expect(chars).toEqual([2e7, 2e7, 2e7])
    expect(heapGrowth).toBeLessThan(5e6)
  })
})

describe('the rewriting of format 1', () => {
  const resume = (host, id) => {
    const { script, args } = host.store.read(id).header
    return host.resume({ id }, script, { args })
  }

  test('goes on after a crash that left a draft and a link, and keeps the old file', async () => {
    const { root, id, journal, lines } = place('format-1-resumed.jsonl')
    writeFileSync(`${journal}.new`, lines[0].slice(0, 50))
    writeFileSync(join(root, id, 'lock.1'), '')
    linkSync(journal, join(root, id, 'journal.before-1.jsonl'))
    const host = await journaled({ journal: root })
    expect(await resume(host, id)).toMatchObject({ id, stopReason: 'completed', started: [] })
    expect([host.records(id)[0].format, linesOf(join(root, id, 'journal.before-2.jsonl'))]).toEqual([2, lines])
    await resume(host, id)
    expect(readdirSync(join(root, id)).filter(name => name.startsWith('journal'))).toHaveLength(3)
  })

  test('loses neither a secret that this process lacks, nor the values of details read before it', async () => {
    const { root, id, journal, lines } = place('format-1-resumed.jsonl')
    const env = { SOME_API_KEY: 'n0t-a-real-key' }
    const prompt = `${env.SOME_API_KEY} ${'x'.repeat(5000)}`
    const at = lines.findIndex(line => line.includes('"prompt"'))
    const line = secretsOf(env).hide(JSON.stringify({ ...JSON.parse(lines[at]), prompt }))
    writeFileSync(journal, lines.with(at, `${line}\n`).join(''))
    const prompts = () => storeIn(root, env).read(id, { secrets: true }).calls
    const before = prompts()
    await resume(await journaled({ journal: root }), id)
    for (const calls of [before, prompts()]) expect(calls.map(call => call.prompt)).toContain(prompt)
  })
})
