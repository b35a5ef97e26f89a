// runner.ts <root> <script>: runs a journaled script, and prints how it ended and how many lines it logged.
import { Context } from '@deepseek-ai/cordis'
import Subagents from '@deepseek-ai/dsh-subagent'
import { MemoryChildren } from '../../testkit/src/memory-provider.ts'
import Engine from '../../workflow-worker-thread/src/index.ts'
import Journal from '../src/journal/plugin.ts'

const [root, script] = process.argv.slice(2)
const ctx = new Context()
await ctx.plugin(Subagents)
await ctx.plugin(Journal, { root })
await ctx.plugin(Engine)
ctx.subagents.registerProvider(new MemoryChildren({}).provider('spawn'))
let seen = 0
ctx.on('workflow/log', () => seen++)
const run = ctx.workflowEngine.start({
  meta: { name: 'n', description: 'd' },
  script,
  parent: { id: 'parent', options: {} },
})
console.log(JSON.stringify({ ...(await run.result), id: run.id, seen }))
await run.dispose()
