import { callTool, startLeanHost } from '@rondo/testkit'
import * as verifier from '@rondo/loops'
import * as driver from '../src/index.ts'

const textOf = message => (typeof message.content === 'string' ? message.content : JSON.stringify(message.content))

/** The latest round or person's message in a request, and the tool calls made since. */
export function turnOf(request) {
  const { messages } = request.body
  const start = messages.findLastIndex(m => m.role === 'user' && /^<goal_round>|^human:/.test(textOf(m)))
  const text = start < 0 ? '' : textOf(messages[start])
  const calls = messages.slice(start).flatMap(message => message.tool_calls ?? []).length
  const exchanges = calls > 0 ? request.exchanges.slice(-calls) : []
  return { text, round: Number(/^Round: (\d+)/m.exec(text)?.[1] ?? 0), exchanges, step: calls }
}

export const bash = (command, more = {}) => callTool('bash', { command, description: 'Work', ...more })

/** The real host with dsh's goal plugins, the verifier and the driver. `model` also gets the turn and a way to update the goal. */
export async function startGoalHost({ model, plan = {}, config = {}, rows, ...options }) {
  const rounds = []
  const ends = []
  const notices = []
  const update = (action, more = {}) => {
    const { id, revision } = host.ctx.goals.get(host.parent)
    return callTool('update_goal', { goal_id: id, revision, action, ...more })
  }
  const host = await startLeanHost({
    ...options,
    model: request => model({ ...turnOf(request), request, update }),
    rows: { goal: {}, 'tool-goal': {}, 'command-goal': {}, 'jobs-local': {}, 'tool-jobs': {}, ...rows },
  })
  const { ctx } = host
  await ctx.plugin(verifier, plan)
  const driverFiber = await ctx.plugin(driver, config)
  ctx.on('loop/round', (_, round) => void rounds.push(round))
  ctx.on('loop/notice', (_, text) => void notices.push(text))
  ctx.on('runs/event', event => void (event.type === 'end' && ends.push(event.result)))
  return Object.assign(host, {
    driverFiber,
    rounds,
    ends,
    notices,
    goal: () => ctx.goals.get(host.parent),
    command: async line => (await ctx.commands.execute(host.parent, line, [], new AbortController().signal)).result,
    pursue: (terms = {}, maxGoalRounds = 10) =>
      ctx.goalRounds.start(host.parent, { objective: 'Make it so', maxGoalRounds }, { plan: terms }),
    /** The start of each turn that reached the model: `round 1` or the person's words. */
    turns: () =>
      host.parent.session.events
        .filter(({ type, data }) => type === 'user/message' && ['goal', 'user'].includes(data.source.kind))
        .map(({ data }) => (data.source.kind === 'goal' ? `round ${data.source.round}` : data.content[0].text)),
  })
}
