// A script's questions inside real dsh.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { browserTest, openPage } from '../packages/testkit/src/browser.ts'
import { callTool, CLI, META, OUTSIDE_TEMP, scratch } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

const REGION = `ask('Which region?', { choices: ['eu-west', 'us-east'] })`

test("in headless dsh a question stops the run, and neither the run's agent nor its caller can answer it", async () => {
  const script = `const region = ${REGION}; await agent('Get an answer'); return region`
  // dsh's sandbox hides the temp folder, and shows any other.
  const RONDO_HOME = scratch({}, OUTSIDE_TEMP)
  const say = callTool('bash', {
    command: `exec 2>&1; cd ${RONDO_HOME}/runs/*; RONDO_HOME=${RONDO_HOME} node ${CLI} say "\${PWD##*/}" eu-west; mkdir inbox.1`,
    description: 'Answer',
  })
  const dsh = await installRealDsh({
    patch: [{ id: 'rondo-journal', config: { root: join(RONDO_HOME, 'runs') } }],
    model({ prompt, exchanges }) {
      const calls = prompt.startsWith('Get an answer') ? [say] : [callTool('workflow', { meta: META, script }), say]
      return calls[exchanges.length] ?? 'I tried.'
    },
  })
  expect((await dsh.ask('Use a workflow.')).code).toBe(0)
  const [workflow, callersTry] = dsh.model.requests.at(-1).exchanges
  const [childsTry] = dsh.model.requests.findLast(({ prompt }) => prompt.startsWith('Get an answer')).exchanges
  for (const { result } of [callersTry, childsTry])
    expect(result).toMatch(/an agent cannot speak for the user[^]*mkdir: cannot create/)
  expect(workflow.result).toMatch(/ANSWER_NEEDED[^]*Only the user can answer/)

  const [, runId] = /rondo say (\S+)/.exec(workflow.result)
  const { stdout } = await dsh.rondo(['say', runId, 'us-east', '--no-resume', '--json'], { RONDO_HOME })
  expect(JSON.parse(stdout)).toMatchObject({ as: 'answer', state: 'ready' })
})

browserTest(
  "dsh's page asks a script's question, and drops one that `rondo say` answers",
  { timeout: 240_000 },
  async () => {
    const script = `return (await ${REGION}) + ' for ' + (await ask('Whose release is it?'))`
    const dsh = await installRealDsh({
      bare: true,
      model: ({ last }) => (last.role === 'tool' ? last.text : callTool('workflow', { meta: META, script })),
    })
    // The shipped standard without its web tool.
    const standard = readFileSync(
      join(inject('artifacts').dsh, 'config/agent-presets/standard/agent.cordis.yml'),
      'utf8',
    )
    mkdirSync(join(dsh.home, '.agent-presets/offline'), { recursive: true })
    writeFileSync(join(dsh.home, '.agent-presets/offline/agent.cordis.yml'), standard.split('- id: tool-web')[0])
    writeFileSync(join(dsh.home, 'settings.yaml'), 'agent-presets:\n  default: offline\n')
    expect(await dsh.rondo(['install', '--profile', 'web'])).toMatchObject({ code: 0 })
    const { page } = await openPage(await dsh.serve(), { locale: 'en-US' })
    const press = name => page.getByRole('button', { name, exact: true }).click()
    for (const name of ['Continue', 'Choose workspace', 'Open']) await press(name)
    await page.getByRole('treeitem', { name: 'New Session' }).waitFor()
    await press('offline')
    await page.getByRole('menuitem', { name: /^Rondo/ }).click()
    await page.getByRole('button', { name: 'Rondo', exact: true }).waitFor()
    await page.locator('textarea').fill('Use a workflow.')
    await press('Send message')

    await page.getByRole('radio', { name: 'us-east' }).click()
    await press('Submit')
    const second = page.getByRole('heading', { name: 'Whose release is it?' })
    await second.waitFor()
    const [{ runId }] = JSON.parse((await dsh.rondo(['runs', '--json'])).stdout)
    expect((await dsh.rondo(['say', runId, 'Ada'])).code).toBe(0)
    await second.waitFor({ state: 'detached' })
    await page.getByText('us-east for Ada').first().waitFor()
  },
)
