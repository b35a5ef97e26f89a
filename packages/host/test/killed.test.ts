import { globSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { Transcripts } from '@rondo/dsh-host/transcript'
import { callTool, never, processesIn, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'

test("a killed host leaves no command running, and each child's transcript up to its last request", async () => {
  // A command runs for a moment before the host has its id. The agents start only once the host has the first's.
  const script = `const long = exec('sleep 60 & touch up; wait')
    await exec('until test -e up; do sleep 0.01; done')
    await agent('ends')
    await agent('hangs')`
  const [cwd, home] = [scratch({ 'case.js': script, 'a.txt': 'Inside' }), scratch()]
  const model = await startModel(({ prompt, exchanges }) => {
    if (exchanges.length === 0) return callTool('read', { file_path: 'a.txt' })
    return prompt === 'ends' ? 'Done.' : never()
  })
  const rondo = startRondo(['run', 'case.js'], { cwd, model, env: { RONDO_HOME: home } })
  await until(() => model.requests.length === 4)
  expect(processesIn(cwd).length).toBeGreaterThan(2)
  rondo.child.kill('SIGKILL')
  await until(() => processesIn(cwd).length === 0)

  const transcripts = new Transcripts(createEnvironment(home, { RONDO_HOME: home, DSH_HOME: home }))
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
