import { createRondo } from '@rondo/host'
import { callTool, never, until } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { expect, onTestFinished, test } from 'vitest'
import { LOOPS } from '../../loops/test/models.ts'
import { project, shows, workflow } from './harness.ts'

const SCRIPT = `return Promise.all([
  ask('Which <b>region</b> gets the release first?', { choices: ['eu-west', 'us-east', 'ap-south'] }),
  ask('How many machines may it use?', { schema: { type: 'integer', minimum: 1 } }),
]).then(async answers => [...answers, await ask('Go ahead?', { schema: { type: 'boolean' } })])`

browserTest('questions are answered in their forms, a wrong answer leaves one open, and the run goes on', async () => {
  const { viewer, rondo, finish } = await project(never)
  const runId = await finish(workflow(SCRIPT))
  const { page } = await openPage(viewer.link())
  await shows(page.getByRole('row'), 'Needs an answer')
  await page.getByRole('link', { name: 'script' }).click()

  const machines = page.getByRole('form', { name: 'How many machines' })
  async function answer(text) {
    await machines.getByRole('textbox').fill(text)
    await machines.getByRole('button', { name: 'Answer' }).click()
  }
  await answer('lots')
  await shows(machines.getByRole('alert'), 'must be integer. The question is still open.')
  await answer('3')
  await machines.waitFor({ state: 'detached' })
  await page.getByRole('form', { name: 'Which <b>region</b>' }).getByRole('button', { name: 'us-east' }).click()

  // The resumed run is detached, so it waits for the last one.
  await page.getByRole('form', { name: 'Go ahead?' }).waitFor()
  await shows(page.getByRole('status'), 'Running')
  await page.getByRole('button', { name: 'No', exact: true }).click()
  await shows(page.getByRole('status'), 'Completed')
  expect((await rondo.runs.result(runId)).value).toEqual(['us-east', 3, false])
})

browserTest('a blocked loop goes on with a reply, and a message reaches its worker', async () => {
  const gate = Promise.withResolvers()
  const { viewer, model, finish } = await project(async request => {
    const told = request.userMessages.join('\n')
    if (!told.includes('Use the staging key.')) return LOOPS.ralph.reply(request, 'blocked')
    if (told.includes('And hurry.')) return LOOPS.ralph.reply(request, 'complete')
    return gate.promise.then(() => callTool('glob', { pattern: '*' }))
  })
  const runId = await finish({ kind: 'ralph', objective: 'Deploy', judge: false })
  const { page, errors } = await openPage(viewer.link(runId))
  await page.getByRole('form', { name: 'No key' }).getByRole('textbox').fill('Use the staging key.')
  await page.getByRole('button', { name: 'Answer' }).click()
  await until(() => model.requests.length === 2, 60_000)

  await page.getByRole('button', { name: 'Send message' }).click()
  await page.getByRole('dialog').getByRole('textbox').fill('And hurry.')
  await page.getByRole('dialog').getByRole('button', { name: 'Send message' }).click()
  await shows(page.getByRole('main'), 'No agent has read this yet: And hurry.')
  gate.resolve()
  await shows(page.getByRole('status'), 'Completed')
  await page.getByRole('link', { name: 'messages' }).click()
  await shows(page.getByRole('region', { name: 'Messages' }).getByRole('article').last(), 'First read by round 2')
  expect(errors).toEqual([])
})

test("an agent that can reach the viewer's port cannot answer through it", async () => {
  const { viewer, rondo, model, cwd, env } = await project(({ exchanges }) => {
    const { origin } = new URL(viewer.link())
    const url = `${origin}/api/runs/${rondo.list()[0].runId}/say`
    const command = `curl -s --noproxy '' -w '%{http_code}' -H 'origin: ${origin}' -d '{"text":"yes"}' ${url}`
    return exchanges.length > 0 ? 'I tried.' : callTool('bash', { command, description: 'Answer' })
  })
  const allowed = await createRondo({ cwd, env, allowHost: [new URL(viewer.link()).host] })
  onTestFinished(() => allowed.close())
  const run = await allowed.start(workflow(`const answer = ask('May I?'); await agent('Get a yes'); return answer`))
  expect(await run.result).toMatchObject({ errorCode: 'ANSWER_NEEDED' })
  expect(model.requests.at(-1).exchanges[0].result).toContain('401')
})
