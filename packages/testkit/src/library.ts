import { createRondo, type LocalRondo, type ModelFunction, type ModelRequest, type RondoOptions } from '@rondo/host'
import type { RunResult } from '@rondo/runs/events'
import { onTestFinished } from 'vitest'
import { testEnv } from './env.ts'
import { AGREED, isJudges } from './judge.ts'
import type { TestModel } from './model.ts'
import { scratch } from './scratch.ts'

export { callTool, type ModelFunction, type ModelRequest, outage } from '@rondo/host'

export interface TestRondoOptions extends Omit<RondoOptions, 'model'> {
  /** By default a function that answers `ok`. A server from `startModel` stands in for DeepSeek. Null for none. */
  model?: ModelFunction | string | Pick<TestModel, 'url'> | null
  /** Answers a loop's judge, if `model` is a function. By default it agrees. */
  judge?: ModelFunction
}

export interface TestRondo extends LocalRondo {
  cwd: string
  /** Give these to a second Rondo, or to `runRondo`, for it to find the same runs. */
  env: Record<string, string | undefined>
  /** What a function as the model has been asked (a loop's judge agrees without it), and what `onNotice` has heard. */
  requests: ModelRequest[]
  notices: string[]
  /** Runs a workflow script to its end. */
  run(script: string, args?: unknown): Promise<RunResult>
}

/** The real library in this process, with a new folder and a new home. `env` adds to `testEnv()`. */
export async function openRondo({
  model = () => 'ok',
  judge = () => AGREED,
  ...options
}: TestRondoOptions = {}): Promise<TestRondo> {
  const server = typeof model === 'object' ? (model ?? undefined) : undefined
  const given = testEnv(server, options.env)
  const env = { ...given, RONDO_HOME: given.RONDO_HOME ?? `${given.HOME ?? ''}/.rondo` }
  const [cwd, requests, notices] = [options.cwd ?? scratch(), [] as ModelRequest[], [] as string[]]
  const heard = (answer: ModelFunction) => (request: ModelRequest) =>
    isJudges(request) ? judge(request) : (requests.push(request), answer(request))
  const rondo = await createRondo({
    onNotice: text => void notices.push(text),
    ...options,
    ...{ cwd, env, model: typeof model === 'function' ? heard(model) : typeof model === 'string' ? model : undefined },
  })
  onTestFinished(() => rondo.close())
  const run = async (script: string, args?: unknown) => (await rondo.start({ kind: 'workflow', script, args })).result
  return Object.assign(rondo, { cwd, env, requests, notices, run })
}
