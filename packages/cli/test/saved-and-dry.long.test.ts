import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DIALECT_FILES, runRondo, scratch, startModel } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { standIn } from '../src/dry-run/stand-ins.ts'

function repository(files = {}) {
  const cwd = scratch({ ...DIALECT_FILES, ...files })
  execFileSync(
    'sh',
    ['-c', 'git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm Start'],
    { cwd },
  )
  return cwd
}

test('a run is saved, listed beside a broken file, run as a slash command, and never overwritten', async () => {
  const cwd = scratch({ 'once.js': `return 'hello ' + args`, '.claude/workflows/bad.js': 'return )' })
  const options = { cwd, model: await startModel(() => 'unused'), env: { RONDO_HOME: scratch() } }
  const { runId } = JSON.parse((await runRondo(['run', 'once.js', '--json'], options)).stdout)
  const path = join(cwd, '.agents/workflows/greet.js')
  expect(await runRondo(['save', runId, 'greet'], options)).toMatchObject({ code: 0, stdout: `${path}\n` })
  const [again, list, source, chat, unknown] = await Promise.all(
    [['save', runId, 'greet'], ['workflows'], ['workflows', 'greet'], ['chat', '/greet you all'], ['run', 'gret']].map(
      words => runRondo(words, options),
    ),
  )
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('is taken') })
  expect(list).toMatchObject({
    stdout: expect.stringMatching(/^greet {2}\([^]*\nreview {2}\(comes/),
    stderr: expect.stringContaining('bad.js: Syntax'),
  })
  expect(source.stdout).toBe(readFileSync(path, 'utf8'))
  expect(chat).toMatchObject({ code: 0, stdout: expect.stringContaining('"hello you all"') })
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('The known ones are greet') })
  expect(options.model.requests).toEqual([])
})

describe('a dry run', () => {
  test('needs no key, and shows phases, calls, models and notices', async () => {
    const { code, stdout } = await runRondo(['run', 'review', '--dry-run', '--model', 'anthropic/claude-sonnet-5'], {
      cwd: repository(),
    })
    expect(code).toBe(0)
    expect(stdout).toMatch(
      /\nFind: 2 agents\n {2}agent +error handling +claude-sonnet-5, schema\n[^]*Challenge: 4 agents/,
    )
    expect(stdout).toContain('In all: 7 agents (6 on claude-sonnet-5, 1 on claude-haiku-4-5)\n! ')
    expect(stdout).toContain('\n! Model "sonnet"')
    expect(stdout).toMatch(/This was a dry run.*counts.*depend on the real answers.\n$/)
  })

  test('asks no model, runs no command, makes no worktree and keeps no journal, yet meets the errors', async () => {
    const script = `await exec('touch ran'); await agent('a', { isolation: 'worktree' })\nawait agent('b', { agentType: 'nobody' })`
    const [cwd, home, model] = [repository({ 'x.js': script }), scratch(), await startModel(() => 'unused')]
    const { code, stdout } = await runRondo(['run', 'x.js', '--dry-run', '--json'], {
      cwd,
      model,
      env: { RONDO_HOME: home },
    })
    expect(code).toBe(1)
    expect(JSON.parse(stdout)).toMatchObject({
      dryRun: true,
      error: expect.stringMatching(/no agent type "nobody".*sorter.*line 2/),
      calls: [
        { hook: 'exec', command: 'touch ran' },
        { hook: 'agent', isolated: true },
      ],
      models: { 'deepseek-v4-flash': 1 },
    })
    const left = execFileSync('sh', ['-c', 'git status --porcelain; git branch --list "rondo*"'], {
      cwd,
      encoding: 'utf8',
    })
    expect([left, model.requests, readdirSync(home, { recursive: true }).filter(file => file.includes('/'))]).toEqual([
      '',
      [],
      [],
    ])
  })

  test('has answers that fit the whole schema, with two items where it allows, the same each time', () => {
    const list = (bounds, items = { type: 'string' }) => ({ type: 'array', items, ...bounds })
    const properties = {
      free: list({ maxItems: 20 }),
      one: list({ maxItems: 1 }),
      many: list({ minItems: 3, uniqueItems: true }, { type: 'integer', minimum: 10, maximum: 99 }),
      enum: { type: 'string', pattern: '^v\\d{2}$' },
      maybe: { type: ['array', 'null'], items: { $ref: '#/$defs/kind' } },
    }
    const answer = (place, schema = { type: 'object', properties, $defs: { kind: { enum: ['a'] } } }) =>
      standIn({ hook: 'agent', schema }, place)
    for (let place = 1; place < 20; place++) {
      const shape = { free: { length: 2 }, one: { length: 1 }, many: { length: 3 }, maybe: ['a', 'a'] }
      expect(answer(place)).toMatchObject({ ...shape, enum: expect.stringMatching(/^v\d\d$/) })
    }
    expect(answer(1)).toEqual(answer(1))
    expect(answer(1)).not.toEqual(answer(2))
    expect(answer(1, { type: 'object', properties: { children: list({}, { $ref: '#' }) } })).toBeTypeOf('object')
    expect(() => answer(1, { type: 'object', required: ['a'], additionalProperties: false })).toThrow()
  })
})
