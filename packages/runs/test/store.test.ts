import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, scratch, textResult, until } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { secretsOf } from '../src/journal/secrets.ts'
import { code, filesIn, fuzzRuns, hold, journaled } from './harness.ts'

test('a run is running, then crashed when its process is killed, and can be resumed at once', async () => {
  const host = await journaled()
  const holder = hold(host.root)
  await holder.ready
  const id = await holder.go()
  expect(host.store.list()).toMatchObject([{ runId: id, status: 'running' }])
  expect(() => host.start('', { resume: { runId: id } })).toThrow(code('RUN_LOCKED', String(holder.child.pid)))
  expect(() => host.start('edited', { resume: { runId: id } })).toThrow(code('RUN_LOCKED'))
  expect(() => host.store.holdForRemoval(id).remove()).toThrow(code('RUN_LOCKED'))

  holder.child.kill('SIGKILL')
  await once(holder.child, 'exit')
  expect([host.store.list()[0].status, host.store.read(id).summary.status]).toEqual(['crashed', 'crashed'])
  expect(await host.resume({ id: id.slice(0, 6) }, '')).toMatchObject({ id, stopReason: 'completed' })
})

/** A host whose children never answer `hang`. */
const hanging = () => journaled({ reply: child => (child.prompt === 'hang' ? never() : textResult('ok')) })

test('a stop is recorded and announced, ends the run, and is not taken by the next attempt', async () => {
  const host = await hanging()
  const script = `return agent('hang')`
  const run = host.start(script)
  await until(() => host.children.live === 1)
  expect(await host.store.stop(run.id)).toBe(true)
  expect((await run.result).stopReason).toBe('cancelled')
  const stop = { type: 'command', command: { type: 'stop' } }
  expect(host.records(run.id).filter(({ type }) => type === 'command')).toMatchObject([stop])
  expect((await host.store.events(run.id)).events).toContainEqual(expect.objectContaining(stop))
  expect(host.store.read(run.id).calls).toMatchObject([{ prompt: 'hang', state: 'interrupted' }])
  expect([await host.store.stop(run.id), host.store.send(run.id, { type: 'stop' })]).toEqual([false, false])
  await run.dispose()

  // This holder lets go without looking in its inbox.
  const release = host.store.hold(run.id)
  expect(host.store.send(run.id, { type: 'stop' })).toBe(true)
  release()
  const next = host.start(`await host.wait(); return 'ok'`, {
    resume: { runId: run.id, replay: false },
    hooks: { wait: () => until(() => host.records(run.id).some(({ command }) => command?.seq === 9)) },
  })
  host.store.send(run.id, { type: 'stop-agent', seq: 9 })
  expect((await next.result).value).toBe('ok')
})

test('commands are taken once and in order, bad ones are refused, and rubbish in the inbox is ignored', async () => {
  const host = await hanging()
  const run = host.start(`return agent('hang')`)
  for (const bad of [{ type: 'explode' }, { type: 'stop-agent' }, null])
    expect(() => host.store.send(run.id, bad)).toThrow(code('INVALID_ARGUMENT', /Nothing was sent/))
  const inbox = join(host.root, run.id, 'inbox.1')
  mkdirSync(join(inbox, 'folder.json'), { recursive: true })
  for (const [name, text] of Object.entries({
    'a.json': '{',
    'b.json': '{"type":"explode"}',
    draft: '{"type":"stop"}',
  }))
    writeFileSync(join(inbox, name), text)
  for (const seq of [9, 8, 7]) host.store.send(run.id, { type: 'stop-agent', seq })
  const taken = () => host.records(run.id).flatMap(({ command }) => (command ? (command.seq ?? command.type) : []))
  await until(() => taken().length >= 3)
  await host.store.stop(run.id)
  expect(taken()).toEqual([9, 8, 7, 'stop'])
})

test('stopping a parent stops the fork that holds its lock', async () => {
  const host = await hanging()
  const parent = await host.attempt(`await agent('a')`)
  const fork = host.start(`await agent('a'); await agent('hang')`, { resume: { runId: parent.id } })
  expect(host.store.list()).toMatchObject([{ status: 'running' }, { status: 'completed', fork: fork.id }])
  expect(await host.store.stop(parent.id)).toBe(true)
  expect((await fork.result).stopReason).toBe('cancelled')
})

test('another process sees what each child is doing, and can stop one while the run goes on', async () => {
  const host = await journaled({
    config: { maxConcurrentAgents: 2 },
    model: ({ prompt }) =>
      prompt === 'busy'
        ? callTool('bash', { command: 'sleep 600', description: 'Wait' })
        : prompt === 'wedged'
          ? never()
          : 'ok',
  })
  const run = host.start(`phase('Work'); return pipeline(['quick', 'busy', 'wedged', 'last'], p => agent(p))`)
  const progress = await until(() => {
    const now = host.store.progress(run.id)
    return now?.running.length === 2 && now.running[0].tool && now
  })
  expect(progress).toMatchObject({
    phase: 'Work',
    done: 1,
    queued: 1,
    running: [{ label: 'busy', tool: 'bash' }, { label: 'wedged' }],
  })
  expect(progress.running[1]).not.toHaveProperty('tool')
  expect(host.ctx.workflowEngine.progress(run.id)).toMatchObject({ done: 1, queued: 1 })

  for (const { seq } of progress.running) host.store.send(run.id, { type: 'stop-agent', seq })
  expect(await run.result).toMatchObject({
    value: ['ok', null, null, 'ok'],
    failures: [{ code: 'STOPPED' }, { code: 'STOPPED' }],
  })
  await run.dispose()
  expect([host.store.progress(run.id), host.ctx.workflowEngine.progress(run.id)]).toEqual([undefined, undefined])
})

test('events are kept for the latest attempt and read in parts, and only the log is cut off', async () => {
  const host = await journaled()
  const script = `phase('P'); log('one'); await agent('a')`
  const run = await host.attempt(script)
  const { events, cursor } = await host.store.events(run.id)
  expect(events.map(({ type }) => type)).toEqual(['start', 'phase', 'log', 'agent-start', 'agent-end'])
  expect(events[2]).toEqual({ type: 'log', text: 'one', runId: run.id, at: expect.any(Number) })
  expect((await host.store.events(run.id, cursor)).events).toEqual([])
  await host.resume(run, script)
  expect((await host.store.events(run.id, cursor)).events).toHaveLength(3)

  const flood = await host.attempt(`for (let i = 0; i < 17; i++) log('x'.repeat(2 ** 20)); await agent('a')`)
  const kept = (await host.store.events(flood.id)).events.map(({ type }) => type)
  expect(kept).toEqual(['start', ...Array(15).fill('log'), 'notice', 'agent-start', 'agent-end'])
})

test('a list does not read journals, and mends a summary that is lost or behind', async () => {
  const host = await journaled()
  const [first, second] = [await host.attempt(`await agent('a')`), await host.attempt('throw 1')]
  const listed = host.store.list()
  expect(listed).toMatchObject([
    { runId: second.id, status: 'error' },
    { runId: first.id, status: 'completed', agents: { done: 1 } },
  ])
  rmSync(join(host.root, first.id, 'summary.json'))
  expect(host.store.list()).toEqual(listed)
  writeFileSync(host.file(first.id), 'x'.repeat(statSync(host.file(first.id)).size))
  utimesSync(host.file(first.id), 0, 0)
  expect(host.store.list()).toEqual(listed)
  utimesSync(host.file(first.id), 0, Date.now() / 1000 + 1)
  expect(host.store.list()).toContainEqual(expect.objectContaining({ runId: first.id, errorCode: 'JOURNAL_FAILED' }))
})

test('an id must name one run, and is never a path', async () => {
  const host = await journaled()
  const { id } = await host.attempt('')
  for (const given of ['', 'nope', `../${id}`, `${id}/.`])
    expect(() => host.store.read(given)).toThrow(code('RUN_NOT_FOUND'))
  host.store.holdForRemoval(id).remove()
  expect(readdirSync(host.root)).toEqual([])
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
  const attempt = JSON.parse(spawnSync('sh', command, { encoding: 'utf8' }).stdout)
  expect(attempt).toMatchObject({ errorCode: 'JOURNAL_FAILED', error: expect.stringContaining('Free some space') })
  expect(attempt.seen).toBeGreaterThan(0)
  expect(await host.resume(attempt, script)).toMatchObject({ stopReason: 'completed', agentsReused: attempt.seen })
})

test('only its owner can read a run, no key is in it, and a replay sees the key all the same', async () => {
  const key = 'n0t-a-real-"key"\\1234'
  vi.stubEnv('SOME_API_KEY', key)
  onTestFinished(() => vi.unstubAllEnvs())
  const host = await journaled()
  const script = `return [await agent('found ' + args), await agent('\\n' + args.slice(1)), await agent('x'.repeat(45) + args),
    await agent(args + 'x'.repeat(2e5)), log(args) ?? null]`
  const first = await host.attempt(script, { args: key })
  const folder = join(host.root, first.id)
  expect(statSync(folder).mode & 0o777).toBe(0o700)
  const files = filesIn(folder)
  expect(Object.keys(files)).toEqual(expect.arrayContaining(['events.jsonl', expect.stringMatching(/^values/)]))
  for (const [name, text] of Object.entries(files)) {
    expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600)
    expect(text.replaceAll('\\n', ' ').includes('n0t-a-real'), name).toBe(false)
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
  expect(host.store.read((await host.attempt('', { args })).id, { secrets: true }).header.args).toEqual(args)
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
    fuzzRuns(300),
  )
})
