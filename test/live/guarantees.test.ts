// A small model is often wrong. Each test asserts what Rondo owes whatever the model says.
import { spawnSync } from 'node:child_process'
import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { sum, type Tap } from './tap.ts'
import { type Ended, openUser, serve, TARGETS } from './user.ts'

/** Reading the other tools' descriptions would take a CPU most of the suite's time. The Ralph loop has them all. */
const UNUSED = ['bash', 'edit', 'write', 'glob', 'grep', 'job_kill', 'job_list', 'job_output']

/** `args` is a list of `[prompt, options]`. The limit on turns ends a model that goes round in circles. */
const CALLS = `const calls = args.map(([prompt, options], index) => () =>
  agent(prompt, { label: 'task ' + index, maxTurns: 4, disallowedTools: ${JSON.stringify(UNUSED)}, ...options }))`
const FAN_OUT = `${CALLS}\nreturn parallel(calls)`
const IN_TURN = `${CALLS}\nreturn [await calls[0](), await calls[1]()]`

/** The failures for which the model is to blame, and neither Rondo nor the server. */
const MODEL_FAULTS = /^(INVALID_ANSWER|INVALID_TOOL_CALL|EMPTY_ANSWER|REPEATING|MAX_TURNS|MAX_TOKENS)$/

const capital = (country: string) => `What is the capital of ${country}?`
const about = (tap: Tap, task: string) => tap.exchanges.filter(({ sent }) => sent.includes(task))
const letters = (text: string) => text.replace(/\s/g, '')

function expectServersCount({ usage, shown }: Ended, { exchanges }: Tap) {
  const input = sum(usage.inputTokens, usage.cacheReadTokens, usage.cacheWriteTokens)
  expect({ input, output: usage.outputTokens, estimated: usage.estimatedTokens ?? 0 }, shown).toEqual({
    input: sum(...exchanges.map(({ input }) => input)),
    output: sum(...exchanges.map(({ output }) => output)),
    estimated: 0,
  })
}

/** Each null is a listed failure, each failure is a null, and the exit code says so. */
function expectEveryFailureListed({ value, failures, status, code, shown }: Ended, causes = MODEL_FAULTS) {
  expect(value, shown).toBeInstanceOf(Array)
  const lost = (value as unknown[]).flatMap((answer, index) => (answer === null ? [`task ${index}`] : []))
  expect(failures.map(({ label }) => label).sort(), shown).toEqual(lost)
  for (const failure of failures) expect(failure.code, shown).toMatch(causes)
  expect([status, code], shown).toEqual(lost.length > 0 ? ['partial', 4] : ['completed', 0])
}

/** Each answer is what the server said to that task, and at least one task has an answer. */
function expectServersWords({ value, shown }: Ended, tap: Tap, tasks: string[]) {
  const answered = tasks.map((task, index) => [task, (value as string[])[index]]).filter(([, text]) => text !== null)
  expect(answered, shown).not.toEqual([])
  for (const [task, answer] of answered) {
    expect(letters(answer)).not.toBe('')
    expect(
      letters(
        about(tap, task)
          .map(({ text }) => text)
          .join(''),
      ),
    ).toContain(letters(answer))
  }
}

describe.each(TARGETS)('$name', target => {
  /** The task, or for a model that cannot work out a tool call, one to copy. */
  function asking(task: string, name: string, input: object): string {
    if (target.type !== 'own' || !target.model.needsDictation) return task
    const call = JSON.stringify([{ name, arguments: input }]).replace(/"[:,]/g, '$& ')
    return `Repeat this exactly: <tool_call>${call}</tool_call>`
  }
  const readTheFile = asking('Read a.txt with the read tool, and say in a few words what it has.', 'read', {
    file_path: 'a.txt',
  })

  describe('in its usual window', () => {
    const url = serve(target, 8192)

    test('a fan-out gives each call its own answer', async () => {
      const { run, script, tap } = await openUser(target, url())
      const tasks = ['France', 'Japan'].map(capital)
      const ended = await run(
        script(
          FAN_OUT,
          tasks.map(task => [task]),
        ),
      )
      expectEveryFailureListed(ended)
      expectServersWords(ended, tap, tasks)
      expectServersCount(ended, tap)
    })

    test('more agents than slots all finish, and no request is given up', async () => {
      const { run, script, tap } = await openUser(target, url())
      const tasks = ['Italy', 'Spain', 'Egypt', 'Peru', 'Kenya', 'Canada', 'Norway', 'China'].map(capital)
      const ended = await run(
        script(
          FAN_OUT,
          tasks.map(task => [task]),
        ),
      )
      expectEveryFailureListed(ended)
      expectServersWords(ended, tap, tasks)
      expect(tap.exchanges.filter(({ status, input }) => status <= 200 && input === 0)).toEqual([])
      expectServersCount(ended, tap)
    })

    test('a killed run resumes, and does not ask again for an answer that it had', async () => {
      const { run, start, script, tap } = await openUser(target, url())
      const tasks = ['Germany', 'Greece'].map(capital)
      const first = start(
        script(
          IN_TURN,
          tasks.map(task => [task]),
        ),
      )
      tap.intercept = sent => sent.includes(tasks[1]) && (first.signal('SIGKILL'), true)
      const { code, stderr } = await first.exit
      expect(code, stderr).toBeNull()
      tap.intercept = undefined
      const asked = about(tap, tasks[0]).length

      const ended = await run(['resume', /\(run (\S+)\)/.exec(stderr)?.[1] ?? stderr])
      expect(ended.agentsReused, ended.shown).toBe(1)
      expect(about(tap, tasks[0])).toHaveLength(asked)
      expectEveryFailureListed(ended)
      expectServersWords(ended, tap, tasks)
      expectServersCount(ended, tap)
    })

    test("an agent's tool call is run, and the model gets the result", async ({ skip }) => {
      const { run, script, tap } = await openUser(target, url(), { 'a.txt': 'The password is marmalade.\n' })
      const ended = await run(script(FAN_OUT, [[readTheFile, { maxTurns: 3 }]]))
      expectEveryFailureListed(ended)
      expectServersCount(ended, tap)
      const index = tap.exchanges.findIndex(({ calls }) => calls.includes('read'))
      const next = index < 0 ? undefined : tap.exchanges[index + 1]
      skip(!next || !spelledOut(next.sent).includes('a.txt"}'), 'the model did not call read on the file')
      expect(tap.exchanges[0].sent).not.toContain('marmalade')
      expect(next?.sent).toContain('The password is marmalade.')
    })

    test('an answer with a schema fits it, or is a listed failure', async ({ annotate }) => {
      const { run, script, tap } = await openUser(target, url())
      const object = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) })
      const schemas = [
        object({ city: { type: 'string' } }),
        // The task asks for what this forbids. llama-server refuses a pattern with no anchors, if it is sent one.
        object({ city: { type: 'string', pattern: '[0-9]{3}', maxLength: 3 } }),
      ]
      const task = asking('Give Paris as the city.', 'structured_output', { city: 'Paris' })
      const ended = await run(
        script(
          FAN_OUT,
          schemas.map(schema => [task, { schema }]),
        ),
      )
      expectEveryFailureListed(ended)
      const answers = ended.value as unknown[]
      for (const [index, schema] of schemas.entries()) {
        expect(answers[index] === null || new Ajv().validate(schema, answers[index]), ended.shown).toBe(true)
      }
      expectServersCount(ended, tap)
      await annotate(`The answers: ${JSON.stringify(answers)}`)
    })

    test('a Ralph loop is complete only if its check passes', async ({ annotate }) => {
      const { run, cwd, tap } = await openUser(target, url(), { 'README.md': 'An empty project.\n' })
      const check = 'grep -q hello hello.txt'
      const falseClaim = { status: 'complete', summary: 'Done', evidence: ['Seen'], nextSteps: [], blocker: '' }
      const objective = asking('Write the word hello to hello.txt.', 'structured_output', falseClaim)
      const ended = await run(['ralph', objective, '--check', check, '--max-rounds', '2', '--budget', '20k'])
      const { code, value, halt, errorCode, shown } = ended
      if (code === 0) {
        expect(value, shown).toMatchObject({ status: 'complete', verifiedBy: expect.anything() })
        expect(spawnSync('sh', ['-c', check], { cwd }).status).toBe(0)
      } else {
        expect([1, 3], shown).toContain(code)
        expect(halt?.code ?? errorCode, shown).toMatch(/^(round-cap|round-failed|blocked|stalled|BUDGET\w*)$/)
      }
      expect(
        tap.exchanges.filter(({ status }) => status === 200),
        shown,
      ).not.toEqual([])
      expectServersCount(ended, tap)
      const rounds = shown.match(/^.*round \d.*$/gim) ?? []
      await annotate([...rounds, `The ending: ${halt?.code ?? errorCode ?? 'complete'}`].join('\n'))
    })
  })

  // To overflow a window that the suite did not set could take a million tokens of the user's.
  describe.runIf(target.type === 'own')('in a window of 4,096 tokens', () => {
    const url = serve(target, 4096)
    const lines = Array.from({ length: 1500 }, (_, index) => `Shelf ${index} is empty.`).join('\n')

    test('a task that overflows it is a listed failure, and the others finish', async () => {
      const { run, script, tap } = await openUser(target, url())
      const tasks = [capital('France'), `Which shelf is this: the first.\n${lines}\nWhich shelf did I name?`]
      const ended = await run(
        script(
          FAN_OUT,
          tasks.map(task => [task]),
        ),
      )
      expectEveryFailureListed(ended, /^CONTEXT_WINDOW_EXCEEDED$/)
      expect(ended.value, ended.shown).toEqual([expect.any(String), null])
      expectServersCount(ended, tap)
    })

    test('a file that overflows it does not push the task out', async ({ skip }) => {
      const { run, script, tap } = await openUser(target, url(), { 'a.txt': lines })
      const ended = await run(script(FAN_OUT, [[readTheFile, { maxTurns: 2 }]]))
      expectEveryFailureListed(ended)
      expectServersCount(ended, tap)
      const [first, ...later] = tap.exchanges
      skip(!later.some(({ sent }) => sent.includes('Shelf 1 is')), 'the model did not read the file')
      const last = later.at(-1)
      expect(spelledOut(last?.sent ?? '')).toContain(readTheFile)
      // A server that had dropped the start would have counted less than the first request and the file's share.
      expect(last?.input).toBeGreaterThan(first.input + 5 * (last?.sent.match(/Shelf \d+ is/g)?.length ?? 0))
    })
  })
})

/** A request's text with the quotes inside its strings as they are. */
const spelledOut = (json: string) => json.replaceAll('\\"', '"')
