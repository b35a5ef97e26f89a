import type { TestModel } from './model.ts'
import { scratch } from './scratch.ts'

/** `fetch` refuses this port without connecting. Every provider is pointed here, so none can be reached by mistake. */
const NOWHERE = 'http://127.0.0.1:9'
const BASE_URLS = [
  'DEEPSEEK_BASE_URL',
  'ANTHROPIC_BASE_URL',
  'OPENAI_BASE_URL',
  'GOOGLE_GEMINI_BASE_URL',
  'OPENROUTER_BASE_URL',
]

/** Nothing of the test's own environment but PATH, and a new HOME. `model` stands in for DeepSeek. */
export function testEnv(model?: Pick<TestModel, 'url'>, more?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    HOME: scratch(),
    ...Object.fromEntries(BASE_URLS.map(name => [name, NOWHERE])),
    ...(model && { DEEPSEEK_API_KEY: 'scripted-secret', DEEPSEEK_BASE_URL: model.url }),
    ...more,
  }
}
