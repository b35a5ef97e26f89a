import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT, run } from '../../../test/support/command.ts'

test.for(['pnpm-lock.yaml', 'test/dsh-install/pnpm-lock.yaml'])('%s is tied to no registry', file => {
  expect(readFileSync(join(ROOT, file), 'utf8')).not.toContain('tarball:')
})

test.for(['20.20.2', '22.18.0', '23.11.0'])('on Node %s, rondo says in one line what to run', async version => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`
  const bin = join(ROOT, 'bin/rondo.js')
  const { code, stderr } = await run('node', ['--import', pretend, bin, 'chat', "it's"])
  expect(code).toBe(2)
  expect(stderr.split('\n')).toEqual([expect.stringContaining(`this is ${version}`), ''])
  expect(stderr).toMatch(/npx --yes node@22 .*bin\/rondo\.js'? chat 'it'\\''s'/)
})
