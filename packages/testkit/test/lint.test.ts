import { join } from 'node:path'
import { ESLint } from 'eslint'
import ts from 'typescript-eslint'
import { expect, test } from 'vitest'

const cwd = join(import.meta.dirname, '../../..')
const eslint = new ESLint({ cwd, overrideConfig: ts.configs.disableTypeChecked })

async function broken(file, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath: join(cwd, 'packages', file.replace('/', '/src/')) })
  return messages.map(({ ruleId }) => ruleId ?? 'syntax').filter(rule => /^(rondo\/|no-restricted|syntax)/.test(rule))
}

test.each([
  ['rondo/no-dsh', `import { CallId } from '@deepseek-ai/dsh-llm'`, 'children/a.ts', 'dsh-host/a.ts'],
  ['rondo/no-dsh', `export * from '@deepseek-ai/dsh-llm'`, 'runs/a.ts', 'dsh-host/a.ts'],
  ['rondo/no-dsh', `await import('@deepseek-ai/dsh-llm')`, 'host/a.ts', 'testkit/a.ts'],
  ['rondo/no-dsh', `ctx.on('agent/status', hear)`, 'loops/a.ts', 'dsh-host/a.ts'],
  ['rondo/no-dsh', `ctx.emit(agent, 'never/heard-of')`, 'loops/a.ts', 'dsh-host/a.ts'],
  ['rondo/no-dsh', `if (event.type === 'turn/end') stop()`, 'cli/a.ts', 'dsh-host/a.ts'],
  ['rondo/no-kind-branch', `if (run.header.kind !== 'goal') stop()`, 'cli/a.ts', 'runs/journal/format-1.ts'],
  ['rondo/no-kind-branch', `switch (kind) { case 'ralph': stop() }`, 'viewer/a.ts', 'runs/workflow-kind.ts'],
  ['rondo/no-kind-branch', `['ralph', 'goal'].includes(run.kind)`, 'runs/a.ts', 'runs/workflow-kind.ts'],
  ['rondo/no-process-state', `use(process.env.HOME)`, 'workspace/a.ts', 'cli/a.ts'],
  ['rondo/no-process-state', `const { cwd } = process`, 'host/a.ts', 'ptc-runtime-node/guest/a.ts'],
  ['rondo/no-process-state', `import { tmpdir } from 'node:os'`, 'sandbox/a.ts', 'workflow/environment.ts'],
  ['rondo/no-cycle', `import type { Child } from './child.ts'`, 'children/throttle.ts', 'children/a.ts'],
  ['no-restricted-imports', `import '@rondo/runs/journal/store'`, 'viewer/a.ts', 'host/a.ts'],
  ['no-restricted-imports', `import '@rondo/workspace/apply'`, 'cli/a.ts', 'runs/a.ts'],
  ['no-restricted-imports', `import '@rondo/workflow-runtime'`, 'tool-ralph/a.ts', 'workflow-ptc/a.ts'],
  ['no-restricted-imports', `import '@rondo/children'`, 'dsh-host/a.ts', 'loops/a.ts'],
  ['no-restricted-syntax', `await import('@rondo/workflow-ptc')`, 'cli/a.ts', 'host/a.ts'],
])('%s forbids `%s` in %s, and not in %s', async (rule, text, forbidden, allowed) => {
  expect([await broken(forbidden, text), await broken(allowed, text)]).toEqual([[rule], []])
})

test("Cordis's private members are forbidden, and dsh's types and Rondo's events are not", async () => {
  const internals = await broken('workflow/a.ts', 'use(events._hooks, ctx.fiber.uid)')
  expect(internals).toEqual(Array(2).fill('rondo/no-cordis-internals'))
  const fine = `import type { Agent } from '@deepseek-ai/dsh-agent'; ctx.on('runs/event', hear); child.on('exit', hear)`
  expect(await broken('runs/a.ts', fine)).toEqual([])
})
