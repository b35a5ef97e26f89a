// dying.ts <root> <run id> <n>: opens a run for a resume, and is killed after its nth change to the file system.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { createEnvironment } from '@rondo/workflow'
import { openJournal } from '../src/journal/opening.ts'
import { RunStore } from '../src/journal/store.ts'

const [root, runId, n] = process.argv.slice(2)
let changes = 0
for (const name of ['writeFileSync', 'linkSync', 'renameSync', 'ftruncateSync']) {
  const real = fs[name]
  fs[name] = (...args) => {
    real(...args)
    if (++changes === Number(n)) process.kill(process.pid, 'SIGKILL')
  }
}
syncBuiltinESMExports()
const store = new RunStore(createEnvironment(), root)
openJournal(store, { run: store.read(runId).header, resume: { runId } }, {})
process.exit()
