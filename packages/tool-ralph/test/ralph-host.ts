import { callTool, startLeanHost } from '@rondo/testkit'
import * as verifier from '@rondo/loops'
import * as ralph from '../src/index.ts'

const FIELDS = {
  continue: { nextSteps: ['More'] },
  complete: { evidence: ['I looked'] },
  blocked: { blocker: 'No password' },
}

export const report = (status, more = {}) => ({
  ...{ status, summary: 'Worked', evidence: [], nextSteps: [], blocker: '' },
  ...FIELDS[status],
  ...more,
})
export const answer = (...args) => callTool('structured_output', report(...args))
export const roundOf = prompt => Number(/worker for round (\d+)/.exec(prompt)?.[1] ?? 0)

/** A worker that runs one command and reports. `plan` gives both for a round. */
export const worker =
  plan =>
  ({ prompt, exchanges }) => {
    const [command, ...said] = plan(roundOf(prompt))
    return exchanges.length === 0 ? callTool('bash', { command, description: 'Work' }) : answer(...said)
  }

export async function startRalphHost({ plan = {}, config = {}, ...options }) {
  const host = await startLeanHost(options)
  const { ctx, parent, model } = host
  if (plan) await ctx.plugin(verifier, plan)
  await ctx.plugin(ralph, config)
  const rounds = []
  ctx.on('loop/round', (_, round) => void rounds.push(round))
  return {
    ...host,
    rounds,
    promptOf: round => model.requests.find(({ prompt }) => roundOf(prompt) === round).prompt,
    async call(args = {}, signal = new AbortController().signal) {
      const input = {
        callId: 'call',
        name: 'ralph',
        arguments: { objective: 'Make it so', ...args },
        agent: parent,
        signal,
      }
      const { isError, value, error, content } = await ctx.tools.execute(input)
      return { isError, value, error, text: content[0].text }
    },
  }
}
