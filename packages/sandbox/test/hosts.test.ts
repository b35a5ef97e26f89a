import { expect, test } from 'vitest'
import { allowsHost, loopbackPorts, parseHost } from '../src/hosts.ts'

test.each([
  ['Example.COM.', { host: 'example.com' }],
  ['example.com:8443', { host: 'example.com', port: 8443 }],
  ['*.example.com', { host: '*.example.com' }],
  ['bücher.example', { host: 'xn--bcher-kva.example' }],
  ['[::1]:80', { host: '::1', port: 80 }],
  ['::1', { host: '::1' }],
  ['*', { host: '*' }],
])('%s is a host', (text, host) => expect(parseHost(text)).toEqual(host))

test.each([
  ['https://me:secret@example.com:8443/path', /^A URL cannot .* Write example\.com:8443 instead\.$/],
  ['example.com:70000', /port .* from 1 to 65535/],
  ...['', 'a b', 'a.com,b.com', 'example.com/x', 'example.com:', 'a.com:http', 'a.*.com', '*:80', '*.10.0.0.1'].map(
    text => [text, /is not a host/],
  ),
])('%j is refused with the reason', (text, message) => {
  expect(() => parseHost(text)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(message) }),
  )
})

test.each([
  ['example.com', 'EXAMPLE.com.', 22, true],
  ['example.com', 'a.example.com', 443, false],
  ['example.com:443', 'example.com', 80, false],
  ['*.example.com', 'a.b.example.com', 443, true],
  ['*.example.com', 'example.com', 443, false],
  ['*.example.com', 'badexample.com', 443, false],
  ['*.example.com', 'other.test#.example.com', 443, false],
  ['localhost:5432', '127.0.0.1', 5432, true],
  ['127.0.0.1:5432', '[::1]', 5432, true],
  ['localhost:5432', 'localhost', 5433, false],
  ['*', 'localhost', 1, true],
])('with %s allowed, %s:%i is %s', (entry, host, port, verdict) =>
  expect(allowsHost([entry], host, port)).toBe(verdict),
)

test('only the loopback ports that are named are open', () => {
  expect(loopbackPorts(['example.com', 'example.com:1', 'localhost:2', '[::1]:3', '127.0.0.1:2'])).toEqual([2, 3])
  expect([loopbackPorts(['localhost']), loopbackPorts(['*']), loopbackPorts([])]).toEqual(['all', 'all', []])
})
