import { renameSync, writeFileSync } from 'node:fs'
import { callTool, never, startRondo, until } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { expect } from 'vitest'
import { confirm, project, shows, workflow } from './harness.ts'

const asked = (model, prompt) => model.requests.filter(request => request.prompt.startsWith(prompt)).length

browserTest('a live run is followed, stopped and resumed, and no finished work is done twice', async () => {
  const script = `phase('Plan'); log('planning'); await agent('plan')
    phase('Work'); return parallel(['build', 'polish'].map(task => () => agent(task)))`
  let resumed = false
  const { viewer, cwd, env, model } = await project(
    ({ prompt, exchanges }) => {
      if (resumed || prompt === 'plan') return `did ${prompt.split('\n')[0]}`
      const slow = callTool('bash', { command: 'sleep 600', description: 'Build' })
      return exchanges.length === 0 ? { ...slow, text: 'Building now.' } : never()
    },
    { files: { 'job.js': script } },
  )
  const { page, errors } = await openPage(viewer.link())
  await shows(page.getByRole('main'), 'No runs yet')

  const run = startRondo(['run', 'job.js', '--concurrency', '1'], { cwd, env })
  await page.getByRole('link', { name: 'job' }).click()
  await shows(page.getByRole('treeitem', { name: 'Running build' }), 'in bash')
  await shows(page.getByRole('group', { name: 'Show only' }).getByText('Queued'), '1')
  await page.getByRole('treeitem', { name: 'build' }).click()
  await page.getByRole('link', { name: 'transcript' }).click()
  await shows(page.getByRole('complementary'), 'Building now.')
  await shows(page.getByRole('complementary'), 'sleep 600')

  await confirm(page, 'Stop run')
  await shows(page.getByRole('status'), 'Cancelled')
  expect((await run.exit).code).toBe(130)
  await page.getByRole('treeitem', { name: 'Interrupted build' }).waitFor()

  resumed = true
  await confirm(page, 'Resume')
  await shows(page.getByRole('status'), 'Completed')
  await shows(page.getByRole('complementary'), 'did build')
  await page.getByRole('link', { name: 'result' }).click()
  await shows(page.getByRole('region', { name: 'Result' }), 'did polish')
  await page.getByRole('link', { name: 'log' }).click()
  await shows(page.getByRole('region', { name: 'Log' }), 'planning')
  expect(asked(model, 'plan')).toBe(1)
  expect(errors).toEqual([])
})

browserTest(
  'of children with one label only the chosen is stopped, and a retry makes only that call again',
  async () => {
    const script = `return parallel(['one', 'two', 'three'].map(task => () => agent(task, { label: 'twin' })))`
    const gate = Promise.withResolvers()
    const { viewer, model, rondo } = await project(({ prompt }) => gate.promise.then(() => `did ${prompt}`))
    const run = await rondo.start(workflow(script))
    const runId = run.id
    const { page } = await openPage(viewer.link(runId))
    const [twins, panel] = [page.getByRole('treeitem'), page.getByRole('complementary')]
    await twins.nth(1).click()
    await shows(panel, 'two')
    await confirm(page, 'Stop agent')
    await page.getByRole('treeitem', { name: 'Failed twin', selected: true }).waitFor()
    gate.resolve()
    expect((await run.result).value).toEqual(['did one', null, 'did three'])
    await shows(page.getByRole('status'), 'Partial')

    await confirm(page, 'Retry failed')
    await shows(page.getByRole('status'), 'Completed')
    expect(page.url()).toContain(rondo.read(runId).summary.fork)
    expect(rondo.runs.readLatest(runId).end.value).toEqual(['did one', 'did two', 'did three'])
    expect([asked(model, 'one'), asked(model, 'three')]).toEqual([1, 1])
    await page.getByRole('treeitem', { name: 'Reused twin' }).first().click()
    await shows(panel, 'An earlier run did this work')
    await shows(panel, 'Prompt')
  },
)

browserTest('a resume that is refused says why, and a run at its budget goes on with a larger one', async () => {
  const { finish, cwd, env } = await project(() => ({ text: 'ok', usage: { input: 9000, output: 1000 } }))
  const runId = await finish(workflow(`await agent('a'); await agent('b'); return agent('c')`, { budget: 10_000 }))
  const viewer = startRondo(['view', runId], { env })
  const { page } = await openPage(await until(() => /^http\S+(?=\n)/.exec(viewer.stdout)?.[0]))
  await shows(page.getByRole('status'), 'Stopped')

  await page.getByRole('button', { name: 'Resume' }).click()
  expect(await page.getByLabel('Budget, such as').inputValue()).toBe('20000')
  await page.keyboard.press('Escape')

  renameSync(cwd, `${cwd}-moved`)
  try {
    await confirm(page, 'Resume', '50000')
    await shows(page.getByRole('dialog').getByRole('alert'), 'which is gone')
  } finally {
    renameSync(`${cwd}-moved`, cwd)
  }
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click()
  await shows(page.getByRole('status'), 'Completed')
  await shows(page.getByRole('main'), '30k of 50k')

  viewer.signal('SIGINT')
  expect((await viewer.exit).code).toBe(0)
  await shows(page.getByRole('alert'), 'The viewer does not answer')
  expect(await page.getByRole('treeitem').count()).toBe(3)
})

browserTest('Ralph goes on past its cap from the page, and outlives the viewer', async () => {
  const gate = Promise.withResolvers()
  const report = status =>
    callTool('structured_output', {
      status,
      summary: 'Worked',
      evidence: ['seen'],
      nextSteps: status === 'complete' ? [] : ['More'],
      blocker: '',
    })
  const { finish, env, rondo } = await project(({ prompt }) =>
    prompt.includes('round 1 of') ? report('continue') : gate.promise.then(() => report('complete')),
  )
  const runId = await finish({ kind: 'ralph', objective: 'Work', maxRounds: 1 })
  const viewer = startRondo(['view', runId], { env })
  const { page } = await openPage(await until(() => /^http\S+(?=\n)/.exec(viewer.stdout)?.[0]))
  await confirm(page, 'Resume')
  await shows(page.getByRole('article').first(), 'Running')
  viewer.signal('SIGINT')
  await viewer.exit
  gate.resolve()
  await until(() => rondo.read(runId).summary.status !== 'running')
  expect(rondo.read(runId)).toMatchObject({ summary: { status: 'completed' }, rounds: [{ round: 1 }, { round: 2 }] })
})

browserTest('a script that is at fault gets a command, and no button that would only fail again', async () => {
  const { finish, viewer } = await project(never)
  const runId = await finish(workflow('return typo'))
  const { page } = await openPage(viewer.link(runId))
  await shows(page.getByRole('main'), `rondo resume ${runId} --script`)
  expect(await page.getByRole('button', { name: /Resume|Retry/ }).count()).toBe(0)
})

browserTest('a resume after files have changed offers both ways on, and a kept result is marked', async () => {
  let mended = false
  const { viewer, cwd, finish } = await project(() => (mended ? 'ok' : { status: 400 }), { files: { code: 'one' } })
  const runId = await finish(workflow(`const { stdout } = await exec('cat code'); await agent('go'); return stdout`))
  writeFileSync(`${cwd}/code`, 'two')
  mended = true
  const { page } = await openPage(viewer.link(runId))
  await confirm(page, 'Retry failed')
  await shows(page.getByRole('dialog'), 'Changed: code')
  await page.getByRole('dialog').getByRole('button', { name: 'Keep' }).click()
  await shows(page.getByRole('status'), 'Completed')
  await shows(page.getByRole('main'), 'This result may be stale')

  await confirm(page, 'Recheck')
  await expect.poll(() => page.getByRole('main').innerText(), { timeout: 30_000 }).not.toContain('may be stale')
  await page.getByRole('link', { name: 'result' }).click()
  await shows(page.getByRole('region', { name: 'Result' }), 'two')
})
