import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { processesIn, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

test('a command does not outlive a host that is killed', async () => {
  // A command runs for a moment before the host has its id. The third starts only once the host has the first's.
  const script = `const long = exec('sleep 60 & touch up; wait')
    await exec('until test -e up; do sleep 0.01; done')
    await exec('touch started')
    return long`
  const cwd = scratch({ 'a.js': script })
  const rondo = startRondo(['run', 'a.js'], { cwd, model: await startModel(() => 'unused') })
  await until(() => existsSync(join(cwd, 'started')))
  expect(processesIn(cwd).length).toBeGreaterThan(2)
  rondo.child.kill('SIGKILL')
  await until(() => processesIn(cwd).length === 0)
})
