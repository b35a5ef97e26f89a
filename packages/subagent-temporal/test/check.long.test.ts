import { readFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { dirname, join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { expect } from 'vitest'
import { bash, cluster, ending, test, useCluster, user } from './cluster.ts'

useCluster(1)

test('a check runs on the worker and goes back to its agent, and the merged check runs here', async () => {
  const script = `const check = 'cat ?.txt; grep -q good ?.txt'
    const answers = await pipeline(['a', 'b', 'c'], name => agent(name, { label: name, isolation: 'worktree', check }))
    return [answers, (await checkMerged('ls ?.txt; false')).output]`
  const { run, start } = user(script, ({ prompt: [name], last }) => {
    if (last.role === 'tool') return 'It passes.'
    return bash(`echo ${last.text.includes('not accepted') && name !== 'c' ? 'good' : 'bad'} > ${name}.txt`)
  })
  const result = await ending(run())
  expect(result).toMatchObject({ code: 4, value: [['It passes.', 'It passes.', null], 'a.txt\nb.txt'] })
  expect(result.failures.map(({ code }) => code)).toEqual(['CHECK_FAILED', 'MERGED_CHECK_FAILED'])
  expect(cluster.requests[0].prompt.match(/grep -q good/g)).toHaveLength(1)
  const { branches } = await ending(start(['show', result.runId]))
  expect(Object.fromEntries(branches.map(({ label, check }) => [label, check]))).toEqual({
    a: 'failed-merged',
    b: 'failed-merged',
    c: 'failed',
  })
})

test('a run’s set-up command prepares the worker’s copy, and the worker’s kept files and notes come back', async () => {
  const decoy = join(scratch({}, OUTSIDE_TEMP), 'decoy')
  const { run, start } = user(`return agent('Go')`, ({ exchanges }) =>
    exchanges.length === 0
      ? bash(`cat ready; echo out > .gitignore; echo found > out; touch ${decoy}`)
      : exchanges[0].result,
  )
  const result = await ending(run(['--setup', 'echo prepared > ready']))
  expect(result).toMatchObject({ value: expect.stringContaining('prepared'), branches: [{ files: ['.gitignore'] }] })
  const { kept, sandbox } = await ending(start(['show', result.runId]))
  expect(sandbox).toMatchObject([{ subject: expect.stringContaining(dirname(decoy)) }])
  const [host, folder] = kept[0].folder.split(':')
  expect([host, readFileSync(join(folder, 'out'), 'utf8')]).toEqual([hostname(), 'found\n'])

  const broken = await ending(run(['--setup', 'echo no such package; false']))
  expect(broken).toMatchObject({ code: 3, error: expect.stringContaining('no such package') })
  expect(cluster.requests).toHaveLength(2)
})
