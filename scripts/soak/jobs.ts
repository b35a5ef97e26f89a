// The kinds of run that the soak mixes, and the model that answers their children.
import { AGREED, isJudges } from '../../packages/testkit/src/judge.ts'
import { callTool, type ModelScript, type Reply } from '../../packages/testkit/src/scripted-model/index.ts'
import type { WorkflowErrorCode } from '../../packages/workflow/src/index.ts'

export interface Job {
  /** How often it is drawn, against the others. */
  weight: number
  /** Its `args` is the number of the run. Without a script, it is a Ralph loop. */
  script?: string
  budget?: number
  /** What it comes to if it is left alone, or resumed. */
  ends: { value: unknown } | { errorCode: WorkflowErrorCode }
}

const SCHEMA = `{ type: 'object', properties: { n: { type: 'number', minimum: args } }, required: ['n'] }`
const GARBAGE = `JSON.stringify = () => '{"type":"nonsense"}'; log('x'); await agent('say')`

export const JOBS: Record<string, Job> = {
  empty: { weight: 2, script: `phase('one'); log('hello'); return 1`, ends: { value: 1 } },
  'fan-out': {
    weight: 4,
    script: `return pipeline([1, 2, 3], n => agent('say ' + n))`,
    ends: { value: ['ok', 'ok', 'ok'] },
  },
  schema: { weight: 2, script: `return (await agent('count', { schema: ${SCHEMA} })).n`, ends: { value: 1e9 } },
  tool: { weight: 2, script: `return agent('shell')`, ends: { value: 'ok' } },
  exec: { weight: 2, script: `return (await exec('echo hi')).stdout`, ends: { value: 'hi\n' } },
  'exec, long output': {
    weight: 1,
    script: `return (await exec('seq 30000; sleep 0.1')).stdout.length`,
    ends: { value: 168_894 },
  },
  'exec, timed out': {
    weight: 1,
    script: `return (await exec('sleep 600 & sleep 600', { timeoutMs: 100 })).timedOut`,
    ends: { value: true },
  },
  worktrees: {
    weight: 1,
    script: `return pipeline(['write', 'say'], task => agent(task, { isolation: 'worktree' }))`,
    ends: { value: ['ok', 'ok'] },
  },
  ralph: { weight: 2, ends: { value: { status: 'complete', roundsStarted: 2 } } },
  'refused request': {
    weight: 1,
    script: `return [await agent('refuse'), await agent('say')]`,
    ends: { value: [null, 'ok'] },
  },
  'cut stream': { weight: 1, script: `return agent('cut ' + args)`, ends: { value: 'ok' } },
  'hung child': { weight: 1, script: `return [await agent('hang', { timeoutMs: 100 })]`, ends: { value: [null] } },
  abandoned: { weight: 1, script: `agent('hang'); exec('sleep 600'); return agent('say')`, ends: { value: 'ok' } },
  outage: { weight: 1, script: `return agent('unauthorized')`, ends: { errorCode: 'PROVIDER_UNAVAILABLE' } },
  budget: { weight: 1, script: `for (;;) await agent('say')`, budget: 10, ends: { errorCode: 'BUDGET_EXHAUSTED' } },
  typo: { weight: 1, script: `agent('hang'); await agent('say'); return typo`, ends: { errorCode: 'SCRIPT_ERROR' } },
  stuck: { weight: 1, script: `await new Promise(() => {})`, ends: { errorCode: 'SCRIPT_STUCK' } },
  garbage: { weight: 1, script: GARBAGE, ends: { errorCode: 'GUEST_FAILED' } },
}

const BAG = Object.values(JOBS).flatMap(job => Array.from({ length: job.weight }, () => job))

/** @param chance from 0 to 1. */
export const drawJob = (chance: number): Job => BAG[Math.floor(chance * BAG.length)] as Job

const FIRST_ROUND_DONE = 'the first half is done'
const cut = new Set<string>()

/** A prompt's first word says what to do. Any other prompt is a round of Ralph. */
export const answer: ModelScript = ({ prompt, exchanges }) => {
  const once = (reply: Reply) => (exchanges.length === 0 ? reply : 'ok')
  if (isJudges({ prompt })) return callTool('structured_output', AGREED)
  switch (prompt.split(/\s/)[0]) {
    case 'say':
      return 'ok'
    case 'count':
      // The first answer breaks the schema, and is sent back.
      return callTool('structured_output', { n: exchanges.length === 0 ? -1 : 1e9 })
    case 'shell':
      return once(callTool('bash', { command: 'ls', description: 'List the files' }))
    case 'write':
      return once(callTool('bash', { command: 'echo new > new.txt', description: 'Write a file' }))
    case 'refuse':
      return { status: 400 }
    case 'unauthorized':
      return { status: 401 }
    case 'hang':
      return { text: 'I', ending: 'stall' }
    case 'cut':
      if (cut.delete(prompt)) return 'ok'
      cut.add(prompt)
      return { text: 'I', ending: 'cut' }
    default: {
      const report = prompt.includes(FIRST_ROUND_DONE)
        ? { status: 'complete', summary: 'all done', evidence: ['seen'], nextSteps: [] }
        : { status: 'continue', summary: FIRST_ROUND_DONE, evidence: [], nextSteps: ['finish'] }
      return callTool('structured_output', { ...report, blocker: '' })
    }
  }
}
