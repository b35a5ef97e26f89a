import { scratch } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'

export const roundOf = ({ prompt }) => Number(/(?:worker for round|^Round:) (\d+)/m.exec(prompt)?.[1] ?? 0)
const FIELDS = { continue: { nextSteps: ['More'] }, complete: { evidence: ['Seen'] } }
const bash = command => callTool('bash', { command, description: 'Work' })

/**
 * A loop through the library. `script` gives for a round the command that the worker `does`, whether it is then `done`,
 * and what a goal's agent does `after` its claim. `agrees` rules from the judge's prompt.
 */
export async function scriptedLoop(kind, files, script, agrees = () => false) {
  const judged = []
  const judge = async ({ prompt }) => (judged.push(prompt), { met: await agrees(prompt), reason: 'So the diff shows' })
  function model(request) {
    const { does, done, after } = script(roundOf(request), request)
    const results = request.toolResults
    if (does && results.length === 0) return bash(does)
    const status = done ? 'complete' : 'continue'
    if (kind === 'ralph') return { status, summary: 'Did', evidence: [], nextSteps: [], blocker: '', ...FIELDS[status] }
    const last = results.at(-1)
    if (after && last?.tool === 'update_goal') return bash(after)
    if (!done || results.some(({ tool }) => tool === 'update_goal')) return 'Did'
    if (last?.tool !== 'get_goal') return callTool('get_goal')
    const { id, revision } = JSON.parse(last.output).goal
    return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
  }
  const rondo = await openRondo({ model, judge, preset: 'worker-thread', cwd: scratch(files) })
  const begin = request => rondo.start({ kind, objective: 'Make it so', ...request })
  return Object.assign(rondo, { judged, begin, loop: async request => (await begin(request)).result })
}
