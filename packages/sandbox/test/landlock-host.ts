// A host that runs one command in a box, prints what it printed, and stays until its stdin closes.
// Arguments: the workspace, the command, and `docker` to refuse pidfd_getfd as Docker's default profile does.
import { text } from 'node:stream/consumers'
import type { Backend } from '../src/backend.ts'
import { installFilter } from '../src/landlock/filter.ts'
import { landlock } from '../src/landlock/index.ts'
import { startBox } from './landlock-boxes.ts'

const [workspace = '', command = '', mode] = process.argv.slice(2)
const backend = landlock(4) as Backend
if (mode === 'docker') installFilter({ pidfd_getfd: [[0x50001]] })
if (mode === 'nobody' && process.getuid!() === 0) {
  process.setgroups!([])
  process.setgid!(65534)
  process.setuid!(65534)
}
const box = await startBox(backend, workspace)
console.log(JSON.stringify({ output: await box.sh(command), supervisor: box.pid }))
await text(process.stdin)
await backend.close()
