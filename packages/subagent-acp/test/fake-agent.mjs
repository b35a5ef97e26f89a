// An agent whose prompt is its program: a line `RUN <JSON>` holds a list of turns, each a list of steps. The last turn
// is repeated for every later prompt. It appends what it hears to `heard` in the folder $FAKE_STATE.
// With $FAKE_LOADS it can load its session, and then goes on with the turns that are left.
// It is plain JavaScript with no library, because tests start it many times.
import { spawn, spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import process from 'node:process'
import { createInterface } from 'node:readline'
import { setInterval } from 'node:timers'
import { setTimeout as sleep } from 'node:timers/promises'

const { FAKE_STATE, FAKE_START, FAKE_DOWN, FAKE_UNMETERED, FAKE_LOADS } = process.env
const settings = { model: 'big', thought_level: 'low' }
const CHOICES = { model: ['big', 'small', 'claude-haiku-9'], thought_level: ['low', 'high'] }
const never = new Promise(() => setInterval(() => undefined, 1000))
// As an MCP server would be.
const helper = process.env.FAKE_HELPER && spawn('sleep', ['600'], { detached: true, stdio: 'ignore' })
let [cwd, turns, calls] = [undefined, undefined, 0]

const send = message => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const refusal = (code, message, data) => Object.assign(new Error(message), { code, data })
/** Is given the answer to the request that is open. */
let answered
let cancelled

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

async function prompt({ sessionId, prompt }) {
  const heard = prompt[0].text
  if (FAKE_STATE) appendFileSync(join(FAKE_STATE, 'heard'), `${JSON.stringify(heard)}\n`)
  if (FAKE_DOWN) throw refusal(-32603, FAKE_DOWN)
  turns ??= JSON.parse(/RUN (.*)/.exec(heard)?.[1] ?? (process.env.FAKE_TURNS || '[[{"say":"OK"}]]'))
  const update = update => send({ method: 'session/update', params: { sessionId, update } })
  let hasAnswered = false
  const say = (text, _meta) => {
    hasAnswered ||= /\S/.test(text)
    return update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text }, _meta })
  }
  cancelled = false
  const steps = {
    say,
    crash,
    update,
    mute: () => (hasAnswered = true),
    sayAgain: text => say(text, { retry: true, reset: true }),
    // Until it is cancelled.
    async repeat(output) {
      while (!cancelled) await steps.tool(output).then(() => sleep(20))
    },
    hang: () => never,
    print: line => process.stdout.write(`${line}\n`),
    tell: what => say(JSON.stringify({ ...settings, cwd, helper: helper && helper.signalCode === null }[what])),
    sh: command => say(`${spawnSync(command, { shell: true, cwd }).status} `),
    // As real agents do, it puts the command in a process group of its own.
    background: command => spawn(command, { shell: true, cwd, detached: true, stdio: 'ignore' }),
    fail: ([code, message, data]) => Promise.reject(refusal(code, message, data)),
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
      send({ id: toolCall.toolCallId, method: 'session/request_permission', params: { sessionId, toolCall, options } })
      const { outcome } = await new Promise(resolve => (answered = resolve))
      answers.push(outcome.optionId ?? outcome.outcome)
      await say(answers.join(' '))
    },
  }
  const answers = []
  const turn = turns.length > 1 ? turns.shift() : turns[0]
  if (FAKE_LOADS) writeFileSync(join(FAKE_STATE, sessionId), JSON.stringify(turns))
  for (const [name, value] of turn.flatMap(Object.entries)) {
    if (name === 'stop') return { stopReason: value }
    await steps[name](value)
    if (cancelled) return { stopReason: 'cancelled' }
  }
  if (!hasAnswered) say('OK')
  const usage = { inputTokens: 70, outputTokens: 10, cachedReadTokens: 20, totalTokens: 100 }
  return { stopReason: 'end_turn', ...(!FAKE_UNMETERED && { usage }) }
}

const METHODS = {
  initialize: () =>
    FAKE_START === 'crash'
      ? crash('no such library')
      : { protocolVersion: 1, agentCapabilities: { loadSession: Boolean(FAKE_LOADS) } },
  'session/new'(params) {
    if (FAKE_START === 'login') throw refusal(-32000, 'Authentication required')
    cwd = params.cwd
    return { sessionId: 'one', configOptions: configOptions() }
  },
  'session/load'({ sessionId, ...params }) {
    const path = join(FAKE_STATE, sessionId)
    if (FAKE_LOADS === 'login') throw refusal(-32000, 'Authentication required')
    if (!existsSync(path)) throw refusal(-32002, 'Resource not found')
    ;[cwd, turns] = [params.cwd, JSON.parse(readFileSync(path, 'utf8'))]
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'replayed' } }
    send({ method: 'session/update', params: { sessionId, update } })
    return { configOptions: configOptions() }
  },
  'session/set_config_option'({ configId, value }) {
    settings[configId] = value
    return { configOptions: configOptions() }
  },
  'session/set_mode': () => ({}),
  'session/prompt': prompt,
}

createInterface(process.stdin)
  .on('line', async line => {
    const { id, method, params, result } = JSON.parse(line)
    if (!method) return id === null || answered(result)
    if (method === 'session/cancel') return (cancelled = true)
    try {
      send({ id, result: await METHODS[method](params) })
    } catch ({ code, message, data }) {
      send({ id, error: { code, message, data } })
    }
  })
  .on('close', () => process.env.FAKE_STUBBORN || process.exit())
