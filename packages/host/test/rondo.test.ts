import { execSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { never, OUTSIDE_TEMP, processesIn, scratch, startModel, until } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { afterEach, expect, test, vi } from 'vitest'
import { createRondo, WorkflowError } from '../src/library/index.ts'

afterEach(() => vi.unstubAllEnvs())

const bash = command => callTool('bash', { command, description: 'Work' })
const stateOfProcess = () => ({
  env: { ...process.env },
  cwd: process.cwd(),
  listeners: Object.fromEntries(process.eventNames().map(name => [name, process.listeners(name)])),
})

test('two Rondos at once each keep to their own folder, key, home and preset, and leave the process as it was', async () => {
  const processHome = scratch()
  vi.stubEnv('HOME', processHome).stubEnv('TMPDIR', scratch()).stubEnv('ONLY_IN_PROCESS', 'leak')
  vi.stubEnv('DEEPSEEK_API_KEY', 'of the process').stubEnv('WHO', 'the process').stubEnv('RONDO_HOME', processHome)
  const both = Promise.withResolvers()
  let during
  const model = await startModel(async () => {
    if (model.requests.length === 2) both.resolve((during = stateOfProcess()))
    return both.promise.then(() => 'ok')
  })
  const open = (WHO, mode) => {
    const preset = `- name: cordis:include
  config:
    path: default
    patches:
      - { id: sandbox-policy, config: { mode: ${mode} } }
      - id: system-prompt
        config:
          persona: !!js "[process.env.WHO, process.cwd(), process.env.RONDO_HOME, process.platform].join(' ')"`
    const HOME = scratch({ '.rondo/AGENTS.md': `Notes of ${WHO}` })
    const env = { WHO, HOME, TMPDIR: scratch(), DEEPSEEK_API_KEY: `key-of-${WHO}` }
    return openRondo({ cwd: scratch({ 'p.yml': preset }), preset: 'p.yml', model, env, passEnv: ['WHO'] })
  }
  const rondos = [await open('one', 'workspace-write'), await open('two', 'danger-full-access')]
  const before = stateOfProcess()
  const writes = [process.stdout, process.stderr].map(stream => vi.spyOn(stream, 'write'))

  const script = `await agent('Hello')
    const long = await exec('seq 100000')
    return [long.stdout.length, (await exec('echo $WHO $PWD $DSH_HOME $ONLY_IN_PROCESS $DEEPSEEK_API_KEY')).stdout]`
  const results = await Promise.all(rondos.map(rondo => rondo.run(script)))
  await Promise.all(rondos.map(rondo => rondo.close()))

  expect(writes.map(spy => spy.mock.calls)).toEqual([[], []])
  for (const spy of writes) spy.mockRestore()
  expect([during, stateOfProcess()]).toEqual([before, before])
  expect(readdirSync(processHome)).toEqual([])
  for (const [index, { cwd, env, list }] of rondos.entries()) {
    const { system, sent } = model.requests.find(({ headers }) => headers.authorization === `Bearer key-of-${env.WHO}`)
    expect(system).toContain(`${env.WHO} ${cwd} ${env.RONDO_HOME} ${process.platform}`)
    expect(sent).toContain(`Notes of ${env.WHO}`)
    expect(results[index].value).toEqual([588_895, `${env.WHO} ${cwd} ${env.RONDO_HOME}\n`])
    expect(list().map(({ runId }) => runId)).toEqual([results[index].runId])
    expect(readdirSync(env.TMPDIR)).toEqual([])
  }
})

test("runs of one Rondo keep their events and notes apart, and a loop's checks and end leave another run's server alone", async () => {
  const looped = Promise.withResolvers()
  const [cwd, denied] = [scratch(), join(scratch({}, OUTSIDE_TEMP), 'denied')]
  const rondo = await openRondo({
    cwd,
    env: { RONDO_HOME: scratch({ 'config.yml': 'check: test -e done' }) },
    async model({ prompt, toolResults }) {
      if (prompt === 'wait') return looped.promise
      if (toolResults.length === 0) return bash(`touch done; touch ${denied}`)
      return { status: 'complete', summary: 'Made it.', evidence: ['It is there.'], nextSteps: [], blocker: '' }
    },
  })
  const server = await rondo.start({
    kind: 'workflow',
    script: `const served = exec('touch up; until test -e stop; do sleep 0.02; done; echo alive')
      await agent('wait')
      await exec('touch stop')
      return (await served).stdout`,
  })
  await until(() => existsSync(join(cwd, 'up')))
  const loop = await rondo.start({ kind: 'ralph', objective: 'Make the file.', check: ['true'], maxRounds: 2 })
  const ended = await loop.result
  expect(ended).toMatchObject({ status: 'completed', sandbox: [{ subject: denied }] })
  expect(JSON.stringify(rondo.read(loop.id).rounds)).toContain('test -e done')
  looped.resolve('ok')
  const served = await server.result
  expect([served.value, served.sandbox]).toEqual(['alive\n', undefined])
  for (const run of [server, loop]) {
    const events = await Array.fromAsync(run.events)
    expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set([run.id]))
    expect(events.filter(({ type }) => type === 'agent-start')).toHaveLength(1)
  }
})

test('eleven hosts at once raise no warning of Node, which would go to the terminal', async () => {
  const warn = vi.spyOn(process, 'emitWarning')
  const rondo = await openRondo({ signal: new AbortController().signal })
  const hosts = await Promise.all(Array.from({ length: 11 }, () => rondo.host({ dry: true })))
  await rondo.close()
  expect([hosts.filter(({ ctx }) => ctx.get('llm')), warn.mock.calls]).toEqual([[], []])
  warn.mockRestore()
})

test('runs of one Rondo share one limit on their provider', async () => {
  const [release, held] = [Promise.withResolvers(), []]
  const model = await startModel(({ prompt }) => {
    if (model.requests.length === 1) return { status: 429, headers: { 'retry-after': '0.01' } }
    held.push(prompt)
    return release.promise
  })
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  const start = name => rondo.start({ kind: 'workflow', script: `return agent('${name}')` })
  const first = await start('first')
  await until(() => held.length === 1)
  const second = await start('second')
  await until(() => second.progress()?.running.some(({ waiting }) => waiting) || held.length > 1)
  expect(held).toEqual(['first'])
  release.resolve('ok')
  expect([(await first.result).value, (await second.result).value]).toEqual(['ok', 'ok'])
})

test('closing cancels runs, even one that is still starting, leaves no process or temp folder, and loses no work', async () => {
  const [cwd, TMPDIR] = [scratch(), scratch()]
  const rondo = await openRondo({ cwd, env: { TMPDIR }, model: ({ prompt }) => prompt })
  const script = `const word = await agent('kept'); await exec('test -e up || { touch up; sleep 600; }'); return word`
  const run = await rondo.start({ kind: 'workflow', script })
  await until(() => existsSync(join(cwd, 'up')))
  const starting = rondo.start({ kind: 'workflow', script })
  await rondo[Symbol.asyncDispose]()
  expect([processesIn(cwd), readdirSync(TMPDIR)]).toEqual([[], []])
  expect(rondo.list().map(({ status }) => status)).toEqual(['cancelled', 'cancelled'])
  expect((await (await starting).result).status).toBe('cancelled')
  await expect(rondo.start({ kind: 'workflow', script })).rejects.toThrow('has been closed')

  const next = await openRondo({ env: rondo.env })
  expect(next.nextSteps(run.id)).not.toEqual([])
  expect(await (await next.resume(run.id.slice(0, 8))).result).toMatchObject({ value: 'kept', agentsReused: 1 })
})

test('another Rondo follows and stops a run by its id, and a signal cancels one', async () => {
  const abort = new AbortController()
  const holder = await openRondo({ model: never, preset: 'worker-thread', signal: abort.signal })
  const start = () => holder.start({ kind: 'workflow', script: `log('begun'); await agent('a')` })
  const [stopped, aborted] = await Promise.all([start(), start()])
  const other = await openRondo({ model: null, env: holder.env })
  const types = []
  for await (const { type } of other.events(stopped.id)) {
    types.push(type)
    if (type === 'agent-start') expect(await other.send(stopped.id, { type: 'stop' })).toBe(true)
  }
  expect([types[0], types.at(-1), (await stopped.result).status]).toEqual(['start', 'end', 'cancelled'])
  expect(other.read(aborted.id).summary.status).toBe('running')
  abort.abort()
  expect((await aborted.result).status).toBe('cancelled')
})

test('a run can be resumed straight after cancel(), while it is still putting its work away', async () => {
  const cwd = scratch({ 'a.txt': 'a' })
  execSync('git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm A', { cwd })
  let answer = never
  const model = ({ toolResults }) => (toolResults.length === 0 ? bash('seq 300 | xargs touch') : answer())
  const rondo = await openRondo({ cwd, model, preset: 'worker-thread' })
  const run = await rondo.start({ kind: 'workflow', script: `return agent('a', { isolation: 'worktree' })` })
  await until(() => rondo.requests.length === 2)
  answer = () => 'ok'
  void run.cancel()
  const resumed = await rondo.resume(run.id)
  expect([(await run.result).status, (await resumed.result).status]).toEqual(['cancelled', 'completed'])
})

test('a budget is taken as the flag takes it, from the request over the options, and a resume can lift it', async () => {
  const rondo = await openRondo({ budget: '5M', preset: 'worker-thread' })
  const script = `export const meta = { name: 'two', description: 'Two calls' }\nawait agent('a'); return agent('b')`
  const run = await rondo.start({ kind: 'workflow', script, budget: '0.5k' })
  expect([run.meta.name, run.model, (await run.result).errorCode]).toEqual([
    'two',
    'a scripted model',
    'BUDGET_EXHAUSTED',
  ])
  expect(await (await rondo.resume(run.id, { budget: 'none' })).result).toMatchObject({ status: 'completed' })
  expect([rondo.read(run.id).summary.budget, run.read().summary.status]).toEqual([null, 'completed'])
  expect(() => rondo.read(run)).toThrow('`run.id`')
})

test.for([
  [{ bugdet: 5 }, 'has no option "bugdet". The nearest is "budget"'],
  [{ allow_read: [] }, 'The nearest is "allowRead"'],
  [{ budget: 'lots' }, 'budget: It must be a number of tokens'],
  [{ budget: NaN }, 'budget: It must be a number of tokens'],
  [{ concurrency: 0 }, 'concurrency: It must be a whole number'],
  [{ setup: true }, 'setup: It must be text'],
  [{ env: ['NAME'] }, 'passEnv'],
  [{ env: { PORT: 80 } }, 'env.PORT must be a string'],
  [{ cwd: '/nowhere/at/all' }, 'cwd must be a folder'],
  [{ onNotice: 'loud' }, 'onNotice: It must be a function'],
  [{ signal: new AbortController() }, 'must be an AbortSignal'],
  [{ model: () => '', agent: 'claude' }, 'agent does not go with a function'],
  ['deepseek', 'takes an object'],
])('a bad option is refused: %j', async ([options, message]) => {
  const error = await createRondo(options).catch(error => error)
  expect(error).toBeInstanceOf(WorkflowError)
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(message) })
})

test.for([
  [{ script: 'return 1' }, 'whose kind is workflow, ralph, goal'],
  [{ kind: 'wrokflow', script: 'return 1' }, 'no plugin for runs of the kind "wrokflow"'],
  [{ kind: 'workflow', path: 'a.js' }, 'The nearest is "scriptPath"'],
  [{ kind: 'workflow', script: () => 1 }, 'script: It must be a string'],
  [{ kind: 'workflow', script: '' }, 'script: It must not be empty'],
  [{ kind: 'workflow', script: 'return 1', detach: true }, 'cannot call a function'],
  [{ kind: 'workflow', scriptPath: 'missing.js' }, 'there is no such file'],
  [{ kind: 'workflow', name: 'review', script: 'return 1' }, 'only one of'],
  [{ kind: 'workflow', script: 'return )' }, 'line 1'],
  [{ kind: 'ralph', objective: 'x', checks: ['true'] }, 'The nearest is "check"'],
  [{ kind: 'goal', objective: 'x', maxRounds: -1 }, 'maxRounds: It must be a whole number'],
  [{ kind: 'goal' }, 'objective'],
])('a bad request is refused with no run and no call: %j', async ([request, message]) => {
  const rondo = await openRondo()
  const error = await rondo.start(request).catch(error => error)
  expect(error).toBeInstanceOf(WorkflowError)
  expect([error.message, rondo.list(), rondo.requests]).toEqual([expect.stringContaining(message), [], []])
})
