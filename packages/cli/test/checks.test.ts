import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, OUTSIDE_TEMP, runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

const bash = command => callTool('bash', { command, description: 'Work' })
const answer = value => callTool('structured_output', value)

async function project(files, script) {
  const cwd = scratch(files, OUTSIDE_TEMP)
  const init = 'git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm Start'
  execFileSync('sh', ['-c', init], { cwd })
  const model = await startModel(script)
  const options = { cwd, model, env: { RONDO_HOME: scratch(), PAYMENTS_TEST_KEY: 'withheld-value' } }
  async function json(...args) {
    const { code, stdout, stderr } = await runRondo([...args, '--json'], options)
    return { code, stderr, ...JSON.parse(stdout) }
  }
  const read = name => readFileSync(join(cwd, name), 'utf8')
  return { model, json, read, options, text: async (...args) => (await runRondo(args, options)).stdout }
}

/** It edits its file, and says that all is well. */
function migrator({ prompt, exchanges }) {
  if (prompt.startsWith('Several')) return answer({ recipe: 'Say new.', files: ['a.js', 'b.js'] })
  const file = /Your files:\n(.*)/.exec(prompt)[1]
  if (exchanges.length === 0) return bash(`printf new > ${file}`)
  return answer({ files: [{ file, outcome: 'changed', note: 'The check passed.' }] })
}
const migrate = check => ['run', 'migrate', '--args', JSON.stringify({ task: 'Renew', filesPerAgent: 1, check })]

test.each([
  ['false', 4, 'failed', 'old'],
  ['grep -q old a.js b.js', 4, 'failed-merged', 'old'],
  ['grep -q new a.js b.js', 0, 'passed', 'new'],
])('what migrate leaves is applied only if the host saw it pass (%s)', async (check, code, verdict, content) => {
  const { json, read } = await project({ 'a.js': 'old', 'b.js': 'old' }, migrator)
  const run = await json(...migrate(check))
  expect(run).toMatchObject({ code, branches: [{ check: verdict }, { check: verdict }] })
  expect(run.value.changed).toHaveLength(code === 0 ? 2 : 0)
  expect([(await json('apply', run.runId)).code, read('a.js'), read('b.js')]).toEqual([code, content, content])
})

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

test('a result names kept files and the sandbox’s notes, as do `show` and a resume', async () => {
  const script = `return agent('Go', { label: 'writer', isolation: 'worktree', check: 'test -z "$PAYMENTS_TEST_KEY"' })`
  const { json, text } = await project({ 'flow.js': script, '.gitignore': 'out/' }, ({ exchanges }) =>
    exchanges.length === 0 ? bash('mkdir out; echo found > out/report.md; echo true > .envrc') : 'done',
  )
  const run = await json('run', 'flow.js')
  expect(run.stderr).toMatch(/--env PAYMENTS_TEST_KEY[^]*writer/)
  const shown = await json('show', run.runId)
  expect(shown).toMatchObject({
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

test('the ignored files and the notes of a run that was killed are named after a resume', async () => {
  let killed = false
  const script = `await exec('touch ${join(scratch({}, OUTSIDE_TEMP), 'decoy')}'); return agent('Go', { isolation: 'worktree' })`
  const { json, model, options } = await project({ 'flow.js': script, '.gitignore': 'out/' }, ({ exchanges }) => {
    if (killed) return 'done'
    return exchanges.length === 0 ? bash('mkdir out; echo found > out/report.md') : never()
  })
  const rondo = startRondo(['run', 'flow.js'], options)
  await until(() => model.requests.length === 2, 60_000)
  rondo.signal('SIGKILL')
  const runId = /\(run (\S+)\)/.exec((await rondo.exit).stderr)[1]
  killed = true
  await json('resume', runId)
  const { kept, sandbox } = await json('show', runId)
  expect(sandbox).toMatchObject([{ subject: expect.stringContaining('decoy') }])
  expect(kept.map(({ folder }) => readFileSync(join(folder, 'out/report.md'), 'utf8'))).toEqual(['found\n'])
})
