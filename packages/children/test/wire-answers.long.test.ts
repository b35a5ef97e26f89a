// Answers that are not whole, and requests in the form that each provider takes.
import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { ask, chunk, ROUTES, sse } from './wire.ts'

const ALL = Object.keys(ROUTES)
const askOnce = async (route, replies, more) => (await ask([{ route, replies, ...more }]))[0]
const answer = value => ({ call: ['structured_output', JSON.stringify(value)] })
const last = bodies => JSON.stringify(bodies.at(-1))
const TOUCH = '{"description":"Touch","command":"touch made'

describe.each(ALL.filter(route => route !== 'google'))('on %s, arguments that do not parse', route => {
  test.each([
    ['break off in a string', TOUCH],
    ['lack their last brace', `${TOUCH}"`],
    ['have a raw line break', `${TOUCH}\n"}`],
    ['are followed by more', `${TOUCH}"}{"command":"true"}`],
  ])('never run if they %s, and the model is told', async (_, json) => {
    const { value, bodies, cwd } = await askOnce(route, [{ call: ['bash', json] }])
    expect([value, readdirSync(cwd), last(bodies)]).toEqual([
      'whole',
      [],
      expect.stringContaining('not run, because its arg'),
    ])
    // Ollama and llama.cpp refuse a conversation that holds them.
    for (const call of bodies[1].messages?.flatMap(message => message.tool_calls ?? []) ?? [])
      JSON.parse(call.function.arguments)
  })

  test('are no structured answer, though their start would be a valid one', async () => {
    const schema = { type: 'object', properties: { files: { type: 'array', items: { type: 'string' } } } }
    const end = await askOnce(
      route,
      [{ call: ['structured_output', '{"files":["a","b'] }, answer({ files: ['a', 'bc'] })],
      { schema },
    )
    expect(end.value).toEqual({ files: ['a', 'bc'] })
  })
})

describe('on openai, each call has its own arguments', () => {
  const item = (json, call_id = 'c1') => ({ type: 'function_call', id: 'fc_1', call_id, name: 'bash', arguments: json })
  const event = (stage, item, output_index = 0) => ({ type: `response.output_item.${stage}`, output_index, item })
  const stream = (...events) => sse(...events, { type: 'response.completed', response: { status: 'completed' } })

  test.each([
    ['come with its start', stream(event('added', item(TOUCH)), event('done', item('')))],
    ['have no id', stream(event('done', item(TOUCH, null)))],
    ['have an id with a bar', stream(event('done', item(TOUCH, 'a|b')))],
  ])('and cut ones never run if they %s', async (_, reply) => {
    const { value, cwd } = await askOnce('openai', [reply])
    expect([value, readdirSync(cwd)]).toEqual(['whole', []])
  })

  test('though two have the same id', async () => {
    const calls = [0, 1].map(at => event('done', item(`${TOUCH}${at}"}`), at))
    expect(readdirSync((await askOnce('openai', [stream(...calls)])).cwd)).toEqual(['made0', 'made1'])
  })
})

describe.each(['deepseek', 'local'])('in the chat completions of %s', route => {
  const call = (args, index = 0) =>
    chunk({ tool_calls: [{ index, id: `c${index}`, function: { name: 'bash', arguments: args } }] })
  const stream = (finish, ...chunks) => sse(...chunks, chunk({}, finish), '[DONE]')

  test('the calls before the one in which the output limit falls run, and the agent goes on', async () => {
    const { value, bodies, cwd } = await askOnce(route, [stream('length', call(`${TOUCH}0"}`), call(`${TOUCH}1`, 1))])
    expect([value, readdirSync(cwd), last(bodies)]).toEqual([
      'whole',
      ['made0'],
      expect.stringContaining('limit on output'),
    ])
  })

  test('an agent whose answers keep meeting the limit fails, though each has a whole call', async () => {
    const replies = Array.from({ length: 9 }, (_, n) => stream('length', call(`${TOUCH}"}`), call(TOUCH + n, 1)))
    expect(await askOnce(route, replies)).toMatchObject({ kind: 'failed', code: 'MAX_TOKENS', bodies: { length: 5 } })
  })

  test('the last call before the output limit does not run though text comes after it', async () => {
    const { value, cwd } = await askOnce(route, [stream('length', call(`${TOUCH}"}`), chunk({ content: '\n' }))])
    expect([value, readdirSync(cwd)]).toEqual(['whole', []])
  })

  test("another provider's name for a finish means the same", async () => {
    const ends = await ask([
      ...['eos', 'STOP', 'end_turn'].map(finish => ({ route, replies: [stream(finish, chunk({ content: 'One' }))] })),
      { route, replies: [stream('max_tokens', chunk({ content: 'Now ' }))] },
      { route, replies: [stream('tool_use', call(`${TOUCH}"}`))] },
    ])
    expect(ends.map(({ value }) => value)).toEqual(['One', 'One', 'One', 'Now whole', 'whole'])
    expect(readdirSync(ends[0].cwd)).toEqual(['made'])
  })

  test('arguments that come as an object run', async () => {
    const { value, cwd } = await askOnce(route, [stream('tool_calls', call(JSON.parse(`${TOUCH}"}`)))])
    expect([value, readdirSync(cwd)]).toEqual(['whole', ['made']])
  })

  test('half an emoji in the arguments of a call is not sent back, and a whole one is', async () => {
    const { bodies } = await askOnce(route, [
      { call: ['bash', '{"command":"true","description":"\\uD83D \\ud83d\\ude00"}'] },
    ])
    const [{ function: sent }] = bodies[1].messages.flatMap(message => message.tool_calls ?? [])
    expect(JSON.parse(sent.arguments).description).toBe('\ufffd 😀')
  })
})

test('an agent whose arguments never parse fails', async () => {
  const replies = Array.from({ length: 9 }, (_, n) => ({ call: ['bash', `${TOUCH}${n}`] }))
  expect(await askOnce('local', replies)).toMatchObject({
    kind: 'failed',
    code: 'INVALID_TOOL_CALL',
    bodies: { length: 5 },
  })
})

describe.each(ALL)('on %s', route => {
  test('a whole call runs', async () => {
    const { value, cwd } = await askOnce(route, [{ call: ['bash', `${TOUCH}"}`] }])
    expect([value, readdirSync(cwd)]).toEqual(['whole', ['made']])
  })

  test('a call in which the output limit falls does not run even if it parses, and the agent goes on', async () => {
    const { value, bodies, cwd } = await askOnce(route, [{ call: ['bash', `${TOUCH}"}`], ends: 'limit' }])
    expect([value, readdirSync(cwd), last(bodies)]).toEqual(['whole', [], expect.stringContaining('limit on output')])
  })

  test('text that reaches the output limit is continued, and its parts are joined', async () => {
    const { value, bodies } = await askOnce(route, [
      { text: 'One, tw', ends: 'limit' },
      { text: 'o, thr', ends: 'limit' },
      { text: 'ee.' },
    ])
    expect([value, last(bodies)]).toEqual(['One, two, three.', expect.stringMatching(/One, tw.*Go on.*o, thr.*Go on/)])
  })

  test('reasoning that reaches the output limit is followed by an answer', async () => {
    const { value, bodies } = await askOnce(route, [{ reasoning: 'Hmm', ends: 'limit' }])
    expect([value, last(bodies)]).toEqual(['whole', expect.stringContaining('Think less')])
    // OpenAI refuses a reasoning item that nothing follows.
    expect(last(bodies)).not.toContain('rs_1')
  })

  test('an answer of only reasoning or white space is asked for again, and then fails', async () => {
    const blanks = [{ reasoning: 'Hmm' }, { text: ' \n' }]
    expect(
      await ask([
        { route, replies: blanks },
        { route, replies: [...blanks, ...blanks] },
      ]),
    ).toMatchObject([{ value: 'whole' }, { kind: 'failed', code: 'EMPTY_ANSWER', bodies: { length: 3 } }])
  })

  test('a list sent as JSON text is decoded, at any depth of a recursive schema', async () => {
    const node = {
      type: 'object',
      properties: { name: { type: 'string' }, kids: { type: 'array', items: { $ref: '#/$defs/node' } } },
    }
    const schema = { type: 'object', properties: { root: { $ref: '#/$defs/node' } }, $defs: { node } }
    const sent = { root: { name: '[1]', kids: JSON.stringify([{ kids: '[{"name":"7"}]' }]) } }
    const { value, bodies } = await askOnce(route, [answer(sent)], { schema })
    expect([value, bodies.length]).toEqual([{ root: { name: '[1]', kids: [{ kids: [{ name: '7' }] }] } }, 1])
  })

  test('a schema has items for each list, no oneOf, and its definitions where they are kept', async () => {
    const properties = {
      pair: { type: 'array', prefixItems: [{ type: 'string' }, { type: 'number' }] },
      either: {
        anyOf: [
          { type: 'array', items: { type: 'string' } },
          { type: 'array', items: { type: 'number' } },
        ],
      },
      note: { type: ['string', 'null'] },
      kind: { const: 'leaf' },
      tree: { $ref: '#/$defs/tree' },
    }
    const tree = { type: 'object', properties: { left: { $ref: '#/$defs/tree' } } }
    const { value, bodies } = await askOnce(route, [answer({ note: null })], {
      schema: { type: 'object', properties, $defs: { tree } },
    })
    const tools = bodies[0].tools.flatMap(tool => tool.functionDeclarations ?? tool.function ?? tool)
    const { description, ...tool } = tools.find(({ name }) => name === 'structured_output')
    expect([value, description]).toEqual([
      { note: null },
      expect.stringContaining(`Definitions: ${JSON.stringify({ tree })}`),
    ])
    expect((tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema).properties).toMatchObject({
      pair: { type: 'array', items: {} },
      either: { type: 'array', items: {} },
      note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      kind: { enum: ['leaf'] },
    })
    expect(JSON.stringify(tools)).not.toContain('"oneOf"')
  })

  test('half an emoji from a tool is not sent', async () => {
    // `read` cuts a line at 2,000 characters.
    const write = `{"description":"Write","command":"printf '%01999d😀 more' 0 > a"}`
    const { value, bodies } = await askOnce(route, [{ call: ['bash', write] }, { call: ['read', '{"file_path":"a"}'] }])
    expect([value, last(bodies).includes('0'.repeat(1999)), /\\ud83d/.test(last(bodies))]).toEqual([
      'whole',
      true,
      false,
    ])
  })
})

test('an answer that never gets to its end fails its agent', async () => {
  const replies = Array(9).fill({ text: 'and so', ends: 'limit' })
  expect(await askOnce('deepseek', replies)).toMatchObject({
    kind: 'failed',
    code: 'MAX_TOKENS',
    bodies: { length: 5 },
  })
})

test('text that was cut and is followed by more work is no part of the answer', async () => {
  const replies = [{ text: 'Let me lo', ends: 'limit' }, { call: ['bash', `${TOUCH}"}`] }]
  expect((await askOnce('deepseek', replies)).value).toBe('whole')
})

test('an agent that signs off after its report is told what its caller gets, and one that only answers briefly is not', async () => {
  const [report, call] = ['A finding. '.repeat(50), ['bash', `${TOUCH}"}`]]
  const ends = await ask([
    { route: 'deepseek', replies: [{ text: report, call }, { text: 'Done.' }, { text: report }] },
    { route: 'deepseek', replies: [{ text: report, call }, { text: 'yes' }, { text: 'yes' }] },
    { route: 'deepseek', replies: [{ text: 'I will look.', call }, { text: 'yes' }] },
  ])
  expect(ends.map(({ value, bodies }) => [value, bodies.length])).toEqual([
    [report, 3],
    ['yes', 3],
    ['yes', 2],
  ])
  expect(last(ends[0].bodies)).toContain('Your caller gets only your last message')
})

test('DeepSeek gets reasoning back with each earlier answer, even one that had none', async () => {
  const call = ['bash', `${TOUCH}"}`]
  const { bodies } = await askOnce('deepseek', [{ call }, { reasoning: 'Hmm', call }])
  expect(bodies[2].messages.filter(({ role }) => role === 'assistant').map(each => each.reasoning_content)).toEqual([
    ' ',
    'Hmm',
  ])
})

test('a model that refuses max_tokens gets max_completion_tokens from then on, and no other does', async () => {
  const error = {
    message:
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ...{ type: 'invalid_request_error', param: 'max_tokens', code: 'unsupported_parameter' },
  }
  const call = { call: ['bash', `${TOUCH}"}`] }
  const ends = await ask([
    { route: 'local', replies: [[400, error], call] },
    { route: 'local', replies: [call] },
  ])
  expect(ends.map(({ bodies }) => bodies.map(body => [body.max_tokens, body.max_completion_tokens]))).toEqual([
    [
      [4096, undefined],
      [undefined, 4096],
      [undefined, 4096],
    ],
    [
      [4096, undefined],
      [4096, undefined],
    ],
  ])
})

test('a call that Ollama has swallowed is not sent again as it was: the model is told, five times at most', async () => {
  const usage = { prompt_tokens: 465, completion_tokens: 49 }
  const swallowed = sse(chunk({ role: 'assistant', content: '' }, 'stop'), { choices: [], usage }, '[DONE]')
  const schema = { type: 'object', properties: { n: { type: 'number' } } }
  const ends = await ask([
    { route: 'local', replies: [swallowed, answer({ n: 1 })], schema },
    { route: 'local', replies: Array(9).fill(swallowed) },
  ])
  expect(ends).toMatchObject([{ value: { n: 1 } }, { code: 'EMPTY_ANSWER', bodies: { length: 5 } }])
  expect(ends[0].bodies[1].messages.at(-1).content).toContain('no valid tool call')
})

test('an answer that had just ended at the output limit is whole', async () => {
  const end = await askOnce('deepseek', [{ text: 'All of it.', ends: 'limit' }, { text: '' }])
  expect(end).toMatchObject({ value: 'All of it.', bodies: { length: 2 } })
})
