import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { answer, bash, migrate, migrator, project } from './project.ts'

test('a dry run shows each check and the merged one, and runs neither', async () => {
  const { text, model } = await project({ 'a.js': 'old' }, migrator)
  const shown = await text(...migrate('no-such-runner'), '--dry-run')
  expect(shown).toMatch(
    /worktree, schema, check: no-such-runner\n[^]*Merge: .*\n +check +no-such-runner +on the merged work/,
  )
  expect(model.requests).toEqual([])
})

/** It fails if the lock is held, which it is for as long as the daemon lives. */
const DAEMON = `setsid flock lock sh -c 'touch up; sleep 600' >/dev/null 2>&1 & until test -e up; do sleep 0.05; done`
const NO_DAEMON = 'test -e up && flock -n lock true'

test('what an agent left running is ended before its check counts, in a worktree and in a loop', async () => {
  const script = `return agent('Go', { isolation: 'worktree', check: '${NO_DAEMON}' })`
  const report = { status: 'complete', summary: 'Done.', evidence: ['It is.'], nextSteps: [], blocker: '' }
  const { json } = await project({ 'flow.js': script }, ({ exchanges, tools }) => {
    if (exchanges.length === 0) return bash(DAEMON)
    return tools.includes('structured_output') ? answer(report) : 'done'
  })
  expect(await json('run', 'flow.js')).toMatchObject({ code: 0, value: 'done' })
  expect((await json('ralph', 'Go', '--check', NO_DAEMON, '--max-rounds', '1')).code).toBe(0)
})

const FILES = {
  'w.js': `return agent('Work', { isolation: 'worktree', label: 'writer', check: 'test -z "$PAYMENTS_TEST_KEY" && node --env-file=.env test.cjs' })`,
  '.gitignore': 'node_modules/\n.env\nout/\n',
  '.env': 'WANTED=3\n',
  'node_modules/one/index.js': 'module.exports = 1\n',
  'test.cjs': `require('assert').equal(require('one') + require('./two.cjs') + require('./out/zero.cjs'), process.env.WANTED)\n`,
}
const STEPS = [
  callTool('read', { file_path: 'node_modules/one/index.js' }),
  callTool('write', { file_path: 'two.cjs', content: 'module.exports = 2\n' }),
  callTool('write', { file_path: 'out/report.md', content: 'found\n' }),
  bash('echo true > .envrc'),
]

test('an isolated agent’s tools and check have the ignored files, and its kept files and the sandbox’s notes are named', async () => {
  const { json, text } = await project(FILES, ({ exchanges }) => STEPS[exchanges.length] ?? exchanges[0].result)
  const run = await json('run', 'w.js', '--setup', 'mkdir out; echo "module.exports = 0" > out/zero.cjs')
  expect(run.stderr).toMatch(/--env PAYMENTS_TEST_KEY[^]*writer/)
  const shown = await json('show', run.runId)
  expect(shown).toMatchObject({
    status: 'completed',
    value: expect.stringContaining('module.exports = 1'),
    branches: [{ files: ['.envrc', 'two.cjs'], check: 'passed' }],
    kept: [{ label: 'writer', files: ['out/report.md'] }],
    sandbox: [
      { kind: 'variable', subject: 'PAYMENTS_TEST_KEY' },
      { kind: 'autorun', subject: expect.stringContaining('.envrc') },
    ],
  })
  const { kept, sandbox } = shown
  expect(readFileSync(join(kept[0].folder, 'out/report.md'), 'utf8')).toBe('found\n')
  await json('resume', run.runId)
  expect(await json('show', run.runId)).toMatchObject({ kept, sandbox })
  const page = await text('show', run.runId)
  for (const words of [kept[0].folder, sandbox[0].message]) expect(page).toContain(words)
})
