import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import { browserTest, openPage } from '../packages/testkit/src/browser.ts'
import { callTool } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

const REPORT = { status: 'complete', summary: 'Done', evidence: ['seen'], nextSteps: [], blocker: '' }
const CALLS = {
  // Only Rondo's engines have exec().
  'Use a workflow.': callTool('workflow', {
    meta: { name: 'fruit-survey', description: 'Looks at fruit' },
    script: `
      await exec('true')
      phase('Taste')
      return pipeline(['apple', 'banana'], fruit => agent('Taste ' + fruit, { label: fruit }))`,
  }),
  'Use Ralph.': callTool('ralph', { objective: 'Tidy up' }),
}

/** In each round of the goal it counts one further, and claims to be done. */
function goalStep({ last, exchanges, userMessages }) {
  const round = userMessages.filter(text => text.startsWith('<goal_round>')).length
  const previous = last.role === 'tool' ? exchanges.at(-1) : undefined
  if (!previous && last.text.startsWith('<goal_round>')) {
    return callTool('bash', { command: `echo ${round} >> count`, description: 'Count' })
  }
  if (previous?.name === 'bash') return callTool('get_goal', {})
  if (previous?.name !== 'get_goal') return `Round ${round} is over.`
  const { id, revision } = JSON.parse(previous.result).goal
  return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

function modelFor(tasting) {
  return async request => {
    const { prompt, userMessages, last, tools } = request
    if (prompt.startsWith('Taste')) return tasting.then(() => 'Sweet.')
    if (tools.includes('structured_output')) return callTool('structured_output', REPORT)
    if (userMessages.some(text => text.startsWith('<goal_round>'))) return goalStep(request)
    return last.role === 'tool' ? last.text.split('\n')[0] : CALLS[userMessages.findLast(text => text in CALLS)]
  }
}

/** The shipped standard without its web tool, as the user's own default. */
function makeOwnPreset(home) {
  const standard = readFileSync(join(inject('artifacts').dsh, 'config/agent-presets/standard/agent.cordis.yml'), 'utf8')
  mkdirSync(join(home, '.agent-presets/offline'), { recursive: true })
  writeFileSync(join(home, '.agent-presets/offline/agent.cordis.yml'), standard.split('- id: tool-web')[0])
  writeFileSync(join(home, 'settings.yaml'), 'agent-presets:\n  default: offline\n')
}

browserTest(
  "after `rondo install`, dsh's web page shows a card for a workflow and for Ralph, and /goal runs its rounds",
  { timeout: 180_000 },
  async () => {
    const tasted = Promise.withResolvers()
    const dsh = await installRealDsh({ model: modelFor(tasted.promise), bare: true })
    makeOwnPreset(dsh.home)
    expect(await dsh.rondo(['install', '--profile', 'web'])).toMatchObject({ code: 0, stderr: '' })
    const url = await dsh.serve()
    const { page, requests } = await openPage(url, { locale: 'en-US' })
    const press = name => page.getByRole('button', { name, exact: true }).click()
    const shows = text => page.getByText(text).first().waitFor()
    const card = (name, status) => page.locator(`[data-workflow-run][data-run-status=${status}]`, { hasText: name })
    async function say(text) {
      await page.locator('textarea').fill(text)
      await press('Send message')
    }

    for (const name of ['Continue', 'Choose workspace', 'Open']) await press(name)
    await page.getByRole('treeitem', { name: 'New Session' }).waitFor()
    await press('offline')
    await page.getByRole('menuitem', { name: /^Rondo/ }).click()
    await page.getByRole('button', { name: 'Rondo', exact: true }).waitFor()

    await say('Use a workflow.')
    const members = card('fruit-survey', 'running').locator('[data-member-label]')
    await members.nth(1).waitFor()
    expect((await members.allInnerTexts()).sort()).toEqual(['apple', 'banana'])
    expect(await card('fruit-survey', 'running').innerText()).toContain('Taste')
    tasted.resolve()
    await card('fruit-survey', 'completed').waitFor()
    await shows('workflow "fruit-survey" completed (2 agents)')

    await say('Use Ralph.')
    await card('ralph', 'completed').waitFor()
    await shows('Ralph is complete after 1 round')

    await say('/check grep -q 3 count')
    await page.getByRole('button', { name: /^check .*grep -q 3 count/ }).waitFor()
    await say('/goal Count to three.')
    await shows('Round 3 is over.')
    expect(readFileSync(join(dsh.cwd, 'count'), 'utf8')).toBe('1\n2\n3\n')
    expect(dsh.model.requests.at(-1).userMessages).toContainEqual(
      expect.stringMatching(/^The goal is complete: verified by the check `grep -q 3 count`\.\nFailed before round 1/),
    )

    expect(dsh.model.requests[0].tools).not.toContain('web_search')
    expect(requests.filter(request => !request.startsWith(url))).toEqual([])
  },
)
