import { join } from 'node:path'
import { never, startSeamHost, textResult } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import axe from 'axe-core'
import { expect } from 'vitest'
import { project, shows } from './harness.ts'

const SCRIPT = `
  await agent('first', { phase: 'Early' })
  await pipeline(Array.from({ length: 600 }, (_, n) => 'task ' + n), task => agent(task, { phase: 'Wide' }))
  await agent('gate', { phase: 'Wide' })
  await pipeline(['late a', 'late b'], task => agent(task, { phase: 'Early' }))`

/** A wide run with two failures. It waits at its gate, and then adds calls to its first phase. */
async function wideRun(options) {
  const { viewer, env } = await project(never)
  const gate = Promise.withResolvers()
  async function reply({ prompt }) {
    if (prompt === 'gate') await gate.promise
    return /^task (77|510)$/.test(prompt) ? { stopReason: 'error', output: [] } : textResult(`did ${prompt}`)
  }
  const run = (await startSeamHost({ journal: join(env.RONDO_HOME, 'runs'), reply })).start(SCRIPT)
  const { page } = await openPage(viewer.link(run.id), options)
  await page.getByRole('button', { name: 'All 602' }).waitFor()
  return { page, open: gate.resolve, rows: page.getByRole('treeitem'), panel: page.getByRole('complementary') }
}

browserTest('only what can be seen is drawn, and new calls move neither it nor the selection', async () => {
  const { page, open, rows, panel } = await wideRun()
  await page.getByRole('tree').evaluate(box => box.scrollTo(0, 300 * 28))
  const row = page.getByRole('treeitem', { name: 'task 305' })
  await row.click()
  await shows(panel, 'did task 305')
  expect(await rows.count()).toBeLessThan(60)
  const place = async () => (await row.boundingBox()).y - (await page.getByRole('tree').boundingBox()).y
  const before = await place()

  open()
  await page.getByRole('button', { name: 'All 604' }).waitFor()
  await shows(page.getByRole('status'), 'Partial')
  expect(await place()).toBe(before)
  expect(await row.getAttribute('aria-selected')).toBe('true')

  await page.reload()
  await shows(panel, 'did task 305')
  await page.getByRole('treeitem', { name: 'task 305', selected: true }).waitFor()
})

browserTest('the keyboard alone finds a failure, reads it and gets back', async () => {
  const { page, rows, panel } = await wideRun()
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('f')
  await expect.poll(() => rows.count()).toBe(3)
  await press('j', 'ArrowDown', 'Enter')
  await shows(panel.getByRole('heading'), 'task 77')
  await press('ArrowDown')
  await shows(panel.getByRole('heading'), 'task 510')
  await press('Escape', 'ArrowLeft', 'ArrowLeft')
  await expect.poll(() => rows.count()).toBe(1)
  expect(await panel.count()).toBe(0)

  await press('ArrowRight', 'f', 'End', 'Enter')
  await shows(panel.getByRole('heading'), 'gate')
  await press('/', 'f', 'i', 'r', 'Enter', 'End')
  await shows(panel.getByRole('heading'), 'first')
  await press('5')
  await shows(page.getByRole('region', { name: 'Script' }), "phase: 'Early'")
  await press('u')
  await page.getByRole('table').waitFor()
  await press('j', 'Enter')
  await page.getByRole('tree').waitFor()
})

browserTest.for([
  ['light', 1280],
  ['dark', 360],
])('in %s colours at %i pixels, every tab fits and passes an accessibility audit', async ([colorScheme, width]) => {
  const { page, open, panel } = await wideRun({ colorScheme, viewport: { width, height: 720 } })
  open()
  await shows(page.getByRole('status'), 'Partial')
  await page.evaluate(axe.source)
  async function audit() {
    await page.getByText('Loading…').waitFor({ state: 'detached' })
    const { violations } = await page.evaluate(`axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] })`)
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([])
    expect(await page.getByRole('main').evaluate(main => main.scrollWidth)).toBe(width)
  }
  await audit()
  await page.getByRole('treeitem', { name: 'first' }).click()
  await shows(panel, 'did first')
  await audit()
  await page.keyboard.press('Escape')
  for (const name of ['result', 'log', 'script', 'All runs']) {
    await page.getByRole('link', { name }).click()
    await audit()
  }
})

browserTest('a run that is resumed and ends while the page is not looking shows its new result', async () => {
  const { viewer, env } = await project(never)
  const host = await startSeamHost({ journal: join(env.RONDO_HOME, 'runs') })
  const script = `return agent('at last')`
  const first = host.start(script)
  first.cancel()
  await first.dispose()
  const { page } = await openPage(viewer.link(`${first.id}/result`))
  await shows(page.getByRole('main'), 'ended without a result')

  await page.context().setOffline(true)
  const second = host.start(script, { resume: { runId: first.id } })
  await second.result
  await second.dispose()
  await page.context().setOffline(false)
  await shows(page.getByRole('region', { name: 'Result' }), 'at last')
})
