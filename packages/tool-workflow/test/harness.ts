import { META, never, startLeanHost } from '@rondo/testkit'
import { vi } from 'vitest'
import * as toolWorkflow from '../src/index.ts'

/** A child repeats its task, unless that is to fail or to hang. */
export function child({ prompt }) {
  if (prompt === 'hang') return never()
  return prompt === 'fail' ? { text: 'half an ans', ending: 'length' } : prompt
}

export async function start({ tool = {}, model = child, home, ...options } = {}) {
  const host = await startLeanHost({ model, ...options })
  if (home) vi.stubEnv('RONDO_HOME', home)
  const plugin = await host.ctx.plugin(toolWorkflow, tool)
  async function execute(name, args, more = {}) {
    const call = { callId: 'call', name, arguments: args, agent: host.parent, signal: new AbortController().signal }
    const result = await host.ctx.tools.execute({ ...call, ...more })
    return { ...result, text: result.content.map(block => block.text).join('') }
  }
  return {
    ...host,
    plugin,
    execute,
    call: (script, more) => execute('workflow', { meta: META, script }, more),
    records: () =>
      host.parent.session.events
        .filter(({ type }) => type.startsWith('tool-workflow/'))
        .map(({ type, data }) => ({ type: type.split('/')[1], ...data })),
  }
}
