// A whole host, for a test to start with little memory. It runs the script in its first argument, resumes that run, and
// prints both errors and the number of calls on record.
import { createRondo } from '../../host/src/index.ts'

const rondo = await createRondo({ model: () => 'ok' })
const run = await rondo.start({ kind: 'workflow', script: process.argv[2] })
const first = await run.result
const second = await (await rondo.resume(run.id)).result
console.log(JSON.stringify([first.error, second.error, rondo.read(run.id).calls.length]))
await rondo.close()
