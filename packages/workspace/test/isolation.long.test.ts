import { existsSync } from 'node:fs'
import { callTool, never, scratch, startLeanHost, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import Worktrees from '../src/index.ts'
import { leftovers, repository, rondoHome, sh, stateOf, useNewHome } from './repository.ts'

/** A child runs its prompt as a command and answers with the output, unless the prompt ends in `# hang` or `# fail`. */
function shell({ prompt, exchanges: [ran] }) {
  if (!ran) return callTool('bash', { command: prompt, description: 'Do it' })
  return prompt.endsWith('# hang') ? never() : prompt.endsWith('# fail') ? { status: 400 } : ran.result || 'done'
}

async function start(options = {}) {
  const host = await startLeanHost({ model: shell, cwd: repository(), journal: scratch(), ...options })
  useNewHome()
  await host.ctx.plugin(Worktrees)
  return host
}

const isolated = (command, more = '') => `agent(${JSON.stringify(command)}, { isolation: 'worktree', ${more} })`
const hasWorked = host => host.model.requests.some(({ exchanges }) => exchanges.length > 0)

test('the child sees the caller’s branch and edits, can write only its worktree, and the result names its branch', async () => {
  const cwd = repository('git switch -qc side; echo edited > src/b.txt; echo new > new.txt')
  const before = stateOf(cwd)
  const host = await start({ cwd })
  const command = `git branch --show-current; cat src/b.txt new.txt; echo mine > a.txt
    touch ${cwd}/x ${cwd}/.git/x ../git/x 2>&1 | wc -l`
  const { value, branches } = await host.run(`return ${isolated(command, `label: 'Edit a'`)}`)
  expect(value.trim()).toBe('side\nedited\nnew\n3')
  expect(branches).toMatchObject([{ label: 'Edit a', files: ['a.txt'], finished: true }])
  expect(sh(cwd, `git show ${branches[0].name}:a.txt`)).toBe('mine\n')
  expect([stateOf(cwd), leftovers(cwd)]).toEqual([before, [branches[0].name]])
})

test('an isolated child has the lineage, depth, model, sandbox mode, tools and usage of any child', async () => {
  const host = await start({ model: () => ({ text: 'ok', usage: { input: 10, output: 1 } }) })
  host.parent.session.append('sandbox/mode', { mode: 'danger-full-access' })
  host.parent.ctx.tools.restrict({ deny: ['write'] })
  const children = []
  host.ctx.on('agent/created', ({ agent: { session, options } }) => {
    const { parentSession, delegationDepth } = session.header
    children.push({ parentSession, delegationDepth, options, mode: host.ctx.sandboxPolicy.resolve({ session }).mode })
  })
  const { usage, branches } = await host.run(`await agent('a'); await ${isolated('a')}`)
  const [plain, alone] = host.model.requests
  expect(children).toEqual([expect.objectContaining({ mode: 'danger-full-access' }), children[0]])
  expect(alone.tools).toEqual(plain.tools)
  expect(alone.tools).not.toContain('write')
  expect([usage, branches]).toMatchObject([{ inputTokens: 20, outputTokens: 2 }, undefined])
})

test('a failed child’s work is an unfinished branch; work that cannot be kept is a failure that names its folder', async () => {
  const host = await start()
  const result = await host.run(`return [await ${isolated('touch half # fail')}, await ${isolated('git init -q app')}]`)
  expect(result).toMatchObject({
    value: [null, null],
    branches: [{ files: ['half'], finished: false }],
    failures: [{ code: 'INVALID_REQUEST' }, { code: 'WORKTREE_FAILED' }],
  })
  expect(existsSync(`${/stays in (\S+):/.exec(result.failures[1].reason)[1]}/app`)).toBe(true)
})

test('a cancelled child’s work is kept even with no grace, and a resume goes on with it', async () => {
  let hang = true
  const model = request => (request.exchanges.length > 0 && hang ? never() : shell(request))
  const host = await start({ model, config: { disposeGraceMs: 0 } })
  const script = `await ${isolated('touch half')}`
  const run = host.start(script)
  await until(() => hasWorked(host))
  await run.dispose()
  const { branches } = await run.result
  expect(branches).toMatchObject([{ files: ['half'], finished: false }])
  expect(host.ctx.workflowJournal.store.read(run.id).branches).toEqual(branches)

  hang = false
  const resumed = await host.run(script, { resume: { runId: run.id } })
  expect(resumed.branches).toMatchObject([{ files: ['half'], finished: true }])
  await until(() => leftovers(host.cwd).join() === resumed.branches[0].name)
})

test('a run that ends while worktrees are being made leaves nothing and starts no child', async () => {
  const host = await start()
  const run = host.start(`${isolated('touch x')}; await host.stop()`, { hooks: { stop: async () => run.cancel() } })
  expect(await run.result).toMatchObject({ stopReason: 'cancelled', agentsStarted: 0 })
  expect([leftovers(host.cwd), existsSync(rondoHome('worktrees'))]).toEqual([[], true])
})

test('a resume and a fork name the same branches, and a new isolated child does not make the fork repeat later work', async () => {
  const host = await start()
  const script = first => `await ${isolated(first)}; await ${isolated('touch two')}; await agent('true')`
  const run = host.start(script('touch one'))
  const { branches } = await run.result
  const resume = { runId: run.id }
  expect(await host.run(script('touch one'), { resume })).toMatchObject({ agentsStarted: 0, branches })
  expect(await host.run(script('touch other'), { resume })).toMatchObject({
    agentsStarted: 1,
    branches: [{ files: ['other'] }, branches[1]],
  })
})

test('outside git, in a read-only session and for an unknown kind, nothing is paid for or written', async () => {
  const host = await start()
  const script = `await parallel([() => agent('plain'), () => ${isolated('touch x')}])`
  const refused = error => ({ errorCode: 'UNSUPPORTED_OPTION', error: expect.stringContaining(error) })
  expect(await host.run(script, { parent: await host.createAgent(scratch()) })).toMatchObject(refused('git init'))
  expect(await host.run(`await agent('a', { isolation: 'vm' })`)).toMatchObject(refused(`'worktree'`))
  const before = sh(host.cwd, 'echo edit > a.txt; find .git | sort')
  host.parent.session.append('sandbox/mode', { mode: 'read-only' })
  expect(await host.run(script)).toMatchObject(refused('read-only'))
  expect(sh(host.cwd, 'find .git | sort')).toBe(before)
  expect(host.model.requests).toEqual([])
})
