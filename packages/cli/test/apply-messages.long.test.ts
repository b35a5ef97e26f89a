import { callTool, runRondo, startModel, startRondo } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { developer, LINES } from '../../runs/test/developer.ts'

const SCRIPT = `return pipeline(["A", "B"], label => agent("echo " + label + " > a.txt", { label, isolation: "worktree" }))`

const typing =
  ({ cwd, env }, model) =>
  (...args) =>
    runRondo(args, { cwd, env, model })
const spawning =
  ({ env }) =>
  (...args) =>
    startRondo(args, { env }).exit

test('when two children edit one file, neither update is lost, and the conflict is reported with both branches', async () => {
  const me = developer(`echo '${SCRIPT}' > w.js`)
  const model = await startModel(({ prompt: command, exchanges }) =>
    exchanges.length === 0 ? callTool('bash', { command, description: 'Do it' }) : 'done',
  )
  const rondo = typing(me, model)
  const run = await rondo('run', 'w.js', '--json')
  const {
    runId,
    value,
    branches: [first, second],
  } = JSON.parse(run.stdout)
  expect([run.code, value, me.sh('cat a.txt')]).toEqual([0, ['done', 'done'], LINES])
  for (const output of [run.stderr, (await rondo('show', runId)).stdout]) {
    expect(output).toContain(`- ${first.name} (${first.label}): a.txt\n`)
    expect(output).toContain(`rondo apply ${runId}`)
  }

  const { code, stdout, stderr } = await spawning(me)('apply', runId.slice(0, 8))
  expect(code).toBe(4)
  expect(stdout).toMatch(new RegExp(`^conflict +${second.name} .*\n +a.txt is also changed by ${first.name}$`, 'm'))
  for (const command of [`git cherry-pick ${second.name}`, `rondo undo ${runId}`, `git branch -D ${first.name}`])
    expect(stderr).toContain(`\n  ${command}\n`)
  expect(me.sh(`cat a.txt; git show ${second.name}:a.txt`)).toBe(`${first.label}\n${second.label}\n`)
})

test('apply says why a branch is held back, the command that it advises merges it, and a failure changes no file', async () => {
  const me = developer()
  const { runId } = me.work({ B: 'touch B', C: 'touch C' }, { B: { check: 'failed' }, C: { check: 'failed-merged' } })
  const rondo = typing(me)
  const { code, stdout, stderr } = await rondo('apply', runId)
  expect([code, stdout]).toEqual([
    4,
    expect.stringMatching(/^held back .*: B\n +Its check failed\.\nheld back .*: C\n +Its check passed alone/),
  ])
  const advised = /name it:\n +rondo (.*)/.exec(stderr)[1].split(' ')
  me.sh('mkfifo B')
  expect(await rondo(...advised)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/could not be applied: .*\nNo file was changed\.\nRemove/),
  })
  me.sh('rm B')
  expect(JSON.parse((await rondo(...advised, '--json')).stdout)).toMatchObject({
    ...{ runId, status: 'completed', cwd: me.cwd, errors: [], kept: [], recovered: [], warnings: [] },
    branches: [{ outcome: 'applied' }, { outcome: 'applied' }],
  })
})

test('undo names the files that conflict or that it changes, and prune the runs that go and the folders that stay', async () => {
  const me = developer()
  const { runId, names } = me.work({ A: 'echo A > a.txt' })
  await me.apply(runId)
  me.sh('echo mine > a.txt')
  expect(await typing(me)('undo', runId)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No file was changed.\n  a.txt, which was like'),
  })
  me.sh(`echo A > a.txt; mkdir -p "$RONDO_HOME/kept/${runId}"`)
  const rondo = spawning(me)
  expect(await rondo('undo', runId)).toEqual({
    code: 0,
    stdout: 'a.txt\n',
    stderr: `Took back ${names[0]}, which changes 1 file in ${me.cwd}.\n`,
  })
  const { code, stdout, stderr } = await rondo('prune', runId, '--json')
  expect([code, JSON.parse(stdout)]).toMatchObject([0, [{ runId }]])
  expect(stderr).toMatch(
    new RegExp(
      `^  ${runId}  w \\(completed\\)\nRemoved 1 run of 1.\nThese folders stay.*\n  ${me.home}/kept/${runId}\n$`,
    ),
  )
})
