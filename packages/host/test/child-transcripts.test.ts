import { globSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { Transcripts } from '@rondo/dsh-host/transcript'
import { callTool, never, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { user } from './user.ts'

test("a killed host leaves each child's transcript up to its last request, private and readable", async () => {
  const script = `export const meta = { name: 'case', description: 'A case' }\nawait agent('ends'); await agent('hangs')`
  const { start, model, home } = await user({ 'case.js': script, 'a.txt': 'Inside' }, ({ prompt, exchanges }) => {
    if (exchanges.length === 0) return callTool('read', { file_path: 'a.txt' })
    return prompt === 'ends' ? 'Done.' : never()
  })
  const rondo = start(['run', 'case.js'])
  const transcripts = new Transcripts([join(home, 'sessions')])
  await until(() => model.requests.length === 4)
  rondo.signal('SIGKILL')
  await rondo.exit

  const files = globSync('sessions/*/*/*', { cwd: home }).map(file => join(home, file))
  const stored = await Promise.all(files.map(file => transcripts.read(basename(dirname(file)))))
  const [ended, hung] = stored.sort((a, b) => a[0].at - b[0].at)
  const read = { kind: 'tool', name: 'read', output: expect.stringContaining('Inside') }
  expect(ended).toMatchObject([{ kind: 'context' }, { text: 'ends' }, read, { kind: 'answer', text: 'Done.' }])
  expect(hung).toMatchObject([{ kind: 'context' }, { kind: 'prompt', text: 'hangs' }, read])
  expect(files.flatMap(file => [file, dirname(file)]).map(path => statSync(path).mode & 0o777)).toEqual([
    0o600, 0o700, 0o600, 0o700,
  ])
})
