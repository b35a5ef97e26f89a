// A journaled host on the process engine, for a test to start with little memory. It runs the scripts in its first
// argument one after another, and prints how each ended.
import { Context } from '@deepseek-ai/cordis'
import Subagents from '@deepseek-ai/dsh-subagent'
import ptcEngine from '../../../scripts/bench/engines/ptc.ts'
import { MemoryChildren, structuredResult } from '../../testkit/src/memory-provider.ts'
import Journal from '../../runs/src/journal/plugin.ts'

const ctx = new Context()
await ctx.plugin(Subagents)
const reply = ({ prompt }) => ({ ...structuredResult({}), output: [{ type: 'text', text: String(prompt.length) }] })
ctx.subagents.registerProvider(new MemoryChildren({ reply }).provider('spawn'))
await ctx.plugin(Journal)
await ctx.plugin(ptcEngine, { syncTimeoutMs: 60_000 })

const endings = []
for (const script of JSON.parse(process.argv[2])) {
  const run = ctx.workflowEngine.start({
    meta: { name: 'big', description: 'Big' },
    script,
    parent: { id: 'p', options: {} },
  })
  const { errorCode = 'completed', error, value } = await run.result
  await run.dispose()
  const text = error ?? JSON.stringify(value)
  endings.push(`${errorCode}, ${text.length} characters: ${text.slice(0, 300)}`)
}
console.log(JSON.stringify(endings))
await ctx.fiber.dispose()
