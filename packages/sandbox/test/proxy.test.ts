// Every server here is the test's own. Names under `.test` are only ever refused, or given to a proxy of the test's.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, createServer as createTcpServer } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { scratch } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { startProxy, userProxies } from '../src/proxy.ts'

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return server.address().port
}

/** Answers with what it was sent. */
const echo = () =>
  createServer(async (request, response) => {
    const { method, url, headers } = request
    response.end(JSON.stringify({ method, url, headers, body: await text(request) }))
  })

async function proxyFor(allowed, env = {}) {
  const socket = join(scratch(), 'proxy')
  const denials = []
  const proxy = await startProxy({ socket, allowed, env, denied: (host, port) => denials.push(`${host}:${port}`) })
  onTestFinished(() => proxy.close())
  const open = sent => {
    const client = connect(socket)
    client.write(sent)
    return client
  }
  return { ...proxy, denials, open, ask: sent => text(open(sent)) }
}

const get = url => `GET ${url} HTTP/1.0\r\n\r\n`
const tunnelTo = target => `CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\n\r\n`
const bodyOf = answer => JSON.parse(answer.slice(answer.indexOf('{')))

test('an allowed host is reached, by a tunnel and by a plain request', async () => {
  const port = await listen(echo())
  const { ask, denials } = await proxyFor([`localhost:${port}`])
  expect(bodyOf(await ask(tunnelTo(`localhost:${port}`) + get('/early')))).toMatchObject({ url: '/early' })
  const post = `POST http://127.0.0.1:${port}/a?b HTTP/1.0\r\nHost: other.test\r\nContent-Length: 2\r\n\r\nhi`
  expect(bodyOf(await ask(post))).toMatchObject({ url: '/a?b', body: 'hi', headers: { host: `127.0.0.1:${port}` } })
  expect(denials).toEqual([])
})

test('a client that has finished sending still gets all of a long answer', async () => {
  const server = createTcpServer({ allowHalfOpen: true }, socket => {
    socket.resume().on('end', () => socket.end('x'.repeat(5_000_000)))
  })
  const port = await listen(server)
  const { open } = await proxyFor([`localhost:${port}`])
  const answer = await text(open(tunnelTo(`127.0.0.1:${port}`)).end('question'))
  expect(answer.split('\r\n\r\n')[1]).toHaveLength(5_000_000)
})

test('any other host gets a 403 that names it and the flag, and no connection', async () => {
  let connections = 0
  const port = await listen(echo().on('connection', () => connections++))
  const { ask, denials } = await proxyFor(['registry.test:443'])
  for (const sent of [tunnelTo(`127.0.0.1:${port}`), get(`http://registry.test@2130706433:${port}/`)]) {
    expect(await ask(sent)).toMatch(new RegExp(`^HTTP/1.1 403 .*--allow-host 127.0.0.1:${port}\r\n`))
  }
  expect(await ask(tunnelTo('registry.test:22'))).toContain('--allow-host registry.test:22')
  expect([connections, denials]).toEqual([0, [`127.0.0.1:${port}`, `127.0.0.1:${port}`, 'registry.test:22']])
})

test.each([
  ['a variable', url => ({ https_proxy: url, HTTP_PROXY: url })],
  ["npm's settings", url => ({ HOME: scratch({ '.npmrc': `proxy=${url}\r\n` }) })],
])("the user's proxy from %s is used, with its login", async (_, envWith) => {
  const upstream = echo().on('connect', ({ url, headers }, socket) => {
    socket.end(
      url.startsWith('refused')
        ? 'HTTP/1.1 407 No\r\n\r\n'
        : `HTTP/1.1 200 OK\r\n\r\n${JSON.stringify({ url, headers })}`,
    )
  })
  const { ask } = await proxyFor(['*.test'], envWith(`http://me:p%40ss@127.0.0.1:${await listen(upstream)}`))
  const headers = { 'proxy-authorization': `Basic ${btoa('me:p@ss')}` }
  expect(bodyOf(await ask(tunnelTo('a.test:443')))).toMatchObject({ url: 'a.test:443', headers })
  expect(bodyOf(await ask(get('http://a.test/x')))).toMatchObject({ url: 'http://a.test/x', headers })
  expect(await ask(tunnelTo('refused.test:443'))).toMatch(/^HTTP\/1.1 502 [^]*proxy answered 407/)
})

test('NO_PROXY and loopback go round the proxy of the user', () => {
  const find = userProxies({ HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: '.corp.test, b.test:8443,10.0.0.0/8' })
  const hosts = ['a.corp.test', 'corp.test', '10.1.2.3', 'localhost', 'b.test', 'notcorp.test', '11.1.2.3']
  expect(hosts.filter(host => find('https', host, 443))).toEqual(['b.test', 'notcorp.test', '11.1.2.3'])
})

test('bad clients and bad servers get an error, and the proxy goes on', async () => {
  const serving = act => listen(createTcpServer(socket => socket.once('data', () => act(socket))))
  const ports = [
    await serving(socket => socket.resetAndDestroy()),
    await serving(socket => socket.end('nonsense\r\n\r\n')),
    await serving(socket => socket.end('HTTP/1.1 099 Odd\r\n\r\n')),
    await serving(socket => socket.end('HTTP/1.1 101 Switching\r\nUpgrade: x\r\nConnection: upgrade\r\n\r\n')),
  ]
  const good = await listen(echo())
  const { ask, open } = await proxyFor([...ports, good].map(port => `localhost:${port}`))
  for (const sent of ['\0\0\0', get('/'), get('ftp://a.test/'), tunnelTo('a.test'), tunnelTo('a.test:99999')]) {
    expect(await ask(sent)).toMatch(/^HTTP\/1.1 400 /)
  }
  for (const port of ports) expect(await ask(get(`http://127.0.0.1:${port}/`))).toMatch(/^HTTP\/1.1 502 /)
  open(tunnelTo(`127.0.0.1:${good}`)).destroy()
  expect(bodyOf(await ask(get(`http://127.0.0.1:${good}/`)))).toMatchObject({ url: '/' })
})

test('closing ends the tunnels that are open', async () => {
  const server = createTcpServer()
  const port = await listen(server)
  const proxy = await proxyFor([`localhost:${port}`])
  const client = proxy.open(tunnelTo(`127.0.0.1:${port}`))
  const [[far]] = await Promise.all([once(server, 'connection'), once(client, 'data')])
  await Promise.all([proxy.close(), once(client, 'close'), once(far.resume(), 'close')])
  expect([client.destroyed, far.destroyed]).toEqual([true, true])
})
