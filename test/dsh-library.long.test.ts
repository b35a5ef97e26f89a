import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { callTool, DIALECT_FILES, dialectModel } from '../packages/testkit/src/index.ts'
import { succeed } from './support/command.ts'
import { installRealDsh } from './support/real-dsh.ts'

const TASK = 'Use the workflows.'

test('scripts written for Claude Code run unchanged through the tool, and so does a shipped workflow', async () => {
  const calls = [
    { script: DIALECT_FILES['.claude/workflows/review.js'] },
    { name: 'triage', args: '["slow start","typo"]' },
    { scriptPath: '.claude/workflows/migrate.js', args: { modules: ['a', 'b'] } },
    { name: 'audit', args: { paths: ['*.md'] } },
  ]
  const model = request => {
    const { prompt, exchanges } = request
    if (prompt.startsWith('Audit')) {
      const write = callTool('bash', { command: 'touch written', description: 'Write' })
      return exchanges[0] ? callTool('structured_output', { findings: [], unread: [] }) : write
    }
    if (prompt !== TASK) return dialectModel(request)
    return calls[exchanges.length]
      ? callTool('workflow', calls[exchanges.length])
      : exchanges.map(({ result }) => result).join('\n')
  }
  const dsh = await installRealDsh({ model, files: DIALECT_FILES })
  const sh = command => succeed('sh', ['-c', command], { cwd: dsh.cwd })
  await sh('git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm Start')
  const { code, stdout } = await dsh.ask(TASK)
  expect([code, ...stdout.match(/^workflow ".*/gm)], stdout).toEqual([
    0,
    'workflow "review" completed (7 agents).',
    'workflow "triage" completed (4 agents).',
    'workflow "migrate" completed (3 agents).',
    'workflow "audit" completed (1 agent).',
  ])
  expect(dsh.model.requests[0].userMessages.join()).toContain('- triage: Sort reports')
  expect(dsh.model.requests.find(({ prompt }) => prompt.startsWith('Classify')).tools).not.toContain('bash')
  expect(await sh('git status --porcelain')).toBe('')
})

test('in the web profile a saved workflow is a slash command', async () => {
  const dsh = await installRealDsh({ model: dialectModel, files: DIALECT_FILES, profile: 'web' })
  const standard = readFileSync(join(inject('artifacts').dsh, 'config/agent-presets/standard/agent.cordis.yml'), 'utf8')
  const folder = join(dsh.home, '.agent-presets/rondo')
  mkdirSync(folder, { recursive: true })
  writeFileSync(
    join(folder, 'agent.cordis.yml'),
    standard.replace(/@deepseek-ai\/dsh-(workflow-worker-thread|tool-workflow)/g, 'dsh-rondo/$1'),
  )
  await dsh.askPreset('rondo', '/triage ["slow start"]')
  expect(dsh.model.requests.at(-1).userMessages.join()).toContain('workflow "triage" completed (2 agents)')
})
