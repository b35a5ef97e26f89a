import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, scratch } from '@rondo/testkit'
import { git } from '@rondo/testkit/fleet'
import { describe, expect } from 'vitest'
import {
  asked,
  bash,
  cluster,
  ending,
  fanOut,
  items,
  ONLY_MAIN,
  paid,
  refsOnRemote,
  test,
  useCluster,
  user,
} from './cluster.ts'

useCluster(1)

const preset = patch =>
  join(scratch({ 'p.yml': `- name: cordis:include\n  config: { path: default, patches: [${patch}] }` }), 'p.yml')

describe('a child on a worker', () => {
  test('keeps its schema, its correction, its tool limits and its failure', async () => {
    const schema = { type: 'object', properties: { n: { type: 'integer', minimum: 5 } }, required: ['n'] }
    const script = `return parallel([
      () => agent('count', { schema: ${JSON.stringify(schema)}, disallowedTools: ['Bash'], model: 'haiku' }),
      () => agent('fail')])`
    const { run } = user(script, ({ prompt, exchanges }) =>
      prompt === 'fail' ? { status: 400, message: 'No.' } : callTool('structured_output', { n: exchanges.length * 7 }),
    )
    const result = await ending(run())
    expect(result).toMatchObject({
      code: 4,
      value: [{ n: 7 }, null],
      failures: [{ reason: expect.stringContaining('No.') }],
    })
    expect(result.stderr).toContain('Model "haiku" runs on')
    const toolsOf = task => cluster.requests.find(({ prompt }) => prompt === task).tools
    expect(toolsOf('count')).not.toContain('bash')
    expect(toolsOf('fail')).toContain('bash')
    expect(toolsOf('fail')).not.toContain('workflow')
  })

  test('of a read-only session can write nothing', async () => {
    const { run } = user(`return agent('write')`, ({ exchanges }) =>
      exchanges.length === 0 ? bash('cat notes.txt; echo x > new.txt') : exchanges[0].result,
    )
    const result = await ending(run(['--preset', preset('{ id: sandbox-policy, config: { mode: read-only } }')]))
    expect(result).toMatchObject({ code: 0, value: expect.stringMatching(/committed[^]*(denied|read-only)/i) })
    expect(result.branches).toBeUndefined()
  })

  test('takes a prompt, and gives an answer, of several MB', async () => {
    const script = `const answer = await agent('é'.repeat(1_500_000), { label: 'large' })
      return [answer.length, answer.slice(-9)]`
    const { run } = user(script, ({ prompt }) => paid(`${'ü'.repeat(2_500_000)} ${prompt.length}`))
    expect(await ending(run())).toMatchObject({ code: 0, value: [2_500_008, 'ü 1500000'] })
    expect(refsOnRemote()).toEqual(ONLY_MAIN)
  })

  test("puts neither side's keys in a payload or a journal", async () => {
    const { run, home } = user(`return agent('use ' + args)`, ({ prompt }) => `${prompt}, worker-secret-1`)
    const env = { TEMPORAL_API_KEY: 'temporal-secret-2', TEMPORAL_TLS: 'false' }
    const result = await ending(run(['--args', env.TEMPORAL_API_KEY], { env }))
    expect(result.value).toMatch(/^use \[secret TEMPORAL_API_KEY \w+\], \[secret DEEPSEEK_API_KEY \w+\]$/)
    expect(readFileSync(join(home, 'runs', result.runId, 'journal.jsonl'), 'utf8')).not.toMatch(/secret-\d/)
  })

  test('is not silent while it waits for a free worker', async () => {
    const { run } = user(fanOut(3), () => (cluster.requests.length <= 2 ? bash('sleep 5') : 'done'))
    const patch = '{ id: workflow-engine, config: { childIdleMs: 4000 } }'
    expect(await ending(run(['--preset', preset(patch)]))).toMatchObject({ code: 0, value: Array(3).fill('done') })
  })
})

describe('faults', () => {
  test("a worker's refused key is an outage and not a null, and the child runs again on a resume", async () => {
    const { run, resume } = user(fanOut(2), ({ prompt }) => (prompt === 'item 1' ? { status: 401 } : paid(prompt)))
    const stopped = await ending(run())
    expect(stopped).toMatchObject({ code: 3, failures: [], error: expect.stringMatching(/of the worker \S+ .*401/) })
    cluster.answer = ({ prompt }) => paid(prompt)
    expect(await ending(resume(stopped))).toMatchObject({ code: 0, value: items(2) })
    expect(asked()).toEqual(['item 0', 'item 1', 'item 1'])
  })

  test("a worker's quota that resets after the deadline stops the run, and says when to come back", async () => {
    const { run } = user(fanOut(1), () => ({ status: 429, headers: { 'retry-after': '18000' } }))
    expect(await ending(run(['--deadline', '1h']))).toMatchObject({
      code: 3,
      failures: [],
      error: expect.stringContaining('asked again at'),
    })
  })

  test('a remote that the workers do not have stops the run, and says so', async () => {
    const other = scratch()
    git(other, 'init', '--bare')
    const { run, cwd } = user(fanOut(1), () => 'done')
    writeFileSync(join(cwd, 'notes.txt'), 'Only here.')
    const result = await ending(run(['--remote', other]))
    expect(result).toMatchObject({
      code: 3,
      error: expect.stringContaining('Give the run and its workers the same one'),
    })
    expect(git(other, 'for-each-ref')).toBe('')
  })

  test('what is missing before a run refuses it', async () => {
    const { run, home } = user(fanOut(1), never)
    const refusals = [
      [run(['--queue', 'empty', '--temporal-wait', '2']), 'No worker answers on the queue "empty"'],
      [run([], { env: { TEMPORAL_NAMESPACE: 'absent' } }), 'Namespace absent is not found'],
      // The server speaks no TLS, so this shows that the setting was used.
      [run([], { env: { TEMPORAL_TLS: 'true' } }), /cannot be used: .*(TLS|SSL)/],
      [run(['--remote', scratch()]), 'cannot be read'],
    ]
    for (const [rondo, message] of refusals) {
      expect(await ending(rondo)).toMatchObject({ code: 2, error: expect.stringMatching(message) })
    }
    expect(existsSync(join(home, 'runs'))).toBe(false)
  })
})

test('rondo doctor finds the server, the remote and a worker, or says which is missing', async () => {
  const { start } = user('', never)
  async function check(remote) {
    const flags = ['--temporal', '--remote', remote, '--temporal-address', cluster.fleet.address]
    return (await ending(start(['doctor', ...flags]))).checks.find(({ name }) => name === 'temporal')
  }
  expect(await check('origin')).toMatchObject({ status: 'ok' })
  expect(await check('./nowhere.git')).toMatchObject({
    status: 'failed',
    remedy: expect.stringMatching('cannot be read'),
  })
})
