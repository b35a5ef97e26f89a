import { isBuiltin } from 'node:module'
import type { AnyNode, ExportDefaultDeclaration, Function as FunctionNode, ImportDeclaration, Program } from 'acorn'

const GLOBALS = [
  'agent',
  'parallel',
  'pipeline',
  'phase',
  'log',
  'workflow',
  'exec',
  'ask',
  'branches',
  'checkMerged',
  'budget',
  'args',
]
/** It has to fit where `export default` was. */
const DEFAULT_EXPORT = '$default'
const EXPORT_DEFAULT = /^export(?:\s|\/\/.*|\/\*[^]*?\*\/)*default/

/**
 * Turns a module into the body of a function, leaving everything at its line and column. Named exports become plain
 * declarations, imports of the hooks go, and a default export is the result, or is called for it. What has no meaning
 * in a function stays, for the parser to refuse.
 */
export function toFunctionBody(source: string, program: Program): string {
  let [body, copied, ending] = ['', 0, '']
  const overwrite = (start: number, end: number, text = '') => {
    body += source.slice(copied, start) + text + source.slice(start + text.length, end).replace(/./g, ' ')
    copied = end
  }

  for (const statement of program.body) {
    const { type, start, end } = statement
    if (type === 'ImportDeclaration' && importsOnlyGlobals(statement)) overwrite(start, end, ';')
    if (type === 'ExportNamedDeclaration' && !statement.source) {
      if (statement.declaration) overwrite(start, statement.declaration.start)
      else overwrite(start, end, ';')
    }
    if (type === 'ExportDefaultDeclaration') {
      const { declaration } = statement
      const declared =
        declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration'
          ? declaration.id?.name
          : undefined
      if (declared) overwrite(start, declaration.start)
      else {
        const keywords = EXPORT_DEFAULT.exec(source.slice(start))?.[0] ?? ''
        overwrite(start, start + keywords.length, `var ${DEFAULT_EXPORT} =`)
        overwrite(end, end, ';')
      }
      ending = endingFor(statement, declared ?? DEFAULT_EXPORT, program)
    }
  }
  return body + source.slice(copied) + ending
}

function importsOnlyGlobals({ source, specifiers }: ImportDeclaration): boolean {
  const isGlobal = (each: ImportDeclaration['specifiers'][number]) =>
    each.type === 'ImportSpecifier' && each.imported.start === each.local.start && GLOBALS.includes(each.local.name)
  return !isBuiltin(String(source.value)) && specifiers.length > 0 && specifiers.every(isGlobal)
}

function endingFor({ declaration }: ExportDefaultDeclaration, variable: string, program: Program): string {
  const name = declaration.type === 'Identifier' ? declaration.name : variable
  const main = asFunction(declaration) ?? asFunction(findDeclared(program, name))
  if (!main) return `\nreturn ${variable}`
  // A script that calls its own main function must not have it run twice.
  if (calls(program, name, main)) return ''
  return `\nreturn ${variable}(${takesArgs(main) ? 'args' : `{ ${GLOBALS.join(', ')} }, args`})`
}

/** The function, or the initial value of the variable, that has this name at the top level. */
export function findDeclared({ body }: Program, name: string): AnyNode | undefined {
  for (const statement of body) {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement
    if (node?.type === 'FunctionDeclaration' && node.id.name === name) return node
    if (node?.type !== 'VariableDeclaration') continue
    const value = node.declarations.find(({ id }) => id.type === 'Identifier' && id.name === name)?.init
    if (value) return value
  }
}

const asFunction = (node: AnyNode | undefined) => (node && 'params' in node ? node : undefined)

/** Whether its first parameter is for the args. Otherwise it is for the hooks. */
function takesArgs({ params: [first] }: FunctionNode): boolean {
  const pattern = first?.type === 'AssignmentPattern' ? first.left : first
  if (pattern?.type === 'Identifier') return /args|input|param|opt/i.test(pattern.name)
  if (pattern?.type !== 'ObjectPattern') return false
  return !pattern.properties.some(
    each =>
      each.type === 'Property' &&
      each.key.type === 'Identifier' &&
      ['agent', 'workflow', 'args'].includes(each.key.name),
  )
}

function calls(tree: unknown, name: string, except: object): boolean {
  if (typeof tree !== 'object' || tree === null || tree === except) return false
  const node = tree as AnyNode
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === name) return true
  return Object.values(tree).some(child => calls(child, name, except))
}
