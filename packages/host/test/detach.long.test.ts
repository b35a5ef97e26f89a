import { readdirSync } from 'node:fs'
import { scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

test("a detached run gets its request unchanged: a plugin's own fields, and args that JSON would alter", async () => {
  const plugin = `export const inject = ['runs']
    export const apply = ctx => void ctx.runs.register('mine', { start({ name }) { throw new Error('Got ' + name) } })`
  const preset = '- { name: cordis:include, config: { path: worker-thread } }\n- { name: ./mine.mjs }'
  const cwd = scratch({ 'mine.mjs': plugin, 'p.yml': preset })
  const rondo = await openRondo({ cwd, preset: 'p.yml', model: await startModel(() => 'ok') })
  const start = request => rondo.start({ ...request, detach: true })
  const script = { kind: 'workflow', script: 'return args' }
  await Promise.all([
    expect(start({ kind: 'mine', name: 'no workflow' })).rejects.toThrow('Got no workflow'),
    expect(start({ ...script, args: [new Date()] })).rejects.toThrow('must be plain JSON'),
    expect(start({ ...script, args: [() => 1] })).rejects.toThrow('takes only data'),
  ])
  expect(readdirSync(rondo.env.RONDO_HOME).filter(name => name.endsWith('.log'))).toEqual([])
})
