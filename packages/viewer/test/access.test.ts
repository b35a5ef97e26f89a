import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { never, runRondo, scratch, startSeamHost } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { RunStore } from '@rondo/runs/journal/store'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startViewer } from '../src/index.ts'
import { shows } from './harness.ts'

/** A viewer over one run that goes on until it is stopped. */
async function viewing() {
  const store = new RunStore(scratch())
  const host = await startSeamHost({ journal: store.root, reply: never })
  const run = host.start(`await agent('a private prompt')`)
  const resume = vi.fn()
  const viewer = await startViewer({ store, resume })
  onTestFinished(() => viewer.close())
  const { origin, port } = new URL(viewer.link())
  const token = viewer.link().split('token=')[1]
  async function ask(method, path, headers, body) {
    const [response] = await once(request(`${origin}${path}`, { method, headers }).end(body), 'response')
    return { status: response.statusCode, body: await json(response) }
  }
  return { store, run, resume, viewer, origin, port, token, ask, own: { origin, authorization: `Bearer ${token}` } }
}

test('nothing is read or done without the token, from another origin or under another name', async () => {
  const { ask, own, run, store, resume, port, token } = await viewing()
  const base = `/api/runs/${run.id}`
  const reads = ['/api/runs', base, `${base}/script`, `${base}/transcript/0`].map(path => ['GET', path])
  const writes = ['stop', 'stop-call', 'resume'].map(name => ['POST', `${base}/${name}`])
  for (const [method, path] of [...reads, ...writes]) {
    const status = async (headers, query = '') => (await ask(method, path + query, headers)).status
    expect(await status({ origin: own.origin }, `?token=${token}`)).toBe(401)
    expect(await status({ ...own, authorization: own.authorization.slice(0, -1) })).toBe(401)
    expect(await status({ ...own, origin: 'http://127.0.0.1:1' })).toBe(403)
    expect(await status({ ...own, origin: 'null' })).toBe(403)
    expect(await status({ ...own, host: `site.invalid:${port}`, origin: `http://site.invalid:${port}` })).toBe(403)
  }
  for (const [, path] of writes) {
    expect((await ask('POST', path, { authorization: own.authorization })).status).toBe(403)
    expect((await ask('GET', path, own)).status).toBe(404)
  }
  expect(resume).not.toHaveBeenCalled()
  expect(store.read(run.id).summary.status).toBe('running')

  expect(await ask('POST', `${base}/stop`, own)).toEqual({ status: 200, body: { runId: run.id } })
  expect((await run.result).stopReason).toBe('cancelled')
})

test('a request that makes no sense gets the reason', async () => {
  const { ask, own, run, resume } = await viewing()
  const problem = async (...args) => (await ask(args[0], `/api/runs/${args[1]}`, own, args[2])).body.problem
  expect(await problem('GET', '..%2F..')).toContain('There is no run')
  expect(await problem('GET', `${run.id}/constructor`)).toContain('nothing at this address')
  expect(await problem('GET', `${run.id}/call/7`)).toContain('has no call 7')
  expect(await problem('POST', `${run.id}/resume`, '{"retryFailed":false,"budget":"--yes"}')).toContain(
    'request.budget',
  )
  expect(await problem('POST', `${run.id}/stop-call`, '{')).toContain('expected object')
  expect(resume).not.toHaveBeenCalled()
})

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
  const { origin, run, store, own } = await viewing()
  const site = createServer((_, response) => response.end('another site')).listen(0, '127.0.0.1')
  await once(site, 'listening')
  onTestFinished(() => site.close().closeAllConnections())
  const { page } = await openPage(`http://127.0.0.1:${site.address().port}`)
  const post = init =>
    page.evaluate(
      ([url, init]) =>
        fetch(url, { method: 'POST', ...init }).then(
          ({ status }) => status,
          () => 'refused',
        ),
      [`${origin}/api/runs/${run.id}/stop`, init],
    )
  expect(await post({ headers: { authorization: own.authorization } })).toBe('refused')
  expect(await post({ mode: 'no-cors' })).toBe('refused')
  expect(store.read(run.id).summary.status).toBe('running')
})

browserTest('an unknown run and a damaged journal are explained', async () => {
  const { viewer, run, store } = await viewing()
  const { page } = await openPage(viewer.link('0000'))
  await shows(page.getByRole('alert'), 'There is no run "0000"')
  run.cancel()
  await run.dispose()
  appendFileSync(store.folder(run.id).journal, 'rubbish\n{}\n')
  await page.getByRole('link', { name: 'All runs' }).click()
  await page.getByRole('link', { name: '(unreadable)' }).click()
  await shows(page.getByRole('alert'), 'is damaged at line')
})

test('rondo view refuses a port that is taken and a run that is not there', async () => {
  const { port } = await viewing()
  const [taken, unknown] = await Promise.all([runRondo(['view', '--port', port]), runRondo(['view', 'abc'])])
  expect(taken).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(`cannot listen on port ${port}`) })
  expect(unknown).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('There is no run "abc"') })
})
