import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { callTool, META } from '../packages/testkit/src/index.ts'
import { succeed } from './support/command.ts'
import { installRealDsh } from './support/real-dsh.ts'

const TASK = 'Use a workflow.'

test('checks run in dsh’s web profile, where the shell tool belongs to the agent’s preset', async () => {
  const script = `await agent('Go', { isolation: 'worktree', check: 'test -e made' })
    return (await checkMerged('test -e made && false')).outcome`
  const model = ({ prompt, exchanges: [first], last }) => {
    if (prompt === TASK) return first ? 'Reported.' : callTool('workflow', { meta: META, script })
    return last.text.includes('not accepted')
      ? callTool('bash', { command: 'touch made', description: 'Work' })
      : 'Done.'
  }
  const dsh = await installRealDsh({ model, profile: 'web' })
  await succeed('git', ['init', '-q'], { cwd: dsh.cwd })
  const standard = readFileSync(join(inject('artifacts').dsh, 'config/agent-presets/standard/agent.cordis.yml'), 'utf8')
  const folder = join(dsh.home, '.agent-presets/rondo')
  mkdirSync(folder, { recursive: true })
  writeFileSync(
    join(folder, 'agent.cordis.yml'),
    standard.replace(/@deepseek-ai\/dsh-(workflow-worker-thread|tool-workflow)/g, 'dsh-rondo/$1'),
  )
  await dsh.askPreset('rondo', TASK)
  const [{ result }] = dsh.model.requests.findLast(({ prompt }) => prompt === TASK).exchanges
  expect(result).toMatch(
    /with 1 failure: 1 × command failed[^]*failed when merged\): made\n[^]*failed with exit code 1/,
  )
})
