import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, onTestFinished } from 'vitest'
import { findTemporal, Fleet, NO_TEMPORAL } from '../packages/testkit/src/fleet.ts'
import { scratch, startModel, testNeeding } from '../packages/testkit/src/index.ts'
import { run, succeed } from './support/command.ts'
import { installGlobally } from './support/installed.ts'

testNeeding('a Temporal server', !findTemporal() && NO_TEMPORAL)(
  'an installed Rondo says in one line how to add the Temporal SDK, and then runs a worker',
  { timeout: 600_000 },
  async () => {
    const prefix = scratch()
    const rondo = join(prefix, 'bin/rondo')
    await installGlobally(prefix, inject('artifacts').tarball)
    const refused = await run(rondo, ['worker'], { cwd: prefix })
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/^[^\n]*npm install [^\n]*\n$/) })
    await installGlobally(prefix, ...refused.stderr.match(/@temporalio\S+/g))

    const fleet = new Fleet({ 'a.txt': 'a' }, [rondo])
    onTestFinished(() => fleet.close())
    await fleet.startServer()
    await fleet.startWorker((await startModel(() => 'From afar')).url)
    const cwd = fleet.clone()
    writeFileSync(join(cwd, 'flow.js'), `return agent('Answer')`)
    const env = { RONDO_HOME: scratch(), TEMPORAL_ADDRESS: fleet.address }
    const output = await succeed(rondo, ['run', 'flow.js', '--temporal', '--remote', 'origin'], { cwd, env })
    expect(output).toBe('From afar\n')
  },
)
