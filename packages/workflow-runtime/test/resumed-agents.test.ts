import { execFileSync } from 'node:child_process'
import { existsSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { callTool, openRondo, outage } from '@rondo/testkit/library'
import { expect, test, vi } from 'vitest'

const bash = command => callTool('bash', { command, description: 'A step' })
const write = name => callTool('write', { file_path: name, content: name })
const NAME = { type: 'object', properties: { name: { type: 'string', minLength: 4 } }, required: ['name'] }

/** A model that plays `steps` by the number of its tool results, and is down once at each step in `down`. */
function play(steps, down = []) {
  const left = new Set(down)
  return ({ toolResults: { length } }) => (left.delete(length) ? outage() : steps[Math.min(length, steps.length - 1)])
}

async function open(model, options = {}) {
  const rondo = await openRondo({ model, preset: 'worker-thread', ...options })
  const said = []
  async function follow(run) {
    for await (const event of run.events) if (event.type === 'notice') said.push(event.text)
    return run.result
  }
  const transcripts = () => globSync(join(rondo.env.RONDO_HOME, 'sessions/**/*.jsonl'))
  return Object.assign(rondo, {
    said,
    transcripts,
    run: async script => follow(await rondo.start({ kind: 'workflow', script })),
    goOn: async ({ runId }, changes) => follow(await rondo.resume(runId, changes)),
  })
}

function repository() {
  const cwd = scratch({ '.gitignore': '*.log\nnode_modules\n', 'a.txt': 'a' })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd }).toString()
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'first'],
  ])
    git(...args)
  return { cwd, git }
}

test('agents that are part-way through long tasks at an outage or Ctrl-C go on from their last step, and every token is counted', async () => {
  const steps = [bash('echo 1 >> log'), bash('echo 2 >> log; sleep 60'), bash('echo 3 >> log'), 'done']
  const rondo = await open(play(steps, [3]))
  const log = () => readFileSync(join(rondo.cwd, 'log'), 'utf8')
  const run = await rondo.start({ kind: 'workflow', script: `return agent('work')` })
  await vi.waitFor(() => expect(log()).toBe('1\n2\n'), { timeout: 20_000 })
  await run.cancel()
  const cancelled = await run.result
  const stopped = await rondo.goOn(cancelled)
  const ended = await rondo.goOn(stopped)

  expect([cancelled, stopped, ended].map(({ status }) => status)).toEqual(['cancelled', 'stopped', 'completed'])
  expect(log()).toBe('1\n2\n3\n')
  expect(rondo.requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 2, 3, 3])
  const { prompt, toolResults, feedback } = rondo.requests.at(-1)
  expect(prompt).toBe('work')
  expect(toolResults[1].output).toMatch(/outcome is unknown/)
  expect(feedback[0]).toMatch(/has now been resumed/)
  expect(rondo.said).toContain('"work" was interrupted earlier, and goes on from there.')
  const outputs = [cancelled, stopped, ended].map(({ usage }) => usage.outputTokens)
  expect(outputs[0]).toBeLessThan(outputs[1])
  expect(outputs[2] - outputs[1]).toBe(Math.ceil(JSON.stringify({ text: 'done' }).length / 4))
})

test('an agent goes on in its worktree, with its ignored files, packages and commits, and leaves one branch', async () => {
  const { cwd, git } = repository()
  const before = 'echo b > b.txt; git add .; git -c user.name=t -c user.email=t@t commit -qm mine; echo n > notes.log'
  const steps = [
    bash(`${before}; mkdir node_modules; echo p > node_modules/p`),
    bash('cat b.txt notes.log node_modules/p; git log -1 --format=%s; echo c > c.txt'),
    'done',
  ]
  const rondo = await open(play(steps, [1, 2]), { cwd })
  const script = `return agent('work', { isolation: 'worktree' })`
  const first = await rondo.run(script)
  expect(first).toMatchObject({ branches: [{ files: ['b.txt'], finished: false }], kept: [{ files: ['notes.log'] }] })
  const second = await rondo.goOn(first)
  expect(rondo.requests.at(-1).toolResults[1].output).toBe('b\nn\np\nmine\n')
  expect(git('branch', '--list', 'rondo-*').trim()).toBe(second.branches[0].name)

  const fork = await rondo.goOn(second, { script: `log('edited'); ${script}` })
  expect(fork).toMatchObject({ status: 'completed', branches: [{ files: ['b.txt', 'c.txt'], finished: true }] })
  expect(fork.kept).toMatchObject([{ files: ['notes.log'], folder: expect.stringContaining(fork.runId) }])
  expect(rondo.requests).toHaveLength(5)
  expect(readdirSync(join(rondo.env.RONDO_HOME, 'worktrees'))).toEqual([])
})

test('an agent whose answer was given and not recorded costs no request, and is still checked', async () => {
  const { cwd } = repository()
  const rondo = await open(play([write('b.txt'), { name: 'Rondo' }]), { cwd })
  const check = 'test -f once.log || { touch once.log; sleep 60; }'
  const script = `return agent('work', ${JSON.stringify({ isolation: 'worktree', check, schema: NAME })})`
  const run = await rondo.start({ kind: 'workflow', script })
  await vi.waitFor(() => expect(globSync(join(rondo.env.RONDO_HOME, 'worktrees/*/tree/once.log'))).toHaveLength(1), {
    timeout: 20_000,
  })
  await run.cancel()
  const ended = await rondo.goOn(await run.result)
  expect(ended).toMatchObject({ value: { name: 'Rondo' }, branches: [{ files: ['b.txt'], check: 'passed' }] })
  expect(rondo.requests).toHaveLength(2)
})

test('a fork goes on with an unchanged call and leaves the transcript of its parent alone, and says that a changed one starts afresh', async () => {
  let isDown = true
  const rondo = await open(({ prompt, toolResults }) =>
    toolResults.length === 0 ? write(prompt) : isDown ? outage() : 'done',
  )
  const script = prompt => `return parallel([() => agent('same'), () => agent('${prompt}', { label: 'other' })])`
  const first = await rondo.run(script('old'))
  const stored = rondo.transcripts().map(path => [path, readFileSync(path, 'utf8')])
  isDown = false
  rondo.requests.length = 0
  expect(await rondo.goOn(first, { script: script('new') })).toMatchObject({ status: 'completed' })
  expect(rondo.requests.map(({ prompt, toolResults }) => prompt + toolResults.length).sort()).toEqual([
    'new0',
    'new1',
    'same1',
  ])
  expect(rondo.said).toContainEqual(expect.stringMatching(/^"other" .* starts afresh, because its call has changed/))
  expect(stored).toHaveLength(2)
  for (const [path, text] of stored) expect(readFileSync(path, 'utf8')).toBe(text)
})

test.for([
  ['missing', path => rmSync(path)],
  // As after a crash, no end of a turn follows the damage, so dsh itself would pass over it.
  [
    'damaged',
    path =>
      writeFileSync(
        path,
        readFileSync(path, 'utf8')
          .replace('"tool/call"', 'x')
          .replace(/.*"turn\/end".*\n/, ''),
      ),
  ],
])('an agent whose conversation is %s starts afresh, and both it and the user are told', async ([what, spoil]) => {
  const rondo = await open(play([callTool('glob', { pattern: '*' }), 'done'], [1]))
  const first = await rondo.run(`return agent('work')`)
  rondo.transcripts().forEach(spoil)
  expect(await rondo.goOn(first)).toMatchObject({ value: 'done' })
  expect(rondo.requests[2]).toMatchObject({ prompt: expect.stringContaining('An earlier attempt'), toolResults: [] })
  expect(rondo.said).toContainEqual(expect.stringContaining(`starts afresh, because its conversation is ${what}`))
})

test('four invalid answers and then a placeholder are recorded and shown, and a resume gives no attempt back', async () => {
  const bad = { name: 'x' }
  const models = { lazy: play([bad, bad, bad, bad, { name: 'test' }], [2]), hopeless: play([bad], [2]) }
  const rondo = await open(request => models[request.prompt](request))
  const options = JSON.stringify({ schema: NAME })
  const ended = await rondo.goOn(
    await rondo.run(`return parallel(['lazy', 'hopeless'].map(name => () => agent(name, ${options})))`),
  )
  expect(ended).toMatchObject({
    value: [{ name: 'test' }, null],
    failures: [{ label: 'hopeless', code: 'INVALID_ANSWER' }],
  })
  expect(rondo.requests).toHaveLength(12)
  expect(rondo.said).toContainEqual(
    expect.stringMatching(/^"lazy" was accepted only with 4 answers rejected; the last: /),
  )
  const journal = readFileSync(join(rondo.env.RONDO_HOME, 'runs', ended.runId, 'journal.jsonl'), 'utf8')
    .trim()
    .split('\n')
  const outcomes = journal.map(line => JSON.parse(line)).filter(({ type }) => type === 'outcome')
  expect(Object.fromEntries(outcomes.map(({ label, rejected }) => [label, rejected.length]))).toEqual({
    lazy: 4,
    hopeless: 5,
  })
})

test("maxTurns and maxTokens, a call's or an agent file's, count across a resume and end the agent with a listed failure", async () => {
  const look = callTool('glob', { pattern: '*' })
  const models = { turns: play([look], [2]), tokens: play([look], [1]), fits: play([look, look, 'done']) }
  const cwd = scratch({ '.agents/agents/brief.md': '---\nmaxTurns: 3\n---\nBe brief.' })
  const rondo = await open(request => models[request.prompt](request), { cwd })
  const { usage } = await rondo.run(`await agent('fits', { maxTurns: 1 })`)
  const maxTokens = Math.round(1.5 * (usage.inputTokens + usage.outputTokens))
  rondo.requests.length = 0
  const first = await rondo.run(`return parallel([
    () => agent('turns', { agentType: 'brief' }), () => agent('tokens', { maxTokens: ${maxTokens} }), () => agent('fits', { maxTurns: 3 })])`)
  const ended = await rondo.goOn(first)
  expect(ended).toMatchObject({ status: 'partial', value: [null, null, 'done'] })
  expect(ended.failures.map(({ label, code }) => `${label} ${code}`).sort()).toEqual([
    'tokens MAX_AGENT_TOKENS',
    'turns MAX_TURNS',
  ])
  const asked = name => rondo.requests.filter(({ prompt }) => prompt === name)
  expect([asked('turns').length, asked('tokens').length]).toEqual([3 + 1, 2 + 1])
  expect(asked('turns').at(-1).system).toContain('Be brief.')
  expect(await rondo.run(`await agent('a', { maxTurns: 0.5 })`)).toMatchObject({ errorCode: 'INVALID_ARGUMENT' })
})

test('a Ralph round goes on with the same worker, even under another cap', async () => {
  const report = { status: 'complete', summary: 'Done', evidence: ['a'], nextSteps: [], blocker: '' }
  const rondo = await open(play([write('a'), report], [1]))
  const first = await (await rondo.start({ kind: 'ralph', objective: 'Write a', maxRounds: 2, judge: false })).result
  expect(await rondo.goOn(first, { maxRounds: 3 })).toMatchObject({ status: 'completed' })
  expect(rondo.requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 1])
  expect(existsSync(join(rondo.cwd, 'a'))).toBe(true)
})
