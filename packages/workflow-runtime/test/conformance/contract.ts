import { META, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { boom } from './harness.ts'

export default mount => {
  test('meta is data, and its phases neither order calls nor choose a model', async () => {
    const host = await mount()
    const phases = [{ title: 'First', provider: 'p', model: 'm' }, { title: 'Second' }]
    const meta = { ...META, description: '`${1}`"); throw 1 //', phases }
    const script = `phase('Second'); await agent('a'); phase('Unlisted'); await agent('b', { phase: 'First' }); return meta`
    expect(await host.value(script, { meta })).toEqual(meta)
    expect(host.seen('agent-start').map(({ phase }) => phase)).toEqual(['Second', 'First'])
    expect(host.children.all.map(({ request }) => request.agentOptions)).toEqual([undefined, undefined])
  })

  test('a listener’s failure, and a child’s clean-up that fails after dispose() gave up on it, are logged', async () => {
    const late = Promise.withResolvers()
    const host = await mount({ onDispose: () => late.promise, config: { disposeGraceMs: 10 } })
    const logged = []
    host.ctx.logger.exporter({ levels: { default: 3 }, export: ({ args }) => logged.push(args.join(' ')) })
    host.ctx.on('workflow/start', boom)
    await host.completes(`await agent('a')`)
    expect(logged).toEqual([expect.stringMatching(/listener.*boom/)])
    late.reject(new Error('too late'))
    expect(await until(() => logged[1])).toContain('too late')
  })
}
