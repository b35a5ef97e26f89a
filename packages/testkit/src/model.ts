import { callTool, type ModelRequest, type ModelScript, serveModel } from './scripted-model/index.ts'
import { onTestFinished } from 'vitest'
import { AGREED, isJudges } from './judge.ts'

export interface TestModel {
  url: string
  /** Every request so far, but for those of a loop's judge. */
  requests: ModelRequest[]
  judged: ModelRequest[]
}

const agree: ModelScript = () => callTool('structured_output', AGREED)

/** A scripted model on loopback, closed when the test ends. Unless `judge` says otherwise, a loop's judge agrees. */
export async function startModel(script: ModelScript, judge: ModelScript = agree): Promise<TestModel> {
  const [requests, judged]: [ModelRequest[], ModelRequest[]] = [[], []]
  const model = await serveModel(request => {
    const [log, answer] = isJudges(request) ? [judged, judge] : [requests, script]
    log.push(request)
    return answer(request)
  })
  onTestFinished(() => model.close())
  return { url: model.url, requests, judged }
}
