import { expect, test } from 'vitest'
import { chooseModel } from '../src/models.ts'
import { Network } from '../src/network.ts'
import { askServer } from '../src/server-facts.ts'
import { readPrice } from '../src/settings/values.ts'

const LIST = { data: [{ id: 'a' }] }
/** A page is its JSON or its status. Any other has `otherwise`, or no answer. */
const ask = (pages, otherwise) => async url => {
  const page = pages[new URL(url).pathname] ?? otherwise
  return page && (typeof page === 'number' ? { status: page } : { status: 200, body: page })
}

test.each([
  ['', { '/v1/models': LIST }, 404, '/v1'],
  ['', { '/v1/models': LIST }, { error: 'Unexpected endpoint' }, '/v1'],
  ['', { '/v1/models': 401 }, 404, '/v1'],
  ['', {}, undefined, '/v1'],
  ['', { '/models': LIST, '/v1/models': LIST }, 404, ''],
  ['', {}, 404, ''],
  ['/llm', { '/llm/v1/models': LIST }, 404, '/llm/v1'],
  ['/openai', {}, undefined, '/openai'],
  ['/api/chat', { '/v1/models': LIST }, 404, '/v1'],
  ['/v1/models', { '/v1/models': LIST }, 404, '/v1'],
  ['/api', { '/api/models': 401, '/v1/models': LIST }, 404, '/api'],
  ['/models', {}, 404, '/models'],
  ['/team', { '/v1/models': LIST }, 404, '/team'],
  ['/v4', { '/v4/v1/models': LIST }, 404, '/v4'],
])('the API of "%s" with the pages %j, and else %j, is at "%s"', async (given, pages, otherwise, found) => {
  expect((await askServer(`http://box${given}`, ask(pages, otherwise))).baseUrl).toBe(`http://box${found}`)
})

test("an address from a browser's bar loses its fragment, and one with a query is refused", () => {
  const choose = baseUrl => chooseModel({ baseUrl, model: 'a' }, {})
  expect(choose('http://box:8080/#/chat/1').flags.baseUrl).toBe('http://box:8080')
  expect(() => choose('http://box/v1?key=secret')).toThrow(/^--base-url must not have a query(?!.*secret)/)
})

test('a server that gives no list is asked nothing more, and nonsense in a list is passed over', async () => {
  const asked = []
  await askServer('http://box/v1', async url => (asked.push(url), { status: 400, body: undefined }))
  expect(asked).toEqual(['http://box/v1/models'])
  const odd = { '/v1/models': { data: [{ id: 'a', max_model_len: -1, context_length: 'big', top_provider: null }] } }
  expect((await askServer('http://box/v1', ask(odd, 404))).models).toEqual([{ id: 'a', embeds: false }])
})

test.each([
  ['https://api.example', { HTTPS_PROXY: 'gate:3128' }, 'gate:3128'],
  ['http://api.example', { HTTPS_PROXY: 'gate:3128' }, undefined],
  ['http://api.example', { http_proxy: 'http://gate:3128' }, 'gate:3128'],
  ['https://api.example', { HTTPS_PROXY: 'gate:3128', NO_PROXY: 'other, .example' }, undefined],
  ['http://10.1.2.3:8000', { HTTP_PROXY: 'gate:3128', no_proxy: '10.0.0.0/8' }, undefined],
  ['http://localhost:11434', { HTTP_PROXY: 'gate:3128' }, undefined],
  ['http://[::1]:11434', { HTTP_PROXY: 'gate:3128' }, undefined],
  ['https://api.example', { npm_config_https_proxy: 'gate:3128', HTTP_PROXY: 'gate:1' }, undefined],
])('%s with %j goes through %s', async (url, env, proxy) => {
  expect((await new Network({ env }).proxyFor(url))?.host).toBe(proxy)
})

test('a proxy that could not be used is refused without repeating its password', () => {
  expect(() => Network.check({ env: { HTTPS_PROXY: 'ftp://me:secret@gate' } })).toThrow(
    /^HTTPS_PROXY must be (?!.*secret)/,
  )
})

test('a price is read as people write it, and anything else is refused', () => {
  expect(readPrice('a/b:7b = $2, .5')).toEqual({
    model: 'a/b:7b',
    rates: { input: 2, output: 0.5, cacheRead: 2, cacheWrite: 2.5 },
  })
  for (const bad of ['1,2', 'a=1', 'a=1,-2', 'a=1,', 'a=1e9,1', 'a=1,2,3,4,5'])
    expect(() => readPrice(bad)).toThrow('MODEL=IN,OUT')
})
