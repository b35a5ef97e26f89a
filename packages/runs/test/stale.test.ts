import { readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import * as library from '@rondo/workflow-library'
import worktrees from '@rondo/workspace'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { applyRun, undoRun } from '../src/changes.ts'
import { FileList } from '../src/journal/file-list.ts'
import { commandOf } from '../src/next-steps.ts'
import { code, filesIn, fuzzRuns } from './harness.ts'
import { COMMIT, HISTORY, playHistory, project } from './outside.ts'

const FIX = `await agent('think first'); await agent('read b'); await agent('fix a word-new')
  const { exitCode } = await exec('grep -q new a', { label: 'tests' })`
const LAST = `await agent('think last'); return exitCode`
const stale = (...files) => ({ code: 'STALE_FILES', data: { stale: { files } } })

test('a fix that is stashed after its tests passed is never reported as passing, unless a person keeps it', async () => {
  const host = await project()
  const first = await host.run(`${FIX}\n${LAST}`)
  host.sh('git stash -q')
  const stored = filesIn(host.root)
  const refusal = await host.again(first).catch(error => error)
  expect(refusal).toEqual(code('STALE_FILES', /Changed: a\n.*: fix a word-new, tests\n[^]*--recheck[^]*--keep$/))
  await expect(host.again(first, { recheck: true, keep: true })).rejects.toEqual(code('INVALID_ARGUMENT'))
  expect(filesIn(host.root)).toEqual(stored)

  const mark = { files: ['a'], totalFiles: 1, calls: ['fix a word-new', 'tests'], totalCalls: 2 }
  expect(await host.again(first, { keep: true })).toMatchObject({ runId: first.runId, ran: [], stale: mark })
  const fork = await host.again(first, { script: `${FIX}\n\n${LAST}` })
  expect([fork.stale, (await host.runs.result(fork.runId)).stale]).toEqual([mark, mark])
  expect(host.runs.nextSteps(fork.runId).map(commandOf)).toEqual([`rondo resume ${fork.runId} --recheck`])

  const rechecked = await host.again(first, { recheck: true })
  expect([rechecked.ran, rechecked.stale, host.text('a')]).toEqual([mark.calls, undefined, 'word-new\n'])
})

test('a recheck makes a call again if new work has changed what it read', async () => {
  const host = await project()
  const first = await host.run(`await exec('cp a b'); return [await agent('read b'), await agent('read lib/c.js')]`)
  host.sh('echo word-x > a')
  expect(await host.again(first, { recheck: true })).toMatchObject({
    ran: ['cp a b', 'read b'],
    value: ['saw word-x', 'saw word-old'],
  })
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
    expect(await host.again(first)).toMatchObject({ status: 'completed', ran: ['sh echo half >> a; rm b', 'think last'] })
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
  expect([applied.ran, applied.stale, undone.ran, undone.stale, host.text('a')]).toEqual([[], undefined, [], undefined, 'word-old\n'])
})

test('an edit of the script, an agent type or a nested workflow makes a fork, and no question', async () => {
  const host = await project()
  await host.ctx.plugin(library)
  const define = (type, nested) =>
    host.sh(`mkdir -p .agents/agents .agents/workflows
      printf -- '---\\nname: critic\\n---\\n${type}' > .agents/agents/critic.md
      echo "await agent('think same'); return agent('think ${nested}')" > .agents/workflows/inner.js`)
  define('Be kind.', 'one')
  host.sh(`echo "await exec('true'); await agent('think typed', { agentType: 'critic' }); await workflow('inner')" > main.js`)
  const first = await host.runs.start({ kind: 'workflow', scriptPath: 'main.js' }, host.caller).result
  define('Be harsh.', 'one')
  const retyped = await host.again(first)
  expect([retyped.ran, retyped.notices]).toEqual([['think typed'], [expect.stringContaining('"critic" has been edited')]])
  define('Be harsh.', 'two')
  expect((await host.again(first, { retryFailed: true })).ran).toEqual(['inner', 'think two'])
  host.sh(`echo "await agent('think more')" >> main.js`)
  expect((await host.again(first, { scriptPath: 'main.js' })).ran).toEqual(['think more'])
  expect(readFileSync(host.file(first.runId), 'utf8').match(/"files":/g)).toHaveLength(1)
})

test('a journal lists only so many changes, and the latest files all the same once the run is at rest', () => {
  const list = new FileList([])
  function listed(version, idle) {
    const taken = { digest: `${version}`, files: Array.from({ length: 20_000 }, (_, n) => [`${n}`, `${version}`]) }
    const record = list.complete({ type: 'workspace', digest: taken.digest, idle }, taken)
    list.add(record)
    return [record.files?.length, list.files?.get('0')]
  }
  expect([1, 2, 3, 4, 5].map(version => listed(version)).slice(3)).toEqual([[20_000, '4'], [undefined, undefined]])
  expect(listed(6, true)).toEqual([20_000, '6'])
})

test('outside edits, reverts and switches leave no stale result and repeat nothing needlessly', async () => {
  const host = await project()
  await fc.assert(
    fc.asyncProperty(HISTORY, history => playHistory(host, history)),
    { ...fuzzRuns(2), endOnFailure: true },
  )
})
