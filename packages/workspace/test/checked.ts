import { callTool, scratch, startLeanHost } from '@rondo/testkit'
import { expect } from 'vitest'
import Worktrees from '../src/index.ts'
import { repository, useNewHome } from './repository.ts'

export const SCHEMA = { type: 'object', required: ['tries'], properties: { tries: { type: 'integer' } } }
const REJECTION = 'Your answer is not accepted yet'

/** The first line of a child's prompt is a list of commands, one for each try. After each it says that all is well. */
function lazy({ prompt, userMessages, exchanges, tools }) {
  const said = [...userMessages, ...exchanges.map(({ result }) => result)]
  const tries = 1 + said.filter(text => text.includes(REJECTION)).length
  const commands = JSON.parse(prompt.split('\n')[0]).slice(0, tries)
  const command = commands[exchanges.filter(({ name }) => name === 'bash').length]
  if (command) return callTool('bash', { command, description: 'Work' })
  return tools.includes('structured_output') ? callTool('structured_output', { tries }) : `Passed at try ${tries}`
}

export async function start({ setup, ...options } = {}) {
  const journal = scratch()
  const host = await startLeanHost({ model: lazy, cwd: repository(), journal, ...options })
  useNewHome()
  await host.ctx.plugin(Worktrees, { setup })
  /** Gives the result with the run's id, and the branches that `rondo apply` would read. */
  async function record(script, request) {
    const run = host.start(script, request)
    const result = await run.result
    await run.dispose()
    return { ...result, runId: run.id, recorded: host.ctx.workflowJournal.store.read(run.id).branches }
  }
  return { ...host, record }
}

export const call = (commands, options) =>
  `agent(${JSON.stringify(JSON.stringify(commands))}, ${JSON.stringify({ isolation: 'worktree', ...options })})`
export const checksOf = branches => branches.map(({ check }) => check)

export const IN_TEXT = { options: {}, answer: tries => `Passed at try ${tries}` }
export const BY_SCHEMA = { options: { schema: SCHEMA }, answer: tries => ({ tries }) }
const check = 'grep -q good a.txt || { echo "a.txt is $(cat a.txt)"; exit 3; }'

export async function expectFailureMended({ options, answer }) {
  const host = await start()
  const result = await host.run(`return ${call(['echo bad > a.txt', 'echo good > a.txt'], { ...options, check })}`)
  expect(result).toMatchObject({ value: answer(2), agentsStarted: 1, failures: [] })
  expect(result.branches).toMatchObject([{ files: ['a.txt'], finished: true, check: 'passed' }])
  expect(host.model.requests[0].prompt).toContain(check)
  expect(host.model.requests[2].sent).toMatch(/failed with exit code 3.*a\.txt is bad/)
  expect(host.parent.session.events).toEqual([])
}

export async function expectFailureListed({ options }) {
  const host = await start()
  const result = await host.record(`return ${call(['echo bad > a.txt'], { ...options, check })}`)
  const reason = expect.stringMatching(/^after 4 tries, the check .* exit code 3.*\na\.txt is bad$/)
  expect(result).toMatchObject({ value: null, failures: [{ kind: 'child', code: 'CHECK_FAILED', reason }] })
  expect(result.recorded).toMatchObject([{ files: ['a.txt'], finished: false, check: 'failed' }])
  expect(host.model.requests).toHaveLength(5)
}
