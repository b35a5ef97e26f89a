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
