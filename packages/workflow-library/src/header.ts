import { isPlainObject, type Json, Meta, oneLine, parseMeta, WorkflowError, type WorkflowMeta } from '@rondo/workflow'
import { describePosition, parseScript } from '@rondo/workflow/syntax'
import type { AnyNode, Program } from 'acorn'
import { findDeclared, toFunctionBody } from './module-syntax.ts'

const META_KEYS = Object.keys(Meta.shape)
const PHASE_KEYS = Object.keys(Meta.shape.phases.unwrap().element.shape)
const JSON_TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']

/** Without `notices`, these are fields of a start request. */
export interface LiftedScript {
  /** A body that an engine accepts. Everything in it is at the line and column where it was. */
  script: string
  /** Absent if there was no header. */
  meta?: WorkflowMeta
  /** Set for a script with a header. */
  lenient: boolean
  /** What to tell the script's author, such as the keys that were ignored. */
  notices: string[]
}

/**
 * Turns the text of a script, with or without a top-level `export const meta`, into a body and its meta. The header
 * stays in the body as a plain declaration, so the script sees `meta` as its author wrote it.
 * @throws WorkflowError `SCRIPT_PARSE` or `META_INVALID`, saying where.
 */
export function liftHeader(text: string): LiftedScript {
  const source = text.replace(/^\uFEFF/, '').replace(/^#!/, '//')
  const program = parseScript(source, { allowExports: true })
  if (program.body.length === 0) throw new WorkflowError('The script is empty.', 'SCRIPT_PARSE')
  const header = findHeader(program)
  const script = header ? toFunctionBody(source, program) : source
  // Any other import or export is refused here, in the words that an engine would use.
  parseScript(script)
  if (!header) return { script, lenient: false, notices: [] }

  const { meta, ignored } = normalize(evaluateLiteral(header, source))
  const notices = ignored.length > 0 ? [`Ignoring what Rondo does not know: ${oneLine(ignored.join(', '), 200)}.`] : []
  return { script, meta: parseMeta(meta), lenient: true, notices }
}

/** The value of `meta`, if the script exports it. */
function findHeader(program: Program): AnyNode | undefined {
  const value = findDeclared(program, 'meta')
  const exported = program.body.some(
    statement =>
      statement.type === 'ExportNamedDeclaration' &&
      ((value && statement.start < value.start && value.end <= statement.end) ||
        statement.specifiers.some(({ local }) => local.type === 'Identifier' && local.name === 'meta')),
  )
  return exported ? value : undefined
}

/** Drops what is unknown or null and accepts other ways to name a phase. Whatever else is wrong is left for the schema. */
function normalize(written: unknown): { meta: unknown; ignored: string[] } {
  const ignored = new Set<string>()
  function keep(value: unknown, known: string[], path: string): unknown {
    if (!isPlainObject(value)) return value
    for (const key of Object.keys(value)) if (!known.includes(key)) ignored.add(`${path}.${key}`)
    return Object.fromEntries(Object.entries(value).filter(([key, field]) => known.includes(key) && field !== null))
  }

  const meta = keep(written, META_KEYS, 'meta')
  if (!isPlainObject(meta)) return { meta, ignored: [] }
  if (Array.isArray(meta.whenToUse)) meta.whenToUse = meta.whenToUse.join('; ')
  if (Array.isArray(meta.phases)) {
    meta.phases = meta.phases.map((phase: unknown) => keep(titled(phase), PHASE_KEYS, 'meta.phases[]'))
  }
  if ('args' in meta && !isSchema(meta.args)) {
    ignored.add('meta.args (not a JSON Schema, so args are not checked)')
    delete meta.args
  }
  return { meta, ignored: [...ignored] }
}

function titled(phase: unknown): unknown {
  if (typeof phase === 'string') return { title: phase }
  if (!isPlainObject(phase) || 'title' in phase) return phase
  const { name: title, ...rest } = phase
  return { title, ...rest }
}

/** Many headers use `args` to describe their arguments to a reader, in any shape. */
function isSchema(args: unknown): boolean {
  if (!isPlainObject(args) || typeof args.required === 'boolean') return false
  if (args.type !== undefined) return [args.type].flat().every(type => JSON_TYPES.includes(type))
  return isPlainObject(args.properties) || [args.anyOf, args.oneOf, args.allOf, args.enum].some(Array.isArray)
}

/**
 * The value of a literal, found without running anything: JSON-like values, template strings without expressions, and
 * strings joined with `+`.
 * @throws WorkflowError `META_INVALID`, with the place in `source` of the first thing that is no literal.
 */
function evaluateLiteral(root: AnyNode, source: string): Json {
  function refuse({ start }: AnyNode): never {
    throw new WorkflowError(
      `meta is read without running the script, so it must be a literal, and what is at ` +
        `${describePosition(source, start)} is not. Use strings, numbers, booleans, arrays and objects only.`,
      'META_INVALID',
    )
  }

  function entry(node: AnyNode): [string, Json] {
    if (node.type !== 'Property' || node.computed) refuse(node)
    return [node.key.type === 'Identifier' ? node.key.name : (evaluate(node.key) as string), evaluate(node.value)]
  }

  function text(node: AnyNode): string {
    const value = evaluate(node)
    return typeof value === 'string' ? value : refuse(node)
  }

  function evaluate(node: AnyNode): Json {
    switch (node.type) {
      case 'Literal':
        return node.regex || node.bigint ? refuse(node) : (node.value as Json)
      case 'TemplateLiteral':
        return node.expressions[0] ? refuse(node.expressions[0]) : (node.quasis[0]?.value.cooked ?? '')
      case 'UnaryExpression': {
        const value = evaluate(node.argument)
        return node.operator === '-' && typeof value === 'number' ? -value : refuse(node)
      }
      case 'BinaryExpression':
        return node.operator === '+' ? text(node.left) + text(node.right) : refuse(node)
      case 'ArrayExpression':
        return node.elements.map(item => (item ? evaluate(item) : refuse(node)))
      case 'ObjectExpression':
        return Object.fromEntries(node.properties.map(entry))
      default:
        return refuse(node)
    }
  }

  return evaluate(root)
}
