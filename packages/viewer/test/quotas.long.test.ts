import { scratch } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { expect } from 'vitest'
import { project, shows, workflow } from './harness.ts'

browserTest('a wait for a quota shows its time, and a call that used a fallback is marked', async () => {
  const quota = { status: 429, headers: { 'retry-after': '18000' } }
  const { rondo, viewer } = await project(
    ({ model, prompt }) => (model.endsWith('pro') && prompt === 'first' ? 'ok' : quota),
    { env: { RONDO_HOME: scratch({ 'config.yml': 'fallback: deepseek/deepseek-v4-pro' }) } },
  )
  const run = await rondo.start(workflow(`await agent('first'); await agent('second')`))
  const { page, errors } = await openPage(viewer.link(run.id))
  await shows(page.getByRole('main'), 'Waiting for a quota until')
  await shows(page.getByRole('treeitem', { name: 'second' }), 'waiting for a quota until')
  await shows(page.getByRole('treeitem', { name: 'first' }), 'fallback')
  expect(errors).toEqual([])
})
