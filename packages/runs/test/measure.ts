// measure.ts <root> <run id>: reads a run, opens it for a resume and reads it again. Prints how much the heap has grown
// with all three in hand, and how many characters of values each gives.
import { createEnvironment } from '@rondo/workflow'
import { openJournal } from '../src/journal/opening.ts'
import { RunStore } from '../src/journal/store.ts'

const [root, runId] = process.argv.slice(2)
const store = new RunStore(createEnvironment(), root)
const heap = () => (gc(), process.memoryUsage().heapUsed)
const before = heap()
const { header, calls } = store.read(runId)
const { history } = openJournal(store, { run: header, resume: { runId } }, {})
const held = [calls, history.own, store.read(runId).calls]
const heapGrowth = heap() - before
const chars = held.map(outcomes => outcomes.reduce((sum, { result }) => sum + result.value.length, 0))
console.log(JSON.stringify({ heapGrowth, chars }))
process.exit()
