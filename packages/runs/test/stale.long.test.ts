import { exec } from 'node:child_process'
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { callTool, CLI, NODE, runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { testEnv } from '../../testkit/src/env.ts'
import { openRondo } from '@rondo/testkit/library'
import * as library from '@rondo/workflow-library'
import worktrees, { Workspace } from '@rondo/workspace'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { LOOPS } from '../../loops/test/models.ts'
import { repository, sh } from '../../workspace/test/repository.ts'
import { applyRun } from '../src/changes.ts'
import { undoRun } from '../src/undo.ts'
import { code, fuzzRuns } from './harness.ts'
import { COMMIT, FIX, HISTORY, LAST, playHistory, project } from './outside.ts'
import { openSample } from './released.ts'

const stale = (...files) => ({ code: 'STALE_FILES', data: { stale: { files } } })

test('a recheck makes a call again if new work has changed what it read', async () => {
  const host = await project()
  const first = await host.run(`await exec('cp a b'); return [await agent('read b'), await agent('read lib/c.js')]`)
  host.sh('echo word-x > a')
  expect(await host.again(first, { recheck: true })).toMatchObject({
    ran: ['cp a b', 'read b'],
    value: ['saw word-x', 'saw word-old'],
  })
})

test('an inherited outcome that a fork has not used is asked about only once a later fork may use it', async () => {
  const host = await project()
  const first = await host.run(`return agent('read a')`)
  await host.again(first, { script: `return agent('read b')` })
  host.sh('echo word-x > a')
  expect(await host.again(first)).not.toHaveProperty('stale')
  await expect(host.again(first, { script: `return agent('read a')` })).rejects.toMatchObject(stale('a'))
})

test('a file that was read through a link, or was missing, counts as seen', async () => {
  const host = await project()
  host.sh('ln -s lib/c.js link')
  const first = await host.run(`await agent('read link'); await agent('read ${host.cwd}/new')`)
  host.sh('echo 1 | tee lib/c.js new a')
  await expect(host.again(first)).rejects.toMatchObject(stale('lib/c.js', 'new'))
})

test('a command whose failure ended the run runs again in any form of resume, and the agents before it do not', async () => {
  const host = await project()
  const script = `await agent('read b'); if ((await exec('grep -q new a')).exitCode) throw new Error('red')`
  for (const form of [{}, { retryFailed: true }, { script: `${script};` }, { recheck: true }, { keep: true }]) {
    host.sh('git checkout -q .')
    const first = await host.run(script)
    expect(host.runs.nextSteps(first.runId)[0]).toMatchObject({ retryFailed: true })
    host.sh('echo word-new > a')
    const mended = await host.again(first, form)
    expect([mended.status, mended.ran, mended.stale]).toEqual(['completed', ['grep -q new a'], undefined])
  }
})

describe('a file that an agent has written, and that a person changes after the tests have failed on it,', () => {
  const script = `await agent('fix a word-half'); if ((await exec('! grep -q half a')).exitCode) throw new Error('red')`

  test.each([{}, { retryFailed: true }, { script: `${script};` }, { keep: true }])(
    'is tested again by a resume with %j if it was mended, with no question and no agent',
    async form => {
      const host = await project()
      const first = await host.run(script)
      host.sh('echo word-whole > a')
      expect(await host.again(first, form)).toMatchObject({
        status: 'completed',
        ran: ['! grep -q half a'],
        stale: { files: ['a'], calls: ['fix a word-half'] },
      })
      expect(host.text('a')).toBe('word-whole\n')
    },
  )

  test.each(['git stash -q', 'git checkout -q a', 'rm a'])(
    "is asked about if %s has taken the agent's work away, in a fork too",
    async command => {
      const host = await project()
      const fork = await host.again(await host.run(script))
      host.sh(command)
      await expect(host.again(fork)).rejects.toMatchObject(stale('a'))
    },
  )
})

describe('an interrupted agent whose file has been changed', () => {
  async function interrupt(options) {
    const host = await project()
    await host.ctx.plugin(worktrees)
    host.hanging.add('read a')
    const first = await host.run(`return agent('read a', ${options})`, 'cancel')
    host.hanging.clear()
    return { host, first }
  }
  const ISOLATED = `{ isolation: 'worktree' }`

  test.each([{}, { recheck: true }, { keep: true }])('goes on in the checkout with %j, and is told', async form => {
    const { host, first } = await interrupt('{}')
    host.sh('echo word-x > a')
    expect((await host.again(first, form)).status).toBe('completed')
    expect([host.asked, host.told.at(-1)]).toEqual([['read a'], expect.stringContaining('that you rely on: a')])
  })

  test('goes on in its old worktree only if a person keeps it, and is then told and marked', async () => {
    const { host, first } = await interrupt(ISOLATED)
    host.sh('echo word-x > a')
    await expect(host.again(first)).rejects.toMatchObject(stale('a'))
    const kept = { value: 'saw word-old', stale: { files: ['a'], calls: ['read a'] } }
    expect(await host.again(first, { keep: true })).toMatchObject(kept)
    expect(host.told.at(-1)).toMatch(/does not have those changes.*: a\b/)
    expect(await host.again(first)).toMatchObject(kept)
    const rechecked = await host.again(first, { recheck: true })
    expect([rechecked.value, rechecked.stale]).toEqual(['saw word-x', undefined])
  })

  test('begins again in a new worktree after a recheck', async () => {
    const { host, first } = await interrupt(ISOLATED)
    host.sh('echo word-x > a')
    const rechecked = await host.again(first, { recheck: true })
    expect([rechecked.value, rechecked.stale]).toEqual(['saw word-x', undefined])
  })

  test('goes on in its worktree unasked if it is another file', async () => {
    const { host, first } = await interrupt(ISOLATED)
    host.sh('echo word-x > b')
    const { value, stale } = await host.again(first)
    expect([value, stale, host.asked]).toEqual(['saw word-old', undefined, ['read a']])
  })
})

describe('a change that a person makes while the run is at work', () => {
  async function meddle(command, rest = 'return exitCode', cut) {
    const host = await project()
    host.meddling.set('think last', command)
    host.hanging.add('think gate')
    return { host, first: await host.run(`${FIX}\nawait agent('think last'); ${rest}`, cut) }
  }

  test('marks the result if a command had seen the file, and a recheck clears that', async () => {
    const { host, first } = await meddle('git stash -q')
    expect(first).toMatchObject({ value: 0, stale: { files: ['a'], calls: ['tests'] } })
    expect(host.runs.nextSteps(first.runId)).toMatchObject([{ recheck: true }])
    const rechecked = await host.again(first, { recheck: true })
    expect([rechecked.ran, rechecked.stale]).toEqual([['fix a word-new', 'tests'], undefined])
  })

  test('is asked about at a resume, though later calls have written other files', async () => {
    const { host, first } = await meddle(
      'git stash -q',
      `await agent('fix b word-b'); await agent('think gate')`,
      'crash',
    )
    await expect(host.again(first)).rejects.toMatchObject(stale('a'))
  })

  test('is not taken for the work of a command that begins later', async () => {
    const { first } = await meddle('git stash -q; sleep 2', `await exec('true')`)
    expect(first.stale).toMatchObject({ files: ['a'], calls: ['tests'] })
  })

  test.each(['true', 'touch notes.md .a.swp', 'git stash -q; git stash pop -q', COMMIT])(
    'such as %s makes no mark',
    async command => {
      expect((await meddle(command)).first).not.toHaveProperty('stale')
    },
  )
})

test("a run's own output, redirected into its folder, is no changed file", async () => {
  let reply = { status: 402 }
  const model = await startModel(() => reply)
  const [cwd, env] = [scratch({ 'job.js': `await exec('true'); return agent('x')` }), testEnv(model)]
  const shell = line => promisify(exec)(`${NODE} ${CLI} ${line}`, { cwd, env })
  await expect(shell('run job.js > run.txt 2>&1')).rejects.toMatchObject({ code: 3 })
  reply = 'ok'
  await shell('resume $(ls ~/.rondo/runs) --json > result.json 2> progress.txt')
  const { value, stale } = JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8'))
  expect([value, stale]).toEqual(['ok', undefined])
})

test('in a repository with too many files to fingerprint, what has been written since the run is asked about', async () => {
  const host = await project()
  vi.spyOn(Workspace.prototype, 'fingerprint').mockRejectedValue(new Error('too many files'))
  onTestFinished(() => vi.restoreAllMocks())
  const first = await host.run(`${FIX}\n${LAST}`)
  expect(await host.again(first)).toMatchObject({ status: 'completed', ran: [], notices: [] })
  host.sh('sleep 0.1; git stash -q')
  await expect(host.again(first)).rejects.toMatchObject(stale('a'))
  expect(await host.again(first, { keep: true })).toMatchObject({ stale: { calls: ['fix a word-new', 'tests'] } })
})

describe('after a crash', () => {
  async function crash(work, cut = 'crash') {
    const host = await project()
    host.sh(`git checkout -qb other; echo word-other > b; ${COMMIT}; git checkout -q -`)
    host.hanging.add(work)
    const first = await host.run(`${FIX}\nawait agent('${work}'); ${LAST}`, cut)
    host.hanging.clear()
    return { host, first }
  }

  test("an agent's unfinished edits are no outside change", async () => {
    const { host, first } = await crash('sh echo half >> a; rm b')
    expect(host.runs.read(first.runId).summary.status).toBe('crashed')
    expect(await host.again(first)).toMatchObject({
      status: 'completed',
      ran: ['sh echo half >> a; rm b', 'think last'],
    })
  })

  test.each([
    ['git stash -q', 'a'],
    ['git checkout -q other', 'b'],
  ])('%s is caught, though a command was at work', async (command, file) => {
    const { host, first } = await crash('sh echo half > new')
    host.sh(command)
    await expect(host.again(first)).rejects.toEqual(code('STALE_FILES', `Changed: ${file}`))
  })

  test('an edit that is made well after it is caught, though a command was at work', async () => {
    const { host, first } = await crash('sh true')
    const then = new Date(Date.now() - 5000)
    for (const name of ['alive', 'journal.jsonl']) utimesSync(join(host.root, first.runId, name), then, then)
    host.sh('echo word-x > b')
    await expect(host.again(first)).rejects.toMatchObject(stale('b'))
  })

  test.each([
    ['crash', 'fix lib/c.js word-half'],
    ['cancel', 'sh echo half > lib/c.js'],
  ])("or a %s, only the agent's own edits are excused, and it is told of the rest", async (cut, work) => {
    const { host, first } = await crash(work, cut)
    host.sh('echo word-x > b')
    await expect(host.again(first)).rejects.toMatchObject(stale('b'))
    await host.again(first, { keep: true })
    expect(host.told.join()).toMatch(/Read again those that you rely on: b\b/)
  })
})

test("applying the run's own branch, and undoing that, are no outside changes, but an edit on top is", async () => {
  const host = await project()
  await host.ctx.plugin(worktrees)
  const first = await host.run(`await exec('cat a'); await agent('fix a word-new', { isolation: 'worktree' })`)
  await applyRun(host.runs, first.runId)
  host.sh('cp a .git/applied; echo more >> a')
  await expect(host.again(first)).rejects.toMatchObject(stale('a'))
  host.sh('cp .git/applied a')
  const applied = await host.again(first)
  await undoRun(host.runs, first.runId)
  const undone = await host.again(first)
  expect([applied.ran, applied.stale, undone.ran, undone.stale, host.text('a')]).toEqual([
    [],
    undefined,
    [],
    undefined,
    'word-old\n',
  ])
})

test('an edit of the script, an agent type or a nested workflow makes a fork, and no question', async () => {
  const host = await project()
  await host.ctx.plugin(library)
  const define = (type, nested) =>
    host.sh(`mkdir -p .agents/agents .agents/workflows
      printf -- '---\\nname: critic\\n---\\n${type}' > .agents/agents/critic.md
      echo "await agent('think same'); return agent('think ${nested}')" > .agents/workflows/inner.js`)
  define('Be kind.', 'one')
  host.sh(
    `echo "await exec('true'); await agent('think typed', { agentType: 'critic' }); await workflow('inner')" > main.js`,
  )
  const first = await host.runs.start({ kind: 'workflow', scriptPath: 'main.js' }, host.caller).result
  define('Be harsh.', 'one')
  const retyped = await host.again(first)
  expect([retyped.ran, retyped.notices]).toEqual([
    ['think typed'],
    [expect.stringContaining('"critic" has been edited')],
  ])
  define('Be harsh.', 'two')
  expect((await host.again(first, { retryFailed: true })).ran).toEqual(['inner', 'think two'])
  host.sh(`echo "await agent('think more')" >> main.js`)
  expect((await host.again(first, { scriptPath: 'main.js' })).ran).toEqual(['think more'])
  expect(readFileSync(host.file(first.runId), 'utf8').match(/"files":/g)).toHaveLength(1)
})

test('after a real SIGKILL, a plain resume is one command, and one after git stash exits with 2', async () => {
  const model = await startModel(() => 'ok')
  const options = {
    cwd: repository(),
    env: { HOME: scratch(), DEEPSEEK_API_KEY: 'scripted-secret', DEEPSEEK_BASE_URL: model.url },
  }
  const script = join(scratch(), 'job.js')
  writeFileSync(script, `await exec('echo fixed > a.txt'); await exec('test -f half || { touch half; sleep 600; }')`)
  async function killed() {
    sh(options.cwd, 'git checkout -q .; rm -f half')
    const run = startRondo(['run', script], options)
    await until(() => sh(options.cwd, 'ls').includes('half'))
    run.child.kill('SIGKILL')
    await run.exit
    return /[\da-f-]{36}/.exec((await runRondo(['runs', '--json'], options)).stdout)[0]
  }
  expect(await runRondo(['resume', await killed()], options)).toMatchObject({ code: 0 })
  const id = await killed()
  sh(options.cwd, 'git stash -q')
  expect(await runRondo(['resume', id], options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Changed: a.txt'),
  })
  expect(JSON.parse((await runRondo(['resume', id, '--keep', '--json'], options)).stdout).stale.files).toContain(
    'a.txt',
  )
  expect((await runRondo(['show', id], options)).stdout).toContain('This result may be stale')
})

describe.each(['ralph', 'goal'])('a completed loop of the kind %s', kind => {
  async function complete(check) {
    const cwd = scratch()
    const model = await startModel(
      request => (writeFileSync(join(cwd, 'done'), ''), LOOPS[kind].reply(request, 'complete')),
      () => callTool('structured_output', { met: existsSync(join(cwd, 'done')), reason: 'I looked for it.' }),
    )
    const rondo = await openRondo({ model, cwd, preset: 'worker-thread' })
    const { runId } = await (await rondo.start({ kind, objective: 'x', check })).result
    return { rondo, model, cwd, again: async changes => (await rondo.resume(runId, changes)).result }
  }

  test.each([[['test -f done']], [[]]])('with the checks %j is not complete once its work is gone', async check => {
    const { again, cwd } = await complete(check)
    rmSync(join(cwd, 'done'))
    await expect(again()).rejects.toMatchObject(stale('done'))
    expect(await again({ keep: true })).toMatchObject({ status: 'completed', stale: { calls: ['round 1'] } })
    const rechecked = await again({ recheck: true })
    expect([rechecked.status, rechecked.stale, readFileSync(join(cwd, 'done'), 'utf8')]).toEqual([
      'completed',
      undefined,
      '',
    ])
    expect((await again()).status).toBe('completed')
  })

  test.runIf(kind === 'ralph')('is verified again without a model if its checks still pass', async () => {
    const { again, cwd, model } = await complete(['test -f done'])
    writeFileSync(join(cwd, 'notes'), '')
    expect([(await again({ recheck: true })).status, model.requests.length]).toEqual(['completed', 1])
  })
})

describe('a run of the release', () => {
  test.each(['workflow-finished', 'workflow-crashed', 'ralph-finished'])(
    '%s is refused after an edit, and can be kept',
    async name => {
      const { rondo, cwd, id } = await openSample(`08611f0 ${name}`)
      writeFileSync(join(cwd, 'new'), '')
      const journal = readFileSync(rondo.runs.locate(id).journal, 'utf8')
      await expect(rondo.resume(id)).rejects.toEqual(code('STALE_FILES', /does not say which/))
      expect(readFileSync(rondo.runs.locate(id).journal, 'utf8')).toBe(journal)
      expect(await (await rondo.resume(id, { keep: true })).result).toMatchObject({
        status: 'completed',
        stale: { files: [] },
      })
      expect(await (await rondo.resume(id, { recheck: true })).result).not.toHaveProperty('stale')
    },
  )

  test('that is a stopped loop goes on from its next round, though a word of its prompt is not as it is today', async () => {
    const { rondo, id } = await openSample('08611f0 ralph-capped')
    const { journal } = rondo.runs.locate(id)
    writeFileSync(journal, readFileSync(journal, 'utf8').replaceAll('only lasting memory', 'only durable memory'))
    expect(rondo.read(id).header.script).toContain('only durable memory')
    expect(await (await rondo.resume(id)).result).toMatchObject({ runId: id, status: 'completed' })
    expect(rondo.requests[0].prompt).toMatch(/only lasting memory[^]*round 3 of/)
  })
})

test(
  'whatever is edited, reverted, stashed or switched between resumes and forks, no result is stale and no call is repeated for nothing',
  { timeout: 900_000 },
  async () => {
    const [host, seen] = [await project(), {}]
    await fc.assert(
      fc.asyncProperty(HISTORY, history => playHistory(host, history, seen)),
      { ...fuzzRuns(100), endOnFailure: true },
    )
    expect(Object.keys(seen).sort()).toEqual(['marked', 'ran', 'refused', 'silent'])
  },
)
