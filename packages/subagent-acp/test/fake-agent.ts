// An agent whose prompt is its program: a line `RUN <JSON>` holds a list of turns, each a list of steps. The last turn
// is repeated for every later prompt. It appends what it hears to `heard` in the folder $FAKE_STATE.
import { spawn, spawnSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import * as acp from '@agentclientprotocol/sdk/unstable'

const { FAKE_STATE, FAKE_START, FAKE_DOWN, FAKE_UNMETERED } = process.env
const settings = { model: 'big', thought_level: 'low' }
const CHOICES = { model: ['big', 'small', 'claude-haiku-9'], thought_level: ['low', 'high'] }
const never = new Promise(() => setInterval(() => undefined, 1000))
// As an MCP server would be.
const helper = process.env.FAKE_HELPER && spawn('sleep', ['600'], { detached: true, stdio: 'ignore' })
let [cwd, turns, calls] = [undefined, undefined, 0]

const configOptions = () =>
  Object.entries(CHOICES).map(([id, values]) => ({
    id,
    name: id,
    category: id,
    type: 'select',
    currentValue: settings[id],
    options: values.map(value => ({ value, name: value })),
  }))

function crash(words) {
  process.stderr.write(words, () => process.exit(7))
  return never
}

async function prompt({ params: { sessionId, prompt }, client }) {
  const heard = prompt[0].text
  if (FAKE_STATE) appendFileSync(join(FAKE_STATE, 'heard'), `${JSON.stringify(heard)}\n`)
  if (FAKE_DOWN) throw new acp.RequestError(-32603, FAKE_DOWN)
  turns ??= JSON.parse(/RUN (.*)/.exec(heard)?.[1] ?? (process.env.FAKE_TURNS || '[[{"say":"OK"}]]'))
  const update = update => client.notify('session/update', { sessionId, update })
  const say = text => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } })
  const steps = {
    say,
    crash,
    hang: () => never,
    print: line => process.stdout.write(`${line}\n`),
    tell: what => say(JSON.stringify({ ...settings, cwd, helper: helper && helper.signalCode === null }[what])),
    sh: command => say(`${spawnSync(command, { shell: true, cwd }).status} `),
    // As real agents do, it puts the command in a process group of its own.
    background: command => spawn(command, { shell: true, cwd, detached: true, stdio: 'ignore' }),
    fail: ([code, message]) => Promise.reject(new acp.RequestError(code, message)),
    // A command that is reported as a tool call. It says what that printed.
    async run(command) {
      const toolCallId = `call-${++calls}`
      await update({ sessionUpdate: 'tool_call', toolCallId, title: command, kind: 'execute' })
      const rawOutput = spawnSync(`exec 2>&1; ${command}`, { shell: true, cwd, encoding: 'utf8' }).stdout
      const content = [{ type: 'content', content: { type: 'text', text: rawOutput } }]
      await update({ sessionUpdate: 'tool_call_update', toolCallId, status: 'completed', content })
      await say(rawOutput)
    },
    async tool(rawOutput) {
      const toolCallId = `call-${++calls}`
      await update({ sessionUpdate: 'tool_call', toolCallId, title: 'Look', kind: 'read' })
      await update({
        sessionUpdate: 'tool_call_update',
        toolCallId,
        status: 'completed',
        ...(rawOutput && { rawOutput }),
      })
    },
    async ask({ kind, paths = [], offer = ['allow_always', 'allow_once', 'reject_always', 'reject_once'] }) {
      const toolCall = { toolCallId: `call-${++calls}`, title: kind, kind, locations: paths.map(path => ({ path })) }
      const options = offer.map(kind => ({ kind, optionId: kind, name: kind }))
      const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options })
      answers.push(outcome.optionId ?? outcome.outcome)
      await say(answers.join(' '))
    },
  }
  const answers = []
  for (const [name, value] of (turns.length > 1 ? turns.shift() : turns[0]).flatMap(Object.entries)) {
    if (name === 'stop') return { stopReason: value }
    await steps[name](value)
  }
  const usage = { inputTokens: 70, outputTokens: 10, cachedReadTokens: 20, totalTokens: 100 }
  return { stopReason: 'end_turn', ...(!FAKE_UNMETERED && { usage }) }
}

acp
  .agent({ name: 'fake' })
  .onRequest('initialize', () => (FAKE_START === 'crash' ? crash('no such library') : { protocolVersion: 1 }))
  .onRequest('session/new', ({ params }) => {
    if (FAKE_START === 'login') throw acp.RequestError.authRequired()
    cwd = params.cwd
    return { sessionId: 'one', configOptions: configOptions() }
  })
  .onRequest('session/set_config_option', ({ params }) => {
    settings[params.configId] = params.value
    return { configOptions: configOptions() }
  })
  .onRequest('session/set_mode', () => ({}))
  .onRequest('session/prompt', prompt)
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)))
  .closed.then(() => process.env.FAKE_STUBBORN || process.exit())
