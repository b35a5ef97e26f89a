import type { JsonSchemaNode, JsonSchemaScalar, JsonSchemaType, ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import { isPlainObject, type Json, type JsonObject } from '@rondo/workflow'

/** Inlining references can multiply a schema. Once it has grown by this much, one is described and not inlined. */
const MAX_INLINED_CHARS = 64 * 1024

/** Keywords that say nothing about a value, so the model need not hear of them. */
const SILENT = new Set(['$schema', '$id', '$anchor', '$comment', '$defs', 'definitions'])

interface Walk {
  root: JsonObject
  /** The references being inlined, to stop at a recursive one. */
  open: string[]
  inlined: number
  /** Whether a description mentions a reference, so that the definitions must be shown too. */
  dangling: boolean
}

/**
 * Rewrites a JSON Schema in the subset that dsh's `structured_output` tool takes. The result accepts every value that
 * `schema` accepts. What the subset cannot say is put in the nearest description, where the model reads it.
 */
export function toHostSchema(schema: JsonObject): ObjectJsonSchema {
  const walk: Walk = { root: schema, open: ['#'], inlined: 0, dangling: false }
  const node = project({ ...schema, type: 'object' }, walk)
  const definitions = schema.$defs ?? schema.definitions
  if (walk.dangling && definitions) describe(node, `Definitions: ${JSON.stringify(definitions)}`)
  return { ...node, type: 'object' }
}

function project(schema: Json | undefined, walk: Walk): JsonSchemaNode {
  if (!isPlainObject(schema)) return schema === false ? { description: 'Leave this out.' } : {}
  const { $ref, ...siblings } = schema
  if (typeof $ref === 'string' && !walk.open.includes($ref) && walk.inlined < MAX_INLINED_CHARS) {
    const target = follow($ref, walk.root)
    if (target) {
      walk.inlined += JSON.stringify(target).length
      walk.open.push($ref)
      const node = project({ ...target, ...siblings }, walk)
      walk.open.pop()
      return node
    }
  }

  const rest = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !SILENT.has(keyword)))
  const node = takeShape(rest, walk)
  for (const keyword of ['description', 'title'] as const) {
    if (typeof rest[keyword] === 'string') node[keyword] = take(rest, keyword) as string
  }
  if (Object.keys(rest).length > 0) {
    const rules = JSON.stringify(rest)
    walk.dangling ||= rules.includes('"$ref"')
    describe(node, `Must also match this JSON Schema: ${rules}`)
  }
  return node
}

/** Each `take` function removes from `rest` the keywords that it expresses. */
function takeShape(rest: JsonObject, walk: Walk): JsonSchemaNode {
  const types = takeTypes(rest)
  if (types.length === 0) return takeUnion(rest, walk)
  const values =
    Array.isArray(rest.enum) && rest.enum.every(isScalar) ? (take(rest, 'enum') as JsonSchemaScalar[]) : null
  const branches = types.flatMap((type): JsonSchemaNode[] => {
    const allowed = values?.filter(value => fits(value, type))
    if (allowed) return allowed.length > 0 ? [{ type, enum: allowed }] : []
    if (type === 'object') return [takeObject(rest, walk)]
    if (type === 'array' && isPlainObject(rest.items) && !rest.prefixItems) {
      return [{ type, items: project(take(rest, 'items'), walk) }]
    }
    return [isScalar(rest.const) && fits(rest.const, type) ? { type, const: rest.const } : { type }]
  })
  if (branches.length === 1 && branches[0]?.const !== undefined) take(rest, 'const')
  return branches.length > 1 ? { oneOf: branches } : (branches[0] ?? {})
}

function takeTypes(rest: JsonObject): JsonSchemaType[] {
  const values = 'const' in rest ? [rest.const] : rest.enum
  let types: Json[] = []
  if (rest.type !== undefined) types = [take(rest, 'type') ?? [], take(rest, 'nullable') === true ? 'null' : []].flat()
  else if (Array.isArray(values) && values.every(isScalar)) types = values.map(typeOf)
  // Without `type` these keywords constrain nothing but objects and arrays. Their authors mean that type.
  else if (rest.properties !== undefined) types = ['object']
  else if (rest.items !== undefined) types = ['array']
  // The host's oneOf is exclusive, and an integer is a number too.
  return [...new Set(types as JsonSchemaType[])].filter(type => type !== 'integer' || !types.includes('number'))
}

function takeObject(rest: JsonObject, walk: Walk): JsonSchemaNode {
  const node: JsonSchemaNode = { type: 'object' }
  const declared = isPlainObject(rest.properties) ? Object.entries(take(rest, 'properties') as JsonObject) : undefined
  const required = Array.isArray(rest.required) ? [...new Set(take(rest, 'required') as string[])] : undefined
  if (declared || required) {
    // The host wants every required name among the properties.
    const properties = new Map(declared?.map(([name, schema]) => [name, project(schema, walk)]))
    for (const name of required ?? []) if (!properties.has(name)) properties.set(name, {})
    node.properties = Object.fromEntries(properties)
  }
  if (required) node.required = required
  if (typeof rest.additionalProperties === 'boolean' && !rest.patternProperties) {
    node.additionalProperties = take(rest, 'additionalProperties') as boolean
  }
  return node
}

/** A union survives only if its branches differ in type, since loosened branches of one type could both match. */
function takeUnion(rest: JsonObject, walk: Walk): JsonSchemaNode {
  const keyword = ['anyOf', 'oneOf'].find(name => Array.isArray(rest[name]))
  if (!keyword) return {}
  const branches = (rest[keyword] as Json[]).map(branch => project(branch, walk))
  const types = new Set(branches.map(({ type }) => (type === 'integer' ? 'number' : type)))
  if (types.has(undefined) || types.size < branches.length) {
    const [type] = types
    return types.size === 1 && type ? { type } : {}
  }
  take(rest, keyword)
  return branches.length > 1 ? { oneOf: branches } : (branches[0] ?? {})
}

/** The schema that a reference within `root` names. */
export function follow(reference: string, root: JsonObject): JsonObject | undefined {
  if (!reference.startsWith('#/')) return
  let node: Json | undefined = root
  for (const step of reference.slice(2).split('/')) {
    const key = decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~')
    node = typeof node === 'object' && node !== null ? (node as JsonObject)[key] : undefined
  }
  return isPlainObject(node) ? node : undefined
}

function take(rest: JsonObject, keyword: string): Json | undefined {
  const value = rest[keyword]
  Reflect.deleteProperty(rest, keyword)
  return value
}

function describe(node: JsonSchemaNode, text: string): void {
  node.description = node.description ? `${node.description}\n${text}` : text
}

const isScalar = (value: Json | undefined): value is JsonSchemaScalar =>
  value === null || (value !== undefined && typeof value !== 'object')
const typeOf = (value: JsonSchemaScalar): string => (value === null ? 'null' : typeof value)
const fits = (value: JsonSchemaScalar, type: JsonSchemaType): boolean =>
  type === 'integer' ? Number.isInteger(value) : typeOf(value) === type
