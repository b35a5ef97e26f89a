import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { never, scratch, textResult, until } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { journaled } from './harness.ts'

const HOLDER = join(import.meta.dirname, 'holder.ts')
const code = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) })

/** Another process that begins or resumes a run, and says how that went. */
function hold(...args) {
  const child = spawn(process.execPath, [HOLDER, ...args], { stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => child.kill('SIGKILL'))
  const next = async () => String(await once(child.stdout, 'data'))
  return { child, ready: next(), go: () => (child.stdin.write('go'), next()) }
}

test('a run is running, then crashed when its process is killed, and can be resumed at once', async () => {
  const host = await journaled()
  const holder = hold(host.root)
  await holder.ready
  const id = await holder.go()
  expect(host.store.list()).toMatchObject([{ runId: id, status: 'running' }])
  expect(() => host.start('', { resume: { runId: id } })).toThrow(code('RUN_LOCKED', String(holder.child.pid)))
  expect(() => host.start('edited', { resume: { runId: id } })).toThrow(code('RUN_LOCKED'))
  expect(() => host.store.remove(id)).toThrow(code('RUN_LOCKED'))

  holder.child.kill('SIGKILL')
  await once(holder.child, 'exit')
  expect([host.store.list()[0].status, host.store.read(id).summary.status]).toEqual(['crashed', 'crashed'])
  expect(await host.resume({ id: id.slice(0, 6) }, '')).toMatchObject({ id, stopReason: 'completed' })
})

test('of four processes that resume one run together, one starts', async () => {
  const host = await journaled()
  const { id } = await host.live('')
  const holders = [1, 2, 3, 4].map(() => hold(host.root, id))
  await Promise.all(holders.map(holder => holder.ready))
  const answers = await Promise.all(holders.map(holder => holder.go()))
  expect(answers.toSorted()).toEqual([id, ...Array(3).fill('RUN_LOCKED')].toSorted())
})

test('a run is stopped through the store, and its next life is not', async () => {
  const host = await journaled({ reply: child => (child.prompt === 'a' ? never() : textResult('ok')) })
  const run = host.start(`return agent('a')`)
  await until(() => host.store.list()[0].agents.running === 1)
  expect(await host.store.stop(run.id)).toBe(true)
  expect((await run.result).stopReason).toBe('cancelled')
  expect(await host.store.stop(run.id)).toBe(false)
  expect(host.store.read(run.id).calls).toMatchObject([{ prompt: 'a', state: 'interrupted' }])
  expect((await host.resume(run, `return agent('a')`)).value).toBe('ok')
  expect(host.store.read(run.id)).toMatchObject({
    calls: [{ state: 'done', result: { value: 'ok' } }],
    end: { value: 'ok' },
  })
})

test('a list does not read journals, and mends a summary that is lost or behind', async () => {
  const host = await journaled()
  const [first, second] = [await host.live(`await agent('a')`), await host.live('throw 1')]
  const listed = host.store.list()
  expect(listed).toMatchObject([
    { runId: second.id, status: 'error' },
    { runId: first.id, status: 'completed', agents: { done: 1 } },
  ])
  rmSync(join(host.root, first.id, 'summary.json'))
  expect(host.store.list()).toEqual(listed)
  writeFileSync(host.file(first.id), 'x'.repeat(statSync(host.file(first.id)).size))
  expect(host.store.list()).toEqual(listed)
  appendFileSync(host.file(first.id), '\n\n')
  expect(host.store.list()).toContainEqual(expect.objectContaining({ runId: first.id, errorCode: 'JOURNAL_FAILED' }))
})

test('an id must name one run, and is never a path', async () => {
  const host = await journaled()
  const { id } = await host.live('')
  for (const given of ['', 'nope', `../${id}`, `${id}/.`])
    expect(() => host.store.read(given)).toThrow(code('RUN_NOT_FOUND'))
  host.store.remove(id)
  expect(readdirSync(host.root)).toEqual([])
})

test('damage is an error that names the line, a newer format is refused by name, and neither changes the file', async () => {
  const host = await journaled()
  const run = await host.live(`await agent('a')`)
  const lines = readFileSync(host.file(run.id), 'utf8').split('\n')
  for (const [damaged, message] of [
    [lines.with(2, '{"type":"sta'), /damaged at line 3: it is not JSON/],
    [lines.with(3, '{"type":"outcome"}'), /damaged at line 4: record\.key/],
    [lines.with(0, lines[0].replace('"format":1', '"format":7')), /has format 7.*reads format 1/],
  ]) {
    writeFileSync(host.file(run.id), damaged.join('\n'))
    expect(() => host.start(`await agent('a')`, { resume: { runId: run.id } })).toThrow(code('JOURNAL_FAILED', message))
    expect(readFileSync(host.file(run.id), 'utf8')).toBe(damaged.join('\n'))
  }
})

test('whatever bytes are changed, a journal is read or refused, and nothing else', async () => {
  const host = await journaled()
  const { id } = await host.live(`await pipeline(['a', 'b'], p => agent(p))`)
  const whole = readFileSync(host.file(id))
  let refused = 0
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }), changes => {
      writeFileSync(
        host.file(id),
        changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), new Uint8Array(whole)),
      )
      try {
        host.store.read(id)
      } catch (error) {
        refused++
        expect(error).toEqual(code('JOURNAL_FAILED', /line \d+|format/))
      }
    }),
    { seed: 1, numRuns: 500 },
  )
  expect(refused).toBeGreaterThan(100)
})

test('a folder that cannot be written refuses the run before it starts', async () => {
  const host = await journaled({ journal: join(scratch({ file: '' }), 'file', 'runs') })
  expect(() => host.start(`await agent('a')`)).toThrow(code('JOURNAL_FAILED', /RONDO_HOME/))
  expect(host.events).toEqual([])
})

test('a disk that fills up ends the run at the first outcome that it cannot hold, and what it holds is kept', async () => {
  const host = await journaled()
  const script = `for (let n = 0; n < 100; n++) log(await agent('p' + n))`
  // A limit on the size of files makes writes fail as a full disk does, part-way through a line.
  const command = [
    '-c',
    'ulimit -f 16 && exec "$@"',
    'sh',
    process.execPath,
    join(import.meta.dirname, 'runner.ts'),
    host.root,
    script,
  ]
  const life = JSON.parse(spawnSync('sh', command, { encoding: 'utf8' }).stdout)
  expect(life).toMatchObject({ errorCode: 'JOURNAL_FAILED', error: expect.stringContaining('Free some space') })
  expect(life.seen).toBeGreaterThan(0)
  expect(await host.resume(life, script)).toMatchObject({ stopReason: 'completed', agentsReused: life.seen })
})

test('only its owner can read a run, no key is in it, and a replay sees the key all the same', async () => {
  const key = 'n0t-a-real-"key"\\1234'
  vi.stubEnv('SOME_API_KEY', key)
  onTestFinished(() => vi.unstubAllEnvs())
  const host = await journaled()
  const script = `return [await agent('found ' + args), await agent('\\n' + args.slice(1)), await agent('x'.repeat(45) + args)]`
  const first = await host.live(script, { args: key })
  const folder = join(host.root, first.id)
  expect(statSync(folder).mode & 0o777).toBe(0o700)
  for (const name of readdirSync(folder)) {
    expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600)
    expect(readFileSync(join(folder, name), 'utf8').replaceAll('\\n', ' ')).not.toContain('n0t-a-real')
  }
  const mark = host.store.read(first.id).header.args
  expect(mark).toMatch(/^\[secret SOME_API_KEY \w{4}\]$/)
  expect(await host.resume(first, script, { args: key })).toMatchObject({
    id: first.id,
    value: first.value,
    started: [],
  })

  // Text that looks like a mark, or like its escape, stays that text.
  const args = [mark, `\\u005b${mark.slice(1)}`]
  expect(host.store.read((await host.live('', { args })).id, { secrets: true }).header.args).toEqual(args)
})
