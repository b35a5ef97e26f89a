import { callTool, never, until } from '@rondo/testkit'
import xterm from '@xterm/headless'
import { describe, expect, test } from 'vitest'
import { user } from './user.ts'

const ESC = '\x1b'
const JOB = {
  'job.js': `export const meta = { name: 'job', description: 'A job', phases: ['First', 'Second'] }
    phase('First')
    await agent('quick', { label: 'quick' })
    log('a line \\x1b]0;title\\x07')
    phase('Second')
    return parallel(['slow', 'bad'].map(task => () => agent(task, { label: task + '\\x1b[2J' })))`,
}

/** Someone whose model answers `slow` only once it is released. */
async function waitingUser(files = JOB) {
  const { promise, resolve: release } = Promise.withResolvers()
  const me = await user(files, ({ prompt }) => {
    if (prompt === 'bad') return { status: 400, message: 'No good' }
    return prompt === 'slow' ? promise.then(() => 'late') : 'early'
  })
  return { ...me, release }
}

/** What a person would see of a process on a terminal of 80 by 24, with its history. */
function screenOf(rondo) {
  const terminal = new xterm.Terminal({ cols: 80, rows: 24, scrollback: 5000, allowProposedApi: true })
  rondo.child.stdout.on('data', text => terminal.write(text))
  function text() {
    const { active } = terminal.buffer
    return Array.from({ length: active.length }, (_, y) => active.getLine(y).translateToString(true).trimEnd())
      .join('\n')
      .trimEnd()
  }
  return {
    shows: pattern => until(() => pattern.test(text())).then(text),
    async last() {
      await rondo.exit
      await new Promise(resolve => terminal.write('', resolve))
      return text()
    },
  }
}

const PANEL = /job {2}First › Second .* tokens.*\n {2}1 failed · 1 done · 1 running\n.*\n {2}slow\\u001b\[2J +thinking/
const onTerminal = env => ({ terminal: true, input: null, env: { TERM: 'xterm-256color', ...env } })

describe('on a terminal', () => {
  test('a panel follows the run under its log, and leaves no trace', async () => {
    const me = await waitingUser()
    const rondo = me.start(['run', 'job.js'], onTerminal())
    const screen = screenOf(rondo)
    expect(await screen.shows(PANEL)).toContain('  a line \\u001b]0;title\\u0007\nSecond\n  ✗ bad\\u001b[2J')
    me.release()
    const last = await screen.last()
    expect(last).toMatch(/^Running job on .*\nFirst\n {2}✓ quick .*partial: 3 agents.*"late"/s)
    expect(last).not.toMatch(/›|thinking/)
    expect(rondo.stdout).toContain(`${ESC}[31m✗`)
    // A cursor that is never hidden is there however the process ends.
    expect(rondo.stdout).not.toContain(`${ESC}[?25l`)
  })

  test('NO_COLOR takes the colours away, and Ctrl-C the panel', async () => {
    const rondo = (await waitingUser()).start(['run', 'job.js'], onTerminal({ NO_COLOR: '1' }))
    const screen = screenOf(rondo)
    await screen.shows(PANEL)
    rondo.child.stdin.write('\x03')
    expect(await screen.last()).toMatch(/No good\nCancelling\..*cancelled: 3 agents.*rondo resume \S+$/s)
    expect((await rondo.exit).code).toBe(130)
    expect(rondo.stdout).not.toMatch(new RegExp(`${ESC}\\[[\\d;]*m`))
  })

  test('TERM=dumb gets plain lines', async () => {
    const me = await waitingUser()
    const rondo = me.start(['run', 'job.js'], onTerminal({ TERM: 'dumb' }))
    await until(() => rondo.stdout.includes('✗ bad'))
    me.release()
    const { stdout } = await rondo.exit
    expect(stdout).toContain('→ quick')
    expect(stdout).not.toContain(ESC)
  })

  test('a flood of lines and of agents is cut short and owned up to, while a pipe gets it all', async () => {
    const me = await user({
      'flood.js': `await pipeline([...Array(15).keys()], i => agent('task ' + i))
        for (let i = 0; i < 5000; i++) log('line ' + i)`,
    })
    const { stdout } = await me.start(['run', 'flood.js'], onTerminal({ NO_COLOR: '1' })).exit
    const skipped = [...stdout.matchAll(/… ([\d,]+) log lines? came too fast/g)].map(([, n]) =>
      Number(n.replace(',', '')),
    )
    expect(skipped.length).toBeGreaterThan(0)
    expect(skipped.reduce((sum, n) => sum + n, stdout.match(/ line \d/g).length)).toBe(5000)
    expect(stdout.match(/✓ task/g)).toHaveLength(10)
    const { stderr } = await me.rondo('run', 'flood.js')
    expect([stderr.match(/ line \d/g).length, stderr.match(/✓ task/g).length]).toEqual([5000, 15])
  })

  test.for(['goal', 'ralph'])('%s shows its round, and the tool that it is in', async loop => {
    const me = await user({}, ({ exchanges }) =>
      exchanges[0] ? never() : callTool('bash', { command: 'sleep 600', description: 'Wait' }),
    )
    const rondo = me.start([loop, 'Wait'], onTerminal())
    const screen = screenOf(rondo)
    await screen.shows(new RegExp(`${loop} .* tokens.*\n {2}1 running\n.*\n {2}round 1\\S* +bash`))
    rondo.child.stdin.write('\x03')
    expect(await screen.last()).not.toContain('1 running')
  })
})

describe('show --follow', () => {
  async function running() {
    const me = await waitingUser()
    const holder = me.start(['run', 'job.js'])
    await until(() => holder.stderr.includes('✗ bad'))
    return { ...me, holder, id: me.store.list()[0].runId }
  }

  test('shows the same panel, and ends with the run and its exit code', async () => {
    const me = await running()
    const follower = me.start(['show', me.id, '--follow'], onTerminal())
    const screen = screenOf(follower)
    expect(await screen.shows(PANEL)).toMatch(/First\n {2}✓ quick.*\n {2}a line \\u001b]0;title\\u0007\nSecond/)
    me.release()
    expect(await screen.last()).toMatch(/Second\n.*✓ slow.*Status +partial.*"late"/s)
    expect((await follower.exit).code).toBe(4)

    const late = await me.rondo('show', me.id, '--follow', '--json')
    expect([late.code, JSON.parse(late.stdout).value]).toEqual([4, ['late', null]])
  })

  test('Ctrl-C only detaches, and a crash is noticed', async () => {
    const me = await running()
    const [leaving, staying] = [0, 1].map(() => me.start(['show', me.id, '--follow']))
    await until(() => [leaving, staying].every(({ stderr }) => stderr.includes('Second')))
    leaving.signal('SIGINT')
    expect(await leaving.exit).toMatchObject({ code: 130, stderr: expect.stringContaining(`rondo stop ${me.id}`) })
    expect(me.store.list()[0].status).toBe('running')

    me.holder.signal('SIGKILL')
    expect(await staying.exit).toMatchObject({ code: 1, stdout: expect.stringMatching(/crashed.*rondo resume/s) })
  })
})
