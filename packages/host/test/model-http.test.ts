import { scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const preset = 'worker-thread'

test('half a character is mended before it is sent, and whole ones and escapes are left alone', async () => {
  const model = await startModel(({ prompt }) => (prompt.isWellFormed() ? prompt : { status: 400 }))
  const rondo = await openRondo({ model, preset })
  const { value } = await rondo.run(`return agent(args.text + '😀'.slice(0, 1))`, {
    text: String.raw`😀 \ud83d ` + '\\',
  })
  expect(value).toBe(String.raw`😀 \ud83d ` + '\\\ufffd')
})

test('the process has its own fetch while requests are in flight, and afterwards', async () => {
  const [own, seen] = [globalThis.fetch, []]
  const model = await startModel(() => (seen.push(globalThis.fetch === own), 'ok'))
  const rondo = await openRondo({ model, preset })
  expect(await rondo.run(`return agent('Go')`)).toMatchObject({ value: 'ok' })
  expect([seen, globalThis.fetch]).toEqual([[true], own])
})

test('hosts that ask at once each hear only of their own requests', async () => {
  const model = await startModel(({ prompt, body }) => `${prompt} ${body.host}`)
  const runs = ['a', 'b'].map(async name => {
    const cwd = scratch({
      'p.yml': '- { name: cordis:include, config: { path: worker-thread } }\n- name: ./mark.mjs',
      'mark.mjs': `export const apply = ctx => void ctx.on('model/http', (request, next) => ((request.body.host = '${name}'), next()))`,
    })
    return openRondo({ model, cwd, preset: 'p.yml' })
  })
  const ends = (await Promise.all(runs)).map((rondo, n) =>
    rondo.run(`return parallel([1, 2].map(() => () => agent('${n}')))`),
  )
  expect((await Promise.all(ends)).flatMap(({ value }) => value)).toEqual(['0 a', '0 a', '1 b', '1 b'])
})
