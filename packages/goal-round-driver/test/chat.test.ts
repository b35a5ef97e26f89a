// Goals as runs, in the real default preset.
import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { sendMessage } from '@rondo/dsh-host/standalone/conversation'
import { callTool as callOverHttp, META, never, scratch, startModel, until } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const usage = { input: 9000, output: 1000 }
const preset = 'worker-thread'
const roundOf = ({ prompt }) => Number(/^Round: (\d+)/m.exec(prompt)?.[1])

function complete({ toolResults }) {
  const last = toolResults.at(-1)
  if (last?.tool === 'update_goal') return 'Done'
  if (last?.tool !== 'get_goal') return callTool('get_goal')
  const { id, revision } = JSON.parse(last.output).goal
  return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

async function chat(options) {
  const rondo = await openRondo({ preset, ...options })
  const { ctx, agent, signal } = await rondo.host({ chat: true })
  const events = []
  ctx.on('runs/event', event => void events.push(event))
  return {
    rondo,
    ctx,
    agent,
    events,
    ends: () => events.flatMap(({ result }) => result ?? []),
    type: async line => (await ctx.commands.execute(agent, line, [], signal)).result,
    transcripts: () => globSync(`${rondo.env.RONDO_HOME}/**/*${agent.id}*/*.jsonl`),
  }
}

test('a /goal is listed, stopped and resumed through the service, and by /goal resume, as one run', async () => {
  const { rondo, ctx, agent, type, events, ends } = await chat({
    model: request => (roundOf(request) < 3 ? never() : complete(request)),
  })
  await type('/check true')
  await type('/goal Make it so')
  await until(() => rondo.requests[0])
  const [{ runId, ...listed }] = rondo.list()
  expect(listed).toMatchObject({ kind: 'goal', status: 'running', description: 'Make it so', sessionId: agent.id })
  await rondo.send(runId, { type: 'stop' })
  await agent.whenIdle()
  expect((await type('/goal')).text).toContain('Status: paused')

  const resumed = await ctx.runs.resume(runId, {}, { ctx, parent: agent })
  await until(() => rondo.requests[1])
  resumed.cancel()
  // The goal is armed again before its run has given up the lock.
  await until(() => ctx.goals.get(agent).phase === 'paused')
  await type('/goal resume')
  await agent.whenIdle()
  expect(ends().map(end => [end.runId, end.status])).toEqual(
    ['cancelled', 'cancelled', 'completed'].map(s => [runId, s]),
  )
  expect(events.filter(({ type }) => type === 'start').map(({ resumed }) => resumed)).toEqual([false, true, true])
  expect(rondo.read(runId)).toMatchObject({
    header: { conversation: 'shared' },
    rounds: [
      { outcome: 'interrupted' },
      { outcome: 'interrupted' },
      { round: 3, note: 'verified by the check `true` and the judge' },
    ],
  })
})

test('another host resumes a /goal in a copy of its conversation, and the chat’s own is left alone', async () => {
  const { rondo, agent, type, ends, transcripts } = await chat({
    model: request =>
      roundOf(request) === 1 ? never() : roundOf(request) === 2 ? new Error('no way') : complete(request),
  })
  await type('/goal Make it so')
  await until(() => rondo.requests[0])
  const [{ runId }] = rondo.list()
  await rondo.send(runId, { type: 'stop' })
  await agent.whenIdle()
  const stored = readFileSync(transcripts()[0], 'utf8')

  expect(await (await rondo.resume(runId)).result).toMatchObject({ halt: { code: 'round-failed' } })
  expect(await (await rondo.resume(runId)).result).toMatchObject({ runId, value: { roundsStarted: 3 } })
  expect(readFileSync(transcripts()[0], 'utf8')).toBe(stored)
  await type('/goal resume')
  await agent.whenIdle()
  expect(ends().at(-1).error).toContain(`has gone on outside this session. See rondo show ${runId}`)
  expect(rondo.list()).toMatchObject([{ status: 'completed' }])
})

test('a resume says so if the goal has been cleared or its conversation is gone, and changes nothing', async () => {
  const { rondo, ctx, agent, type, transcripts } = await chat({ model: () => 'Which one?' })
  await type('/goal Make it so')
  await agent.whenIdle()
  await type('/goal clear')
  await ctx.sessions.flush(agent.session)
  const [{ runId }] = rondo.list()
  await until(() => rondo.list()[0].status === 'cancelled')
  const resume = async () => (await rondo.resume(runId)).result
  const [file] = transcripts()
  const stored = readFileSync(file)
  rmSync(file)
  expect(await resume()).toMatchObject({ status: 'refused', error: expect.stringContaining('type /goal resume') })
  writeFileSync(file, stored)
  expect(await resume()).toMatchObject({ status: 'refused', error: expect.stringContaining('has been cleared') })
  expect(rondo.read(runId).end).toMatchObject({ status: 'cancelled', halt: { code: 'cleared' } })
})

test.each(['a chat', 'a goal'])(
  'from %s, a fork that changes a writing agent runs the command after it again',
  async from => {
    const script = word => `export const meta = ${JSON.stringify(META)}
    await agent('write ${word}'); return (await exec('cat word')).stdout`
    let results
    function model({ prompt, toolResults }) {
      const [, word] = /^write (\w+)$/.exec(prompt) ?? []
      if (word)
        return toolResults[0] ? 'Written' : callTool('bash', { command: `printf ${word} > word`, description: 'Write' })
      results = toolResults.map(({ output }) => output)
      const calls = [{ script: script('mauve') }, { script: script('ochre'), resume: 'latest' }]
      return calls[results.length] ? callTool('workflow', calls[results.length]) : 'Done'
    }
    const { rondo, agent } = await chat({ model })
    if (from === 'a goal') await (await rondo.start({ kind: 'goal', objective: 'x', maxRounds: 1 })).result
    else sendMessage(agent, 'Run a workflow')
    await agent.whenIdle()
    expect(results).toEqual([expect.stringContaining('mauve'), expect.stringContaining('ochre')])
    expect(rondo.list()[0].parent).toBe(rondo.list()[1].runId)
  },
)

test('in a chat, the budget stops a goal and a workflow', async () => {
  const model = await startModel(() => ({ text: 'ok', usage }))
  const endless = `export const meta = ${JSON.stringify(META)}\nfor (;;) await agent('again')`
  const { agent, type, ends } = await chat({
    model,
    budget: '25k',
    cwd: scratch({ '.agents/workflows/case.js': endless }),
  })
  for (const line of ['/goal Go on', '/case']) {
    await type(line)
    await agent.whenIdle()
  }
  await until(() => ends()[1])
  expect(ends()[0].error).toContain(
    'The goal is blocked after 2 rounds. The budget of 25,000 tokens cannot cover the next request, of about 10,000 tokens: the run has spent 20,000',
  )
  expect([ends()[1].errorCode, model.requests.length]).toEqual(['BUDGET_EXHAUSTED', 4])
})

test('a round that never ends stops within the preset’s budget, or within the one that is asked for', async () => {
  const model = await startModel(() => ({ ...callOverHttp('get_goal', {}), usage }))
  const patches = [{ id: 'goal-round-driver', config: { budgetTokens: 25_000 } }]
  const cwd = scratch({ 'p.yml': JSON.stringify([{ name: 'cordis:include', config: { path: 'default', patches } }]) })
  const rondo = await openRondo({ model, cwd, preset: 'p.yml' })
  const spent = async budget => (await (await rondo.start({ kind: 'goal', objective: 'Go on', budget })).result).usage
  expect([await spent(), await spent(35_000)]).toMatchObject([{ outputTokens: 2000 }, { outputTokens: 3000 }])
})

test('a workflow that a goal starts is held to the goal’s budget', async () => {
  const script = `await pipeline([1, 2, 3, 4], n => agent('child ' + n))`
  const model = await startModel(({ prompt }) => ({
    ...(prompt.startsWith('child')
      ? callOverHttp('glob', { pattern: '*' })
      : callOverHttp('workflow', { meta: META, script })),
    usage,
  }))
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  const result = await (await rondo.start({ kind: 'goal', objective: 'Go on', budget: '65k' })).result
  expect(result).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED', error: expect.stringContaining('spent 60,000 tokens') })
  expect(model.requests).toHaveLength(6)
})

test('a goal is refused if the host’s agents are the user’s own', async () => {
  const { ctx } = await chat()
  const parent = { id: 'outside', options: { provider: 'agent', model: 'claude' } }
  expect(() => ctx.runs.start({ kind: 'goal', objective: 'x' }, { ctx, parent })).toThrow('cannot run with --agent')
})
