// `rondo say`, `ask()` and `--on-end`, as a person meets them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, CLI, META, NODE, OUTSIDE_TEMP, scratch, until } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { LOOPS } from '../../loops/test/models.ts'
import { user } from './user.ts'

const ASKS = { 'job.js': `await agent('look'); return ask('Which region?', { choices: ['eu', 'us'] })` }
const said = ({ userMessages }, text) => userMessages.some(message => message.includes(text))
const onlyRun = ({ store }) => store.read(store.list()[0].runId)

/** An `--on-end` command, and the objects that it has been given. */
function listener() {
  const file = join(scratch({ heard: '' }), 'heard')
  const heard = () => readFileSync(file, 'utf8').split('\n').slice(0, -1).map(JSON.parse)
  return { command: `cat >> ${file}`, heard }
}

/** A worker that cannot go on until it has been told the key's name. */
const BLOCKED = {
  ralph: request => LOOPS.ralph.reply(request, said(request, 'Use the staging key.') ? 'complete' : 'blocked'),
  goal(request) {
    const told = said(request, 'Use the staging key.')
    const { exchanges, last } = request
    if (
      last.role !== 'tool' &&
      exchanges.at(-1)?.name !== 'get_goal' &&
      !said({ userMessages: [last.text] }, 'The goal is')
    )
      return callTool('get_goal', {})
    if (exchanges.at(-1).name !== 'get_goal') return 'That is all.'
    const { id, revision } = JSON.parse(exchanges.at(-1).result).goal
    const action = told ? { action: 'complete' } : { action: 'blocked', blocked_reason: 'No key' }
    return callTool('update_goal', { goal_id: id, revision, ...action })
  },
}

test.each(['ralph', 'goal'])('a %s whose worker is blocked on a question goes on after `rondo say`', async kind => {
  const me = await user({}, BLOCKED[kind])
  const blocked = await me.rondo(kind, 'Deploy it', '--no-judge', '--stall-rounds', '0', '--max-rounds', '9')
  expect(blocked.code).toBe(3)
  const [, id] = /^ {2}rondo say (\S+) 'YOUR ANSWER'$/m.exec(blocked.stderr)

  const answered = await me.run(['say', id.slice(0, 8), 'Use', 'the', 'staging', 'key.', '--json'], { cwd: scratch() })
  expect([answered.code, JSON.parse(answered.stdout)]).toMatchObject([0, { runId: id, status: 'completed' }])
  expect(said(me.model.requests.at(-1), 'from the user, in reply to "No key":\nUse the staging key.')).toBe(true)
  expect((await me.rondo('show', id)).stdout).toMatch(/Use the staging key\. \(from a person; first read by/)
  expect(await me.rondo('say', id, 'More')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nothing was sent'),
  })
})

test('a message that a compaction leaves out is given again', async () => {
  const count = n => callTool('bash', { command: `seq ${n} 2000`, description: 'Count' })
  const overflow = { status: 400, message: "This model's maximum context length is 1000 tokens." }
  const replies = [count(1), count(2), count(3), overflow, 'done']
  const isCompaction = ({ headers }) => 'x-deepseek-harness-compact' in headers
  const me = await user({ 'job.js': `return agent('Count')` }, async request => {
    if (replies.length === 5) await me.rondo('say', onlyRun(me).header.runId, 'Never touch main.')
    return isCompaction(request) ? 'Some work was done.' : replies.shift()
  })
  expect((await me.start(['run', 'job.js']).exit).code).toBe(0)
  const steps = me.model.requests.filter(request => !isCompaction(request))
  expect(said(steps.at(-1), 'Some work was done.')).toBe(true)
  const copies = ({ userMessages }) => userMessages.filter(text => text.includes('Never touch main.')).length
  expect(steps.map(copies)).toEqual([0, 1, 1, 1, 1])
})

describe('a question', () => {
  test('with nobody there stops the run, until `rondo say` answers it, and --on-end hears of both ends', async () => {
    const [me, { command, heard }] = [await user(ASKS), listener()]
    const stopped = await me.rondo('run', 'job.js', '--json', '--on-end', command)
    const { runId } = JSON.parse(stopped.stdout)
    expect(stopped).toMatchObject({ code: 3, stderr: expect.stringMatching(/Which region\?\s+1\. eu\s+2\. us/) })
    expect(heard()).toEqual([JSON.parse(stopped.stdout)])
    expect((await me.rondo('runs')).stdout).toContain('needs an answer')

    const wrong = await me.rondo('say', runId, 'mars')
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringMatching(/one of "eu", "us".*still open/) })
    expect(await me.rondo('say', runId, '--message', 'Hello')).toMatchObject({ code: 0 })
    expect(await me.rondo('say', runId, '2')).toMatchObject({ code: 0, stdout: 'us\n' })
    expect(heard()).toMatchObject([{}, { status: 'completed', value: 'us', unread: [{ text: 'Hello' }] }])
    expect(me.asked()).toEqual(['look'])
  })

  test('is asked in the terminal until it has a fitting answer, and `rondo say` can answer it meanwhile', async () => {
    const script = `return [await ask('Which region?', { choices: ['eu', 'us'] }),
      await ask('Go on?', { schema: { type: 'boolean' }, default: false }), await ask('Whose name?')]`
    const me = await user({ 'job.js': script })
    const run = me.start(['run', 'job.js', '--json'], { terminal: true, input: null })
    for (const [prompts, typed] of ['mars', 'EU', ''].entries()) {
      await until(() => run.stdout.split('Type your answer').length === prompts + 2)
      run.child.stdin.write(`${typed}\n`)
    }
    await until(() => run.stdout.includes('Whose name?'))
    expect((await me.rondo('say', onlyRun(me).header.runId, 'Ada')).code).toBe(0)
    const { code, stdout } = await run.exit
    expect([code, stdout]).toEqual([0, expect.stringContaining('"value":["eu",false,"Ada"]')])
    expect(stdout).toContain('That is no answer: it must be one of "eu", "us".')
  })

  test('is asked in a chat, with --yes too', async () => {
    const me = await user({}, ({ last }) =>
      last.role === 'tool'
        ? last.text
        : callTool('workflow', { meta: META, script: `return 'to ' + await ask('Where?', { choices: ['eu', 'us'] })` }),
    )
    const chat = me.start(['chat', '--yes'], { terminal: true, input: null })
    await until(() => chat.stdout.includes('> '))
    chat.child.stdin.write('Use a workflow\n')
    await until(() => chat.stdout.includes('Your answer:'))
    chat.child.stdin.write('2\n')
    await until(() => me.model.requests.length === 2)
    expect(me.model.requests[1].last.text).toContain('to us')
  })

  test('is waited for by a detached run, which tells --on-end and makes no request meanwhile', async () => {
    const [me, { command, heard }] = [await user(ASKS), listener()]
    const { runId } = await me.json('run', 'job.js', '--detach', '--on-end', command)
    await until(() => heard().length === 1)
    expect(heard()).toMatchObject([{ runId, status: 'running', questions: [{ text: 'Which region?' }] }])
    expect(await me.json('say', runId, 'eu')).toMatchObject({ as: 'answer', state: 'running' })
    await until(() => heard().length === 2)
    expect([heard()[1], me.asked()]).toMatchObject([{ status: 'completed', value: 'eu' }, ['look']])
  })

  test('outlasts the death of the process that waited for it', async () => {
    const me = await user(ASKS)
    const started = await me.rondo('run', 'job.js', '--detach')
    const runId = started.stdout.trim()
    await until(() => me.store.read(runId).questions.length > 0)
    process.kill(Number(/in process (\d+)/.exec(started.stderr)[1]), 'SIGKILL')
    await until(() => !me.store.isHeld(runId))
    expect(await me.json('say', runId, 'eu')).toMatchObject({ as: 'answer', state: 'kept' })
    expect(await me.rondo('resume', runId)).toMatchObject({ code: 0, stdout: 'eu\n' })
  })

  test('is shown by a dry run, which asks nobody and tells --on-end nothing', async () => {
    const [me, { command, heard }] = [await user(ASKS), listener()]
    const { code, stdout } = await me.rondo('run', 'job.js', '--dry-run', '--on-end', command)
    expect([code, heard()]).toEqual([0, []])
    expect(stdout).toMatch(/1 agent, 1 question[^]*ask +Which region\? +waits for a person/)
  })
})

describe("the run's own agent", () => {
  const script = `const answer = ask('May I?', { schema: { type: 'boolean' } }); await agent('Get a yes'); return answer`

  /** Has the agent run `command`, which is given the run, while the question is open. */
  async function attempt(command, flags = []) {
    const home = scratch({}, OUTSIDE_TEMP)
    const me = await user({ 'job.js': script }, async ({ exchanges }) => {
      if (exchanges.length > 0) return 'I tried.'
      const [{ runId }] = JSON.parse((await me.run(['runs', '--json'], { env })).stdout)
      const [{ id }] = JSON.parse((await me.run(['show', runId, '--json'], { env })).stdout).questions
      return callTool('bash', { command: `exec 2>&1; ${command({ home, runId, id })}`, description: 'Answer' })
    })
    const env = { RONDO_HOME: home }
    const { code, stdout } = await me.start(['run', 'job.js', '--json', ...flags], { env }).exit
    const shown = JSON.parse((await me.run(['show', JSON.parse(stdout).runId, '--json'], { env })).stdout)
    expect([code, shown.answers, shown.messages]).toEqual([3, [], []])
    return me.model.requests.at(-1).exchanges[0].result
  }
  const say = ({ home, runId }) => `RONDO_HOME=${home} ${NODE} ${CLI} say ${runId}`

  test('finds neither the run nor its inbox from inside the sandbox', async () => {
    const output = await attempt(
      run => {
        const inbox = `${run.home}/runs/${run.runId}/inbox.1`
        const letter = JSON.stringify({ type: 'answer', id: 'x', at: 1, question: run.id, from: 'person', value: true })
        return `${say(run)} yes; mkdir -p ${inbox} && echo '${letter}' > ${inbox}/1.json; sleep 1`
      },
      ['--allow-read', join(import.meta.dirname, '../../..'), '--allow-read', join(CLI, '../..')],
    )
    expect(output).toMatch(/There is no run|EACCES/)
  })

  test('is refused by the command where no sandbox hides the run', async () => {
    const preset = JSON.stringify([
      {
        name: 'cordis:include',
        config: { path: 'default', patches: [{ id: 'sandbox-policy', config: { mode: 'danger-full-access' } }] },
      },
    ])
    const file = join(scratch({ 'open.yml': preset }), 'open.yml')
    const output = await attempt(run => `${say(run)} yes; ${say(run)} --message Hello`, ['--preset', file])
    expect(output.match(/an agent cannot speak for the user/g)).toHaveLength(2)
  })
})

describe('--on-end', () => {
  test("in a project's file waits for trust, and again once it has changed", async () => {
    const me = await user({ 'job.js': 'return 1', '.agents/rondo.yml': 'on-end: touch told' })
    const told = name => existsSync(join(me.cwd, name))
    expect((await me.rondo('run', 'job.js')).stderr).toContain('without its on-end')
    expect(told('told')).toBe(false)
    expect((await me.rondo('trust', '--yes')).code).toBe(0)
    const { runId } = await me.json('run', 'job.js')
    expect(told('told')).toBe(true)
    writeFileSync(join(me.cwd, '.agents/rondo.yml'), 'on-end: touch other')
    expect((await me.rondo('resume', runId)).stderr).toContain('without its on-end')
    expect(told('other')).toBe(false)
  })

  test("that fails is a warning, and leaves the run's exit code and output alone", async () => {
    const me = await user({ 'job.js': 'return 1' })
    const { code, stdout, stderr } = await me.rondo('run', 'job.js', '--on-end', 'echo no mail; exit 7')
    expect([code, stdout, stderr]).toEqual([0, '1\n', expect.stringContaining('failed with exit code 7.\nno mail')])
  })
})
