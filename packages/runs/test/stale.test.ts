import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { FileList } from '../src/journal/file-list.ts'
import { commandOf } from '../src/next-steps.ts'
import { code, filesIn, fuzzRuns } from './harness.ts'
import { FIX, HISTORY, LAST, playHistory, project } from './outside.ts'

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
  expect(host.runs.nextSteps(fork.runId).map(commandOf)).toEqual([
    `rondo resume ${fork.runId} --recheck`,
    `rondo diff ${fork.runId}`,
    `rondo undo ${fork.runId}`,
  ])

  const rechecked = await host.again(first, { recheck: true })
  expect([rechecked.ran, rechecked.stale, host.text('a')]).toEqual([mark.calls, undefined, 'word-new\n'])
})

test('a journal lists only so many changes, and the latest files all the same once the run is at rest', () => {
  const list = new FileList([])
  function listed(version, idle) {
    const taken = { digest: `${version}`, files: Array.from({ length: 20_000 }, (_, n) => [`${n}`, `${version}`]) }
    const record = list.complete({ type: 'workspace', digest: taken.digest, idle }, taken)
    list.add(record)
    return [record.files?.length, list.files?.get('0')]
  }
  expect([1, 2, 3, 4, 5].map(version => listed(version)).slice(3)).toEqual([
    [20_000, '4'],
    [undefined, undefined],
  ])
  expect(listed(6, true)).toEqual([20_000, '6'])
})

test('outside edits, reverts and switches leave no stale result and repeat nothing needlessly', async () => {
  const host = await project()
  await fc.assert(
    fc.asyncProperty(HISTORY, history => playHistory(host, history)),
    { ...fuzzRuns(2), endOnFailure: true },
  )
})
