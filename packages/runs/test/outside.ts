// A repository, real agents that do as their prompts say, and runs that go through the runs service.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, META, scratch } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import { COMMIT, repository, sh } from '../../workspace/test/repository.ts'
import { journaled } from './harness.ts'

export { COMMIT }
export const FILES = ['a', 'b', 'lib/c.js', 'lib/d.md']
export const FIX = `await agent('think first'); await agent('read b'); await agent('fix a word-new')
  const { exitCode } = await exec('grep -q new a', { label: 'tests' })`
export const LAST = `await agent('think last'); return exitCode`
const WORDS = /word-\w+/g

/** By a prompt's first word, the tool calls that its agent makes. */
const TOOLS = {
  think: () => [],
  read: file => [['read', { file_path: file }]],
  grep: (path, include) => [['grep', { pattern: 'word', path, ...(include.startsWith('*') && { include }) }]],
  bash: () => [['bash', { command: `cat ${FILES.join(' ')} 2>&1`, description: 'Look' }]],
  sh: (...words) => [['bash', { command: words.join(' '), description: 'Work' }]],
  fix: (file, word) => [...TOOLS.read(file), ['write', { file_path: file, content: `${word}\n` }]],
}

export async function project(options = {}) {
  const cwd = repository(
    `mkdir lib; for f in ${FILES.join(' ')}; do echo word-old > $f; done; ${COMMIT}; git tag start`,
  )
  /** The agents that are named here do their work and then wait, without an answer. */
  const [hanging, asked, told] = [new Set(), [], []]
  /** By task, what a person does once, while that agent's model is thinking. */
  const meddling = new Map()
  let hung = Promise.withResolvers()
  async function model(request) {
    const task = request.prompt.split('\n')[0]
    const [verb, ...words] = task.split(' ')
    const { exchanges } = request
    told.push(JSON.stringify(request))
    if (exchanges.length === 0) asked.push(task)
    if (meddling.has(task)) sh(cwd, meddling.get(task))
    meddling.delete(task)
    const next = (TOOLS[verb] ?? TOOLS.think)(...words)[exchanges.length]
    if (next) return callTool(...next)
    if (hanging.has(task)) return (hung.resolve(), new Promise(() => undefined))
    return verb === 'fix' ? words[1] : wordsIn(exchanges[0]?.result ?? task)
  }
  const host = await journaled({ model, cwd, ...options })
  const { runs } = host.ctx
  const caller = { ctx: host.ctx, parent: host.parent }

  /** The result, with what this attempt `ran`. It is `cut` short when an agent hangs, by a cancel or as by a crash. */
  async function finish(run, cut) {
    const began = runs.read(run.id).openedAt
    hung = Promise.withResolvers()
    const [folder, copy] = [join(host.root, run.id), cut === 'crash' && scratch()]
    void hung.promise.then(() => {
      if (copy) cpSync(folder, copy, { recursive: true, preserveTimestamps: true })
      run.cancel()
    })
    const [result, notices] = [await run.result, []]
    for await (const event of run.events) if (event.type === 'notice') notices.push(event.text)
    const ran = runs.read(run.id).calls.flatMap(({ label, startedAt }) => (startedAt >= began ? label : []))
    if (copy && result.status === 'cancelled') {
      rmSync(folder, { recursive: true })
      for (const name of readdirSync(copy).filter(name => /^(lock|inbox)\./.test(name)))
        rmSync(join(copy, name), { recursive: true })
      cpSync(copy, folder, { recursive: true, preserveTimestamps: true })
    }
    return { ...result, ran, notices }
  }
  return {
    ...host,
    ...{ runs, caller, hanging, meddling, asked, told },
    sh: command => sh(cwd, command),
    text: file => (existsSync(join(cwd, file)) ? readFileSync(join(cwd, file), 'utf8') : ''),
    run: (script, cut) => finish(runs.start({ kind: 'workflow', meta: META, script }, caller), cut),
    again: async ({ runId }, changes = {}, cut) => finish(await runs.resume(runId, changes, caller), cut),
  }
}

const wordsIn = text => `saw ${(text.match(WORDS) ?? []).sort().join(' ')}`.trim()

const file = fc.constantFrom(...FILES)
/** Each step says what it asks, which files it can see, and what it gives when the files hold `text`. */
const looking = (call, sees) => ({ call, sees, gives: text => wordsIn(sees.map(text).join()) })
const STEP = fc.oneof(
  file.map(name => looking(`read ${name}`, [name])),
  fc.constant(looking('grep lib', ['lib/c.js', 'lib/d.md'])),
  fc.constant(looking('grep . *.js', ['lib/c.js'])),
  fc.constantFrom(looking('bash', FILES), looking('exec', FILES)),
  fc.constant({ call: 'think', sees: [], quotes: true }),
  fc.constant(looking('think', [])),
)
const CHANGE = fc.oneof(
  fc.tuple(file, fc.constantFrom('old', 'x', 'y')).map(([name, word]) => `mkdir -p lib; echo word-${word} > ${name}`),
  file.map(name => `rm -f ${name}`),
  file.map(name => `cp ${name} .git/copy && echo word-z > ${name} && cp .git/copy ${name}; true`),
  fc.constantFrom(
    'git stash -uq',
    'git stash pop -q || git reset -q --hard',
    'git checkout -q .',
    `${COMMIT}; true`,
    'git checkout -qf other',
    'git checkout -qf first',
    'revert',
  ),
)
export const HISTORY = fc.record({
  fixes: fc.subarray(FILES, { maxLength: 2 }),
  steps: fc.array(STEP, { minLength: 1, maxLength: 5 }),
  resumes: fc.array(
    fc.record({
      changes: fc.array(CHANGE, { maxLength: 2 }),
      choice: fc.constantFrom('recheck', 'keep'),
      /** Whether the choice is given before it has been asked for. */
      eager: fc.boolean(),
      /** How a resume differs: not at all, by a comment in the script, or by one more step. */
      edit: fc.constantFrom('none', 'none', 'comment', 'step'),
    }),
    { minLength: 2, maxLength: 4 },
  ),
  /** The first attempt is cut short before this step, if it has so many. */
  cutAt: fc.nat(8),
  cut: fc.constantFrom('cancel', 'crash'),
})

/**
 * Plays a history against an oracle that knows nothing of journals. It remembers what the files held when each step was
 * last true, and works out from the files alone what a run of the script would give now.
 */
export async function playHistory(host, { fixes, steps: rest, resumes, cutAt, cut }, seen = {}) {
  host.sh(`git checkout -qf -B first start; git clean -qfd; git stash clear
    git checkout -qB other; echo word-other > b; ${COMMIT}; git checkout -q first`)
  const writes = name => ({ call: `fix ${name} word-fixed`, sees: [name], writes: name, gives: () => 'word-fixed' })
  const steps = [...fixes.map(writes), ...rest].map(step => ({ ...step }))
  let comments = ''
  const script = () =>
    `${comments} const all = []\n` +
    steps
      .map(({ call, quotes }, at) => {
        const [gate, label] = [at === cutAt ? `await agent('think gate');` : '', `{ label: '${at}' }`]
        const work =
          call === 'exec'
            ? `['saw', ...((await exec('cat ${FILES.join(' ')} # ${at}', ${label})).stdout.match(${WORDS}) ?? []).sort()].join(' ')`
            : `await agent('${call} #${at}' ${quotes ? `+ ' ' + all.at(-1)` : ''}, ${label})`
        return `${gate} all.push(${work})\n`
      })
      .join('') +
    'return all'
  const snapshot = () => Object.fromEntries(FILES.map(name => [name, host.text(name)]))
  const differs = (step, files) => (step.saw ? step.sees.filter(name => step.saw[name] !== files[name]) : [])
  const tally = name => (seen[name] = (seen[name] ?? 0) + 1)

  /** Brings the oracle up to date with an attempt, and gives the steps that had to run. */
  function expectRuns(files, recheck, upTo = steps.length) {
    const [due, doubted] = [[], steps.filter(step => recheck && differs(step, files).length > 0)]
    const now = { ...files }
    for (const [at, step] of steps.slice(0, upTo).entries()) {
      const quoted = step.quotes ? steps[at - 1]?.gave : undefined
      const overtaken = recheck && step.sees.some(name => now[name] !== files[name])
      if (step.saw && !doubted.includes(step) && !overtaken && quoted === step.quoted) continue
      // An answer to the very same words is reused from any earlier attempt.
      if (!step.quotes || !step.heard?.includes(quoted)) due.push(String(at))
      step.heard = [...(step.heard ?? []), quoted]
      if (step.writes) now[step.writes] = 'word-fixed\n'
      Object.assign(step, { quoted, gave: step.quotes ? wordsIn(quoted ?? '') : step.gives(name => now[name]) })
      step.saw = { ...now }
    }
    return due
  }
  const ranOf = ({ ran }) => ran.filter(label => label !== 'think gate')

  host.hanging.add('think gate')
  const due = expectRuns(snapshot(), false, cutAt)
  let last = await host.run(script(), cut)
  expect(ranOf(last)).toEqual(due)
  host.hanging.clear()
  let [left, before] = [snapshot(), snapshot()]

  for (const { changes, choice, eager, edit } of resumes) {
    const restore = FILES.map(name => (before[name] ? `printf '${before[name]}' > ${name}` : `rm -f ${name}`)).join(';')
    for (const change of changes)
      host.sh(change === 'revert' ? `mkdir -p lib; ${restore}` : `(${change}) >/dev/null 2>&1`)
    const files = snapshot()
    if (edit === 'comment') comments += '/**/'
    if (edit === 'step') steps.push(looking('read a', ['a']))
    const asked = edit === 'none' ? {} : { script: script() }
    const news = [...new Set(steps.flatMap(step => differs(step, files)))].filter(name => files[name] !== left[name])
    if (news.length > 0 && !eager) {
      const journal = readFileSync(host.file(last.runId), 'utf8')
      const refusal = await host.again(last, asked).catch(error => error)
      expect(refusal).toMatchObject({ code: 'STALE_FILES', data: { stale: { files: news.sort() } } })
      expect(readFileSync(host.file(last.runId), 'utf8')).toBe(journal)
      tally('refused')
    }
    const chosen = news.length > 0 || eager ? choice : undefined
    const due = expectRuns(files, chosen === 'recheck')
    last = await host.again(last, { ...asked, ...(chosen && { [chosen]: true }) })
    ;[before, left] = [left, snapshot()]

    expect(last).toMatchObject({ status: 'completed', value: steps.map(({ gave }) => gave) })
    expect(ranOf(last)).toEqual(due)
    const stale = steps.flatMap((step, at) => (differs(step, left).length > 0 ? String(at) : []))
    expect(last.stale?.calls ?? []).toEqual(stale)
    expect(host.runs.read(last.runId).stale).toEqual(last.stale)
    tally(last.stale ? 'marked' : due.length > 0 ? 'ran' : 'silent')
    if (last.stale) continue
    // What is not marked is true of the files as they are.
    for (const [at, { writes, gives }] of steps.entries()) {
      if (writes) expect(left[writes]).toBe('word-fixed\n')
      else if (gives) expect(last.value[at]).toBe(gives(name => left[name]))
    }
  }
}
