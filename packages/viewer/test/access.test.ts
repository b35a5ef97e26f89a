import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { never, runRondo } from '@rondo/testkit'
import { expect, test, vi } from 'vitest'
import { project, workflow } from './harness.ts'

/** A viewer over one run that goes on until it is stopped. */
async function viewing() {
  const { rondo, viewer } = await project(never)
  const run = await rondo.start(workflow(`await agent('a private prompt')`))
  const resume = vi.spyOn(rondo, 'resume')
  const { origin, port } = new URL(viewer.link())
  const token = viewer.link().split('token=')[1]
  async function ask(method, path, headers, body) {
    const [response] = await once(request(`${origin}${path}`, { method, headers }).end(body), 'response')
    return { status: response.statusCode, body: await json(response) }
  }
  return { rondo, run, resume, port, token, ask, own: { origin, authorization: `Bearer ${token}` } }
}

test('nothing is read or done without the token, from another origin or under another name', async () => {
  const { ask, own, run, rondo, resume, port, token } = await viewing()
  const base = `/api/runs/${run.id}`
  const reads = ['/api/runs', base, `${base}/script`, `${base}/transcript/0`].map(path => ['GET', path])
  const writes = ['send', 'resume'].map(name => ['POST', `${base}/${name}`])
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
  expect(rondo.read(run.id).summary.status).toBe('running')

  const stop = () => ask('POST', `${base}/send`, own, '{"type":"stop"}')
  expect(await stop()).toEqual({ status: 200, body: { runId: run.id } })
  expect((await run.result).status).toBe('cancelled')
  expect(await stop()).toEqual({ status: 409, body: { problem: 'The run has already ended.' } })
})

test('a request that makes no sense gets the reason, as do a port that is taken and a run that is not there', async () => {
  const { ask, own, run, resume, port } = await viewing()
  const problem = async (...args) => (await ask(args[0], `/api/runs/${args[1]}`, own, args[2])).body.problem
  expect(await problem('GET', '..%2F..')).toContain('There is no run')
  expect(await problem('GET', `${run.id}/constructor`)).toContain('nothing at this address')
  expect(await problem('GET', `${run.id}/call/7`)).toContain('has no call 7')
  expect(await problem('POST', `${run.id}/resume`, '{"script":"return 1"}')).toContain('script')
  expect(await problem('POST', `${run.id}/send`, '{')).toContain('expected object')
  expect(resume).not.toHaveBeenCalled()
  expect(await problem('POST', `${run.id}/resume`, '{"budget":"--yes"}')).toContain('budget')

  const refusal = text => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) })
  expect(await runRondo(['view', '--port', port])).toMatchObject(refusal(`cannot listen on port ${port}`))
  expect(await runRondo(['view', 'abc'])).toMatchObject(refusal('There is no run "abc"'))
})
