// Puts a request in the form that its provider takes, where the adapter does not.
import type { Message, ToolSchema } from '@deepseek-ai/dsh-llm'
import { isPlainObject, type Json, type JsonObject } from '@rondo/workflow'
import { parse } from './reply.ts'
import type { Dialect, HttpRequest } from './request.ts'

const DEEPSEEK = 'deepseek-official'

/** Where a body declares its tools, and the field of each that has its schema. */
const TOOLS: Record<Dialect, { declared: (tool: JsonObject) => Json | undefined; field: string }> = {
  chat: { declared: tool => tool.function, field: 'parameters' },
  responses: { declared: tool => tool, field: 'parameters' },
  anthropic: { declared: tool => tool, field: 'input_schema' },
  gemini: { declared: tool => tool.functionDeclarations, field: 'parametersJsonSchema' },
}

/** It looks at the body only if there is something to change. */
export function adjustRequest(request: HttpRequest): void {
  const { tools = [], provider, reasoningEffort, messages } = request.options
  for (const tool of tools) adjustTool(request, tool)
  // DeepSeek refuses an earlier answer that comes without reasoning, and its adapter leaves an empty one out.
  if (provider === DEEPSEEK && reasoningEffort !== 'off' && messages.some(lacksReasoning)) {
    for (const message of objects(request.body.messages))
      if (message.role === 'assistant') message.reasoning_content ??= ' '
  }
}

const lacksReasoning = ({ role, content }: Message) =>
  role === 'assistant' && !content.some(block => block.type === 'reasoning' && block.text)

function adjustTool(request: HttpRequest, { name, description, parameters }: ToolSchema): void {
  const { description: about, ...schema } = parameters as JsonObject
  if (typeof about !== 'string' && !needsChange(schema)) return
  const { declared, field } = TOOLS[request.dialect]
  const tool = objects(objects(request.body.tools).flatMap(each => declared(each) ?? [])).find(
    each => each.name === name,
  )
  if (!tool) return
  // Anthropic's adapter and Ollama drop the description of a schema's root, which holds its recursive definitions.
  if (typeof about === 'string') tool.description = `${description}\n${about}`
  tool[field] = portable(schema)
}

const isBareList = ({ type, items }: JsonObject) => [type].flat().includes('array') && items === undefined

function needsChange(schema: Json): boolean {
  if (!isPlainObject(schema)) return typeof schema === 'boolean'
  const { properties, items, anyOf } = schema
  const inner = [...(isPlainObject(properties) ? Object.values(properties) : []), items ?? [], anyOf ?? []].flat()
  return 'oneOf' in schema || 'const' in schema || isBareList(schema) || inner.some(needsChange)
}

/**
 * The schema in the keywords that every provider keeps. OpenAI and Gemini refuse a list without `items`, Ollama drops
 * `oneOf` and `const`, and it and llama.cpp refuse `true` as a schema. Arguments are still checked against the original.
 */
function portable(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(portable)
  if (!isPlainObject(schema)) return {}
  const { oneOf, anyOf = oneOf, const: only, properties, items = isBareList(schema) ? {} : undefined, ...rest } = schema
  return {
    ...rest,
    ...(isPlainObject(properties) && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, portable(each)])),
    }),
    ...(items !== undefined && { items: portable(items) }),
    ...((anyOf && { anyOf: portable(anyOf) }) as JsonObject),
    ...(only !== undefined && { enum: [only] }),
  }
}

/**
 * OpenAI's and Azure's newer models refuse `max_tokens`, and other servers know nothing else. So it is sent until a model
 * refuses it. @param renaming the models that have, by their names.
 */
export async function sendWithOutputLimit(request: HttpRequest, renaming: Set<string>): Promise<Response> {
  const model = `${request.options.provider}/${request.options.model}`
  if (!renaming.has(model)) {
    const response = await request.send()
    if (response.status !== 400 || request.dialect !== 'chat') return response
    const { error } = (parse(await response.clone().text()) ?? {}) as { error?: JsonObject }
    if (
      error?.code !== 'unsupported_parameter' ||
      !JSON.stringify(error).includes('max_completion_tokens') ||
      !request.body.max_tokens
    )
      return response
    renaming.add(model)
  }
  const { body } = request
  if (body.max_tokens) body.max_completion_tokens = body.max_tokens
  delete body.max_tokens
  return request.send()
}

const objects = (list: Json | undefined): JsonObject[] =>
  Array.isArray(list) ? (list.filter(isPlainObject) as JsonObject[]) : []
