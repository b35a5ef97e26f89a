import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { serveModel } from '@rondo/testkit/scripted-model'
import { callTool, CLI, NODE, scratch, startRondo, testNeeding } from '@rondo/testkit'
import { findTemporal, Fleet, git, NO_TEMPORAL } from '@rondo/testkit/fleet'
import { afterAll, beforeAll, onTestFailed } from 'vitest'

export const test = testNeeding('a Temporal server', !findTemporal() && NO_TEMPORAL)

/** What a file's tests share. One that kills the server or a worker starts another. */
export const cluster = { fleet: undefined, workers: [], answer: undefined, requests: [], startWorker: undefined }

/** Gives this file a server, and `size` workers of two slots each. */
export function useCluster(size) {
  const models = []
  const places = [...Array(size).keys()]
  beforeAll(async () => {
    if (!findTemporal() && !process.env.CI) return
    const fleet = (cluster.fleet = new Fleet({ 'notes.txt': 'committed\n', 'src/a.js': 'a\n' }, [NODE, CLI]))
    await fleet.startServer()
    // Each worker has a model of its own, so that a request tells which worker made it.
    for (const worker of places) {
      models[worker] = await serveModel(request => {
        cluster.requests.push({ ...request, worker })
        return cluster.answer({ ...request, worker })
      })
    }
    cluster.startWorker = async at =>
      (cluster.workers[at] = await fleet.startWorker(models[at].url, ['--concurrency', '2'], cluster.workers[at]))
    await Promise.all(places.map(at => cluster.startWorker(at)))
  })

  afterAll(() => Promise.all([cluster.fleet?.close(), ...models.map(model => model.close())]))
}

/** Someone with a clone, a script and no model key. The workers' model answers as `answer` does. */
export function user(script, answer) {
  Object.assign(cluster, { answer, requests: [] })
  const { fleet } = cluster
  const [cwd, home, file] = [fleet.clone(), scratch(), join(scratch(), 'flow.js')]
  writeFileSync(file, script)
  const started = []
  function start(args, { env, ...options } = {}) {
    started.push(startRondo([...args, '--json'], { cwd, env: { RONDO_HOME: home, ...env }, ...options }))
    return started.at(-1)
  }
  onTestFailed(() => {
    const said = [...started.map(({ stderr }) => stderr), ...cluster.workers.map(({ output }) => output.slice(-1500))]
    process.stderr.write(said.join('\n---\n'))
  })
  return {
    cwd,
    home,
    start,
    run: (flags = [], options = {}) =>
      start(['run', file, '--temporal', '--remote', 'origin', '--temporal-address', fleet.address, ...flags], options),
    /** With nothing but the id that an earlier command printed. */
    resume: ({ stderr }, ...flags) => start(['resume', /\(run (\S+)\)/.exec(stderr)[1], ...flags]),
  }
}

export async function ending(rondo) {
  const { code, stdout, stderr } = await rondo.exit
  return { code, stderr, ...JSON.parse(stdout) }
}

export const asked = () => cluster.requests.map(({ prompt }) => prompt).sort()
export const refsOnRemote = () => git(cluster.fleet.remote, 'for-each-ref', '--format=%(refname)').split('\n')
/** An answer that costs 110 tokens. */
export const paid = reply => ({
  ...(typeof reply === 'string' ? { text: reply } : reply),
  usage: { input: 100, output: 10 },
})
export const tokens = ({ usage }) => usage.inputTokens + usage.outputTokens
export const ONLY_MAIN = ['refs/heads/main']
export const bash = command => paid(callTool('bash', { command, description: 'Work' }))
export const fanOut = n => `return parallel(Array.from({ length: ${n} }, (_, i) => () => agent('item ' + i)))`
export const items = n => Array.from({ length: n }, (_, i) => `item ${i}`)
export const temporal = (...args) =>
  execFileSync(findTemporal(), [...args, '--address', cluster.fleet.address], {
    encoding: 'utf8',
    env: { HOME: scratch() },
  })
