import { callTool } from '@rondo/testkit'

const usage = { input: 9000, output: 1000 }
const FIELDS = { continue: { nextSteps: ['More'] }, complete: { evidence: ['Seen'] }, blocked: { blocker: 'No key' } }
const ralphRound = ({ prompt }) => Number(/worker for round (\d+)/.exec(prompt)[1])
const report = (status, round) => ({
  ...callTool('structured_output', {
    ...{ status, summary: `did ${round}`, evidence: [], nextSteps: [], blocker: '' },
    ...FIELDS[status],
  }),
  usage,
})

/** For each loop: which round a request belongs to, and the reply of a model that goes on or claims completion. */
export const LOOPS = {
  ralph: { roundOf: ralphRound, reply: (request, status) => report(status, ralphRound(request)) },
  goal: {
    roundOf: ({ userMessages }) => userMessages.filter(text => text.startsWith('<goal_round>')).length,
    reply({ last, exchanges }, status) {
      if (status === 'continue') return { text: 'did some', usage }
      if (last.text.startsWith('<goal_round>') || exchanges.length === 0) return callTool('get_goal', {})
      if (exchanges.at(-1).name !== 'get_goal') return 'Done'
      const { id, revision } = JSON.parse(exchanges.at(-1).result).goal
      return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
    },
  },
}
