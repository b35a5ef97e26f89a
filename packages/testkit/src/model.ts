import { type ModelRequest, type ModelScript, serveModel } from './scripted-model/index.ts'
import { onTestFinished } from 'vitest'

export interface TestModel {
  url: string
  /** Every request so far. */
  requests: ModelRequest[]
}

/** A scripted model on loopback, closed when the test ends. */
export async function startModel(script: ModelScript): Promise<TestModel> {
  const requests: ModelRequest[] = []
  const model = await serveModel(request => {
    requests.push(request)
    return script(request)
  })
  onTestFinished(() => model.close())
  return { url: model.url, requests }
}
