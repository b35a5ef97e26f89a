// holder.ts <root> [run id]: when told to, opens a journal and keeps it open.
import { once } from 'node:events'
import { createEnvironment } from '@rondo/workflow'
import { openJournal } from '../src/journal/opening.ts'
import { RunStore } from '../src/journal/store.ts'

const [root, runId] = process.argv.slice(2)
const run = { kind: 'workflow', meta: { name: 'held', description: 'Held open' }, script: '', sessionId: 'holder' }
process.stdout.write('ready')
await once(process.stdin, 'data')
try {
  process.stdout.write(
    openJournal(new RunStore(createEnvironment(), root), { run, resume: runId && { runId } }, { onClose() {} }).header
      .runId,
  )
} catch (error) {
  process.stdout.write(error.code)
}
