import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { never } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { expect, onTestFinished } from 'vitest'
import { project, shows, workflow } from './harness.ts'

async function viewing() {
  const { rondo, viewer } = await project(never)
  const run = await rondo.start(workflow(`await agent('a private prompt')`))
  return { rondo, viewer, run, origin: new URL(viewer.link()).origin, token: viewer.link().split('token=')[1] }
}

browserTest('the token leaves the address bar, and a page without it is told what to do', async () => {
  const { viewer, run, token, origin } = await viewing()
  const { page, requests } = await openPage(`${origin}/#/runs/${run.id}?token=wrong`)
  await shows(page.getByRole('alert'), 'Open the link that rondo view printed')
  expect(await page.content()).not.toContain('a private prompt')

  await page.goto(viewer.link(run.id))
  await shows(page.getByRole('tree'), 'a private prompt')
  expect(page.url()).toBe(`${origin}/#/runs/${run.id}`)
  await page.reload()
  await shows(page.getByRole('tree'), 'a private prompt')
  expect(requests.map(url => url.split('#')[0]).join()).not.toContain(token)
})

browserTest("another site's page cannot stop a run, even with the token", async () => {
  const { origin, run, rondo, token } = await viewing()
  const site = createServer((_, response) => response.end('another site')).listen(0, '127.0.0.1')
  await once(site, 'listening')
  onTestFinished(() => site.close().closeAllConnections())
  const { page } = await openPage(`http://127.0.0.1:${site.address().port}`)
  const post = init =>
    page.evaluate(
      ([url, init]) =>
        fetch(url, { method: 'POST', body: '{"type":"stop"}', ...init }).then(
          ({ status }) => status,
          () => 'refused',
        ),
      [`${origin}/api/runs/${run.id}/send`, init],
    )
  expect(await post({ headers: { authorization: `Bearer ${token}` } })).toBe('refused')
  expect(await post({ mode: 'no-cors' })).toBe('refused')
  expect(rondo.read(run.id).summary.status).toBe('running')
})

browserTest('an unknown run and a damaged journal are explained', async () => {
  const { viewer, run, rondo } = await viewing()
  const { page } = await openPage(viewer.link('0000'))
  await shows(page.getByRole('alert'), 'There is no run "0000"')
  run.cancel()
  await run.result
  appendFileSync(rondo.runs.locate(run.id).journal, 'rubbish\n{}\n')
  await page.getByRole('link', { name: 'All runs' }).click()
  await page.getByRole('link', { name: 'script' }).click()
  await shows(page.getByRole('main'), 'damaged')
})
