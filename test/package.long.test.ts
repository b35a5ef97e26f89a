import { existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { publint } from 'publint'
import { expect, inject, test } from 'vitest'

const { clone, tarball, bundle } = inject('artifacts')

test('a fresh clone builds without the Temporal SDK', () => {
  expect(existsSync(join(clone, 'dist/workflows.js'))).toBe(true)
  expect(globSync('node_modules/.pnpm/@temporalio*', { cwd: clone })).toEqual([])
})

test.for([
  ['rondo', tarball],
  ['dsh-rondo', bundle],
])('%s is a well-formed package that needs nothing of the workspace', async ([, file]) => {
  const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(readFileSync(file)).buffer } })
  expect(messages.filter(({ type }) => type !== 'suggestion')).toEqual([])
  expect(JSON.stringify(pkg)).not.toMatch(file === bundle ? /workspace:|@deepseek-ai\// : /workspace:/)
})
