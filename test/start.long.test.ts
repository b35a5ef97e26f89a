import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, inject, onTestFinished, test } from 'vitest'
import { never, scratch, startModel, until } from '../packages/testkit/src/index.ts'
import { run } from './support/command.ts'

const START = ['start', '--silent', '--prefix', inject('artifacts').clone, '--']

async function setUp(script, answer) {
  const model = await startModel(answer)
  return {
    model,
    args: [...START, 'run', 'my flow.js', '--json', '--base-url', model.url, '--model', 'scripted'],
    options: { cwd: scratch({ 'my flow.js': script }), env: { ...process.env, RONDO_HOME: scratch() } },
  }
}

test("`npm start -- <args>` is rondo in the caller's folder, with its output and exit code", async () => {
  const script = `await parallel([() => { throw 1 }]); return (await exec('pwd')).stdout.trim()`
  const { args, options } = await setUp(script, () => 'unused')
  const { code, stdout } = await run('npm', args, options)
  expect(JSON.parse(stdout)).toMatchObject({ status: 'partial', value: options.cwd })
  expect(code).toBe(4)
})

test.for([
  ['npm alone', pid => pid],
  ['the whole process group, as Ctrl-C does', pid => -pid],
])('an interrupt that reaches %s cancels the run cleanly', async ([, target]) => {
  const { args, options, model } = await setUp(`await agent('wait')`, never)
  const npm = spawn('npm', args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'ignore'] })
  onTestFinished(() => void (npm.exitCode ?? npm.signalCode ?? process.kill(-npm.pid)))
  const stdout = npm.stdout.toArray()
  await until(() => model.requests.length)
  process.kill(target(npm.pid), 'SIGINT')
  expect(await once(npm, 'exit')).toEqual([130, null])
  expect(JSON.parse((await stdout).join(''))).toMatchObject({ status: 'cancelled' })
})
