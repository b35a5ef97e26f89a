// Every other command, as a whole process, on a small input and on a large one. Each figure is of one run.
import { callTool, serveModel } from '../../packages/testkit/src/scripted-model/index.ts'
import { printTable } from './measure.ts'
import { deepseekAt, installRondo, repository, scriptFile } from './whole/products.ts'

const SIZES = [
  { workflows: 3, children: 4, branches: 2, files: 10 },
  { workflows: 500, children: 1000, branches: 40, files: 2000 },
]

const model = await serveModel(({ prompt, exchanges }) =>
  prompt.endsWith('.txt') && exchanges.length === 0
    ? callTool('write', { file_path: prompt, content: 'New' })
    : 'Done.',
)
const many = (count: number, file: (n: number) => [string, string]) => Array.from({ length: count }, (_, n) => file(n))
const fanOut = (count: number, call: string) =>
  `await parallel(Array.from({ length: ${count} }, (_, n) => () => ${call}))`

async function measure({ workflows, children, branches, files }: (typeof SIZES)[number]): Promise<string[][]> {
  const saved = many(workflows, n => [
    `.agents/workflows/saved-${n}.js`,
    `export const meta = { name: 'saved-${n}', description: 'Number ${n}' }\n${`await agent('A step')\n`.repeat(100)}`,
  ])
  const sources = many(files, n => [`src/${n % 50}/${n}.js`, `export const value = ${n}\n`])
  const rondo = installRondo(repository(Object.fromEntries([...saved, ...sources])), deepseekAt(model.url))
  const rows: string[][] = []
  async function time(name: string, input: string, args: string[], code = 0): Promise<string> {
    const { ms, stdout } = await rondo(args, { code })
    rows.push([`\`${name}\``, `${(ms / 1000).toFixed(2)} s, ${input}`])
    return stdout
  }
  const idOf = (json: string) => (JSON.parse(json) as { runId: string }).runId
  const [calls, reading] = [`${children} calls`, fanOut(children, `agent('Item ' + n)`)]

  const failed = idOf((await rondo(['run', scriptFile(`${reading}; throw 1`), '--yes', '--json'], { code: 1 })).stdout)
  await time('workflows', `${workflows} saved`, ['workflows'])
  await time('run <name> --dry-run', `${workflows} saved`, ['run', 'saved-1', '--dry-run'])
  await time('run <file> --dry-run', calls, ['run', scriptFile(reading), '--dry-run'])
  await time('show', calls, ['show', failed])
  await time('show --html --transcripts', calls, ['show', failed, '--transcripts'])
  await time('resume --script', `${calls} reused`, ['resume', failed, '--script', scriptFile(reading), '--yes'])
  await time('chat <message>', `${workflows} saved, ${children} transcripts`, ['chat', 'Hello'])
  const writing = scriptFile(fanOut(branches, `agent(n + '.txt', { isolation: 'worktree' })`))
  const wrote = await time('run', `${branches} worktrees of ${files} files`, ['run', writing, '--yes', '--json'])
  await time('apply', `${branches} branches`, ['apply', idOf(wrote)])
  await time('prune', `${children} transcripts`, ['prune', '--older-than', '0', '--unfinished'])
  return rows
}

const columns = []
for (const size of SIZES) columns.push(await measure(size))
await model.close()
const [small = [], large = []] = columns
const demo = await installRondo(repository({ 'README.md': '' }))(['demo'])
printTable([
  ['Command', 'Small', 'Large'],
  ...small.map((row, at) => [...row, large[at]?.[1] ?? '']),
  ['`demo`', `${(demo.ms / 1000).toFixed(2)} s`, ''],
])
