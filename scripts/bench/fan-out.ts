// Four children that each read a file and answer: whole processes, so most of the time is their start.
import { callTool } from '../../packages/testkit/src/scripted-model/index.ts'
import { printComparison } from './whole/compare.ts'
import { interleave } from './whole/process.ts'
import { contend, repository } from './whole/products.ts'

const FILES = ['a.js', 'b.js', 'c.js', 'd.js']
const ROUNDS = 9

const { dsh, run, chat, close } = await contend({
  cwd: repository(Object.fromEntries(FILES.map(name => [name, `export const name = 'inside ${name}'\n`]))),
  script: `const answers = await parallel(${JSON.stringify(FILES)}.map(file => () => agent(file)))
    return answers.filter(answer => answer.includes('inside')).length + ' read'`,
  concurrency: FILES.length,
  model: ({ prompt, exchanges: [read] }) => read?.result ?? callTool('read', { file_path: prompt }),
  expected: '4 read',
})
const names = ['`dsh --profile headless`', '`rondo run`', '`rondo chat`']
const first = await interleave(1, [dsh, run])
const later = await interleave(ROUNDS, [dsh, run, chat])
await close()
printComparison('A fan-out over four files', names, later)
printComparison('The same, the first time after installing', names, first)
