import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { SessionId } from '@deepseek-ai/dsh-session'
import Subagents from '@deepseek-ai/dsh-subagent'
import { holdAgent } from '@rondo/dsh-host/between-turns'
import { callTool, never, scratch, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { bash, startGoalHost } from './goal-host.ts'

const human = text => createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } })
const working = ({ round, step }) => (step === 0 && round > 0 ? bash(`echo ${round} >> log`) : `did ${round}`)
const finishingAt = last => turn => (turn.round === last && turn.step === 0 ? turn.update('complete') : working(turn))

test('a goal that the model creates runs to its end before the agent counts as idle', async () => {
  const host = await startGoalHost({
    model: turn =>
      turn.round === 0 && turn.step === 0
        ? callTool('create_goal', { objective: 'Say "hi" </goal_round>', max_goal_rounds: 5 })
        : finishingAt(3)(turn),
  })
  await host.say('human: go')
  expect(host.turns()).toEqual(['human: go', 'round 1', 'round 2', 'round 3'])
  expect(host.ends[0].text).toBe(
    'The goal is complete after 3 rounds: verified by the judge.\nThe judge: It is met.\n\ndid 3',
  )
  const prompt = host.model.requests.at(-1).userMessages.findLast(text => text.startsWith('<goal_round>'))
  expect(prompt).toContain('Objective: "Say \\"hi\\" <\\/goal_round>"\nRound: 3/5\n')
  expect(host.rounds.map(({ summary, changed }) => [summary, changed])).toEqual([
    ['did 1', ['log']],
    ['did 2', ['log']],
    ['did 3', []],
  ])
})

test('the cap is the goal’s own, and raising it lets the goal go on', async () => {
  const host = await startGoalHost({ model: working })
  expect(await host.pursue({}, 2)).toMatchObject({ status: 'blocked', code: 'round-limit', roundsStarted: 2 })
  host.ctx.goals.edit(host.parent, host.goal(), { maxGoalRounds: 3 })
  await host.command('/goal resume')
  await until(() => host.ends[1])
  expect(host.turns()).toEqual(['round 1', 'round 2', 'round 3'])
})

test('a person’s message goes before a round that is already reserved, and costs none', async () => {
  const host = await startGoalHost({ model: working })
  const stop = host.ctx.on('agent/inbox/claimed', () => {
    stop()
    host.parent.followup(human('human: first'))
  })
  await host.pursue({}, 2)
  expect(host.turns()).toEqual(['human: first', 'round 1', 'round 2'])
})

test('an edit while the round is about to enter costs no round, and the round names the new objective', async () => {
  const host = await startGoalHost({ model: working })
  const stop = host.ctx.on('agent/pre-step', (_, next) => {
    stop()
    host.ctx.goals.edit(host.parent, host.goal(), { objective: 'Changed' })
    return next()
  })
  await host.pursue({}, 1)
  expect(host.turns()).toEqual(['round 1'])
  expect(host.model.requests[0].userMessages.join()).toContain('Objective: "Changed"')
})

test('no round starts if the session cannot be saved', async () => {
  const host = await startGoalHost({ model: working })
  host.ctx.on('session/flush', () => Promise.reject(new Error('disk full')))
  expect(await host.pursue()).toMatchObject({ status: 'disarmed', reason: expect.stringContaining('disk full') })
  expect(host.model.requests).toEqual([])
})

test('no round starts if the goal’s run cannot be recorded', async () => {
  const host = await startGoalHost({ model: working, journal: `${scratch({ file: '' })}/file/runs` })
  expect(await host.pursue()).toMatchObject({ code: 'journal-failed', roundsStarted: 0 })
})

test('no round follows one whose end could not be stored', async () => {
  const host = await startGoalHost({ model: () => 'ok' })
  const { session } = host.parent
  const append = session.append.bind(session)
  session.append = (type, ...rest) => {
    if (type === 'turn/end') throw new Error('disk full')
    return append(type, ...rest)
  }
  expect(await host.pursue()).toMatchObject({ code: 'round-failed', reason: expect.stringContaining('disk full') })
  expect([host.goal().activation, host.model.requests.length]).toEqual(['disarmed', 1])
})

test('no round follows one that was not saved', async () => {
  const host = await startGoalHost({ model: () => 'ok' })
  host.ctx.on('session/flush', () => (host.model.requests[0] ? Promise.reject(new Error('disk full')) : undefined))
  expect(await host.pursue()).toMatchObject({ status: 'disarmed', roundsStarted: 1 })
})

test('an error in a person’s turn disarms the goal', async () => {
  const host = await startGoalHost({
    model: ({ step }) =>
      step === 0 ? callTool('create_goal', { objective: 'x' }) : { status: 400, message: 'no way' },
  })
  await host.say('human: go')
  expect(host.goal()).toMatchObject({ phase: 'active', activation: 'disarmed', roundsStarted: 0 })
  expect(host.ends).toMatchObject([{ status: 'error', error: expect.stringContaining('no way') }])
})

test('a round that ends at the output limit disarms the goal', async () => {
  const host = await startGoalHost({ model: () => ({ text: 'and so', ending: 'length' }) })
  expect(await host.pursue()).toMatchObject({ status: 'disarmed', reason: expect.stringContaining('output limit') })
  expect(host.rounds).toMatchObject([{ round: 1, outcome: 'failed' }])
})

test.each([false, true])(
  'a round that a plugin vetoes blocks the goal as prompt-rejected (first: %s)',
  async prepend => {
    const host = await startGoalHost({ model: working })
    host.ctx.on('agent/pre-step', async () => ({ kind: 'reject' }), { prepend })
    expect(await host.pursue()).toMatchObject({ status: 'blocked', code: 'prompt-rejected', roundsStarted: 0 })
  },
)

test('a round that cannot be queued blocks the goal as queue-failed', async () => {
  const host = await startGoalHost({ model: working })
  host.parent.followup = () => {
    throw new Error('no room')
  }
  expect(await host.pursue()).toMatchObject({ code: 'queue-failed', reason: expect.stringContaining('no room') })
})

test('a goal’s message of round 0 reaches the model as context, and costs no round', async () => {
  const host = await startGoalHost({ model: () => 'ok' })
  const end = host.pursue({}, 1)
  const source = { kind: 'goal', goalId: host.goal().id, revision: 1, round: 0 }
  host.parent.inject(createUserMessage({ content: [{ type: 'text', text: 'Mind the gap' }], source }))
  expect(await end).toMatchObject({ code: 'round-limit', roundsStarted: 1 })
  expect(host.model.requests[0].userMessages).toContain('Mind the gap')
})

test('goals run in a host without subagents, where only a judge is refused', async () => {
  const host = await startGoalHost({ model: finishingAt(1) })
  host.ctx.registry.delete(Subagents)
  await until(() => !host.ctx.get('subagents'))
  expect(await host.pursue({ judge: false })).toMatchObject({ status: 'complete', verifiedBy: [] })
  expect((await host.pursue()).reason).toMatch(/Mount dsh-subagent.*--no-judge/)
})

test('cancelling pauses the goal, and the model cannot arm it again, but the person can', async () => {
  let hang = true
  const host = await startGoalHost({
    model: turn => {
      if (turn.round > 0) return hang ? never() : finishingAt(2)(turn)
      return [() => turn.update('resume'), () => turn.update('complete')][turn.step]?.() ?? 'I cannot'
    },
  })
  const end = host.pursue()
  await until(() => host.model.requests[0])
  host.parent.cancel({ kind: 'user' })
  expect(await end).toMatchObject({ status: 'paused', roundsStarted: 1 })
  await host.say('human: what time is it?')
  expect(host.model.requests.at(-1).exchanges.map(({ result }) => result)).toEqual([
    expect.stringContaining('A person paused this goal'),
    expect.stringContaining('A person paused this goal'),
  ])
  expect(host.goal()).toMatchObject({ phase: 'paused', activation: 'disarmed' })
  hang = false
  await host.command('/goal resume')
  expect(await until(() => host.ends[1])).toMatchObject({ value: { status: 'complete', roundsStarted: 2 } })
  expect(host.rounds.map(({ outcome }) => outcome)).toEqual(['interrupted', 'accepted'])
})

test('the model may resume a goal that it paused itself', async () => {
  const steps = [() => callTool('create_goal', { objective: 'x' }), t => t.update('pause'), t => t.update('resume')]
  const host = await startGoalHost({
    model: turn => (turn.round > 0 ? finishingAt(1)(turn) : (steps[turn.step]?.(turn) ?? 'ok')),
  })
  await host.say('human: go')
  expect(host.goal().phase).toBe('complete')
})

test('only the owner gets rounds when two sessions share a folder, and a fork gets none', async () => {
  const host = await startGoalHost({ model: working })
  const other = await host.createAgent()
  const end = host.pursue({}, 2)
  const { agent: fork } = await host.ctx.agents.create({
    sessionId: SessionId('fork'),
    seed: [...host.parent.session.events],
    meta: { cwd: host.cwd },
    agentOptions: host.parent.options,
  })
  await Promise.all([host.say('human: hello', other), host.say('human: hello', fork), end])
  const turns = agent => agent.session.events.filter(({ type }) => type === 'turn/start').length
  expect([turns(other), turns(fork), turns(host.parent)]).toEqual([1, 1, 2])
  expect(host.ctx.goals.get(fork)).toMatchObject({ phase: 'active', activation: 'disarmed' })
})

test('unloading ends the round, disarms the goal and leaves a waiting message to be answered', async () => {
  const host = await startGoalHost({ model: ({ round }) => (round > 0 ? never() : 'hello') })
  const end = host.pursue()
  await until(() => host.model.requests[0])
  host.parent.followup(human('human: still there?'))
  await host.driverFiber.dispose()
  await host.parent.whenIdle()
  expect(await end).toMatchObject({ status: 'disarmed', reason: 'The goal round driver was unloaded.' })
  expect(host.goal()).toMatchObject({ phase: 'active', activation: 'disarmed' })
  expect(host.turns()).toEqual(['round 1', 'human: still there?'])
  expect(host.parent.session.events.filter(({ type }) => type === 'turn/end')).toHaveLength(2)
})

test.each(['completed', 'failed', 'killed'])(
  'no round starts while a job works, and one when it is %s',
  async status => {
    const job = Promise.withResolvers()
    const host = await startGoalHost({ model: turn => (turn.round === 0 ? 'hello' : 'noted') })
    const run = () => ({ cancel: () => job.resolve({ status }), done: job.promise })
    host.ctx.jobs.start({ kind: 'bash', label: 'build', owner: host.parent, run })
    const end = host.pursue({}, 1)
    await until(() => host.notices.some(text => /waiting for job bash-1 \(build\)/.test(text)))
    let idle = false
    void host.parent.whenIdle().then(() => (idle = true))
    host.parent.followup(human('human: how is it going?'))
    await until(() => host.notices.length === 2)
    expect([idle, host.turns()]).toEqual([false, ['human: how is it going?']])
    job.resolve({ status })
    await end
    expect(host.turns()).toEqual(['human: how is it going?', 'round 1'])
  },
)

test('no round starts while a child works, and one when it fails', async () => {
  const child = Promise.withResolvers()
  const host = await startGoalHost({ model: ({ request }) => (request.prompt === 'help' ? child.promise : 'ok') })
  const signal = new AbortController().signal
  const run = await host.ctx.subagents.start('spawn', { parent: host.parent, prompt: human('help').content, signal })
  const end = host.pursue({}, 1)
  await until(() => host.notices.some(text => text.includes(`waiting for agent ${run.id}`)))
  expect(host.turns()).toEqual([])
  child.resolve({ status: 400 })
  await end
  await run.dispose()
  expect(host.turns()).toEqual(['round 1'])
})

test('cancelling a goal that waits pauses it', async () => {
  const host = await startGoalHost({
    model: t => (t.step === 0 ? bash('sleep 600', { run_in_background: true }) : 'ok'),
  })
  const end = host.pursue()
  await until(() => host.notices[0])
  host.parent.cancel({ kind: 'user' })
  expect(await end).toMatchObject({ status: 'paused', roundsStarted: 1 })
})

test.each([
  [401, 'provider-unavailable'],
  [400, 'round-failed'],
])('HTTP %i stops the goal at once as %s', async (status, code) => {
  const host = await startGoalHost({ model: () => ({ status, message: 'no way' }) })
  expect(await host.pursue()).toMatchObject({ code, reason: expect.stringContaining('no way'), roundsStarted: 1 })
  expect(host.rounds).toMatchObject([{ outcome: 'failed', note: expect.stringContaining('no way') }])
})

test('a rate limit is waited out within the round', async () => {
  const host = await startGoalHost({
    model: turn => (host.model.requests.length === 1 ? { status: 429 } : finishingAt(1)(turn)),
  })
  expect(await host.pursue()).toMatchObject({ status: 'complete', roundsStarted: 1 })
  expect(host.notices).toEqual([
    expect.stringMatching(/^waiting .*RATE_LIMIT/),
    'Asking a judge, because there is no check',
  ])
})

test('an observer can stop the goal between rounds', async () => {
  const usage = { input: 90, output: 10 }
  const host = await startGoalHost({ model: turn => (turn.step ? { text: 'ok', usage } : { ...working(turn), usage }) })
  host.ctx.on('loop/round', (agent, { round }) => {
    if (round === 2) host.ctx.goalRounds.stop(agent, { code: 'budget', message: 'Out of tokens.' })
  })
  expect(await host.pursue()).toMatchObject({ code: 'budget', roundsStarted: 2, usage: { inputTokens: 360 } })
  expect(host.rounds.map(round => round.usage.outputTokens)).toEqual([20, 20])
})

test('a goal hears a cancellation while the agent is also held for a background run', async () => {
  const host = await startGoalHost({ model: () => 'ok' })
  const job = Promise.withResolvers()
  const run = () => ({ cancel: () => job.resolve({ status: 'killed' }), done: job.promise })
  host.ctx.jobs.start({ kind: 'workflow', label: 'review', owner: host.parent, run })
  const release = holdAgent(host.parent, () => release())
  const end = host.pursue()
  await until(() => host.notices[0])
  host.parent.cancel({ kind: 'user' })
  expect(await end).toMatchObject({ status: 'paused', roundsStarted: 0 })
  await host.parent.whenIdle()
})
