import { execSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { COMMIT } from './developer.ts'
import { user } from './user.ts'

const FILES = {
  'w.js': `return agent('Work', { isolation: 'worktree', check: 'node --env-file=.env test.cjs' })`,
  '.gitignore': 'node_modules/\n.env\nout/\n',
  '.env': 'WANTED=3\n',
  'node_modules/one/index.js': 'module.exports = 1\n',
  'test.cjs': `require('assert').equal(require('one') + require('./two.cjs') + require('./out/zero.cjs'), process.env.WANTED)\n`,
}
const STEPS = [
  callTool('read', { file_path: 'node_modules/one/index.js' }),
  callTool('write', { file_path: 'two.cjs', content: 'module.exports = 2\n' }),
  callTool('write', { file_path: 'out/report.md', content: 'found\n' }),
]

test('with no flag but --setup, an isolated agent’s tools and check have the project’s ignored files', async () => {
  const me = await user(FILES, ({ exchanges }) => STEPS[exchanges.length] ?? exchanges[0].result)
  execSync(`git init -q; ${COMMIT}`, { cwd: me.cwd })
  const { runId } = await me.json('run', 'w.js', '--setup', 'mkdir out; echo "module.exports = 0" > out/zero.cjs')
  const result = await me.json('show', runId)
  expect(result).toMatchObject({
    status: 'completed',
    value: expect.stringContaining('module.exports = 1'),
    branches: [{ files: ['two.cjs'], check: 'passed' }],
    kept: [{ files: ['out/report.md'] }],
  })
  expect(readFileSync(join(result.kept[0].folder, 'out/report.md'), 'utf8')).toBe('found\n')
})
