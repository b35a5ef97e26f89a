import { readFileSync } from 'node:fs'
import { callTool, type ModelScript } from './scripted-model/index.ts'

const read = (name: string) => readFileSync(new URL(`../dialect/${name}`, import.meta.url), 'utf8')

/** A workspace with three scripts in the forms that people write for Claude Code, and the agent that one names. */
export const DIALECT_FILES = {
  '.claude/workflows/review.js': read('review.js'),
  '.claude/workflows/triage.js': read('triage.js'),
  '.claude/workflows/migrate.js': read('migrate.js'),
  '.claude/agents/sorter.md': read('agents/sorter.md'),
}

/** Answers their children. Its lists have two items. */
export const dialectModel: ModelScript = ({ prompt, exchanges }) => {
  const [, module] = /^Move (\w+)/.exec(prompt) ?? []
  if (module && exchanges.length === 0) return callTool('write', { file_path: `${module}.txt`, content: 'moved' })
  if (prompt.startsWith('Try to disprove')) return callTool('structured_output', { holds: true })
  if (!prompt.startsWith('List defects')) return prompt.startsWith('Classify') ? 'bug' : 'Done.'
  const findings = [1, null].map(line => ({ claim: `It breaks at ${String(line)}`, severity: 'high', line }))
  return callTool('structured_output', { findings })
}
