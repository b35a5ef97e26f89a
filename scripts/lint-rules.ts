// Rondo's own lint rules. eslint.config.js says where each applies.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { KNOWN_SESSION_EVENT_TYPES } from '@deepseek-ai/dsh-session'
import type { Rule } from 'eslint'
import ts from 'typescript'

const forbid = (message: string, ...selectors: string[]): Rule.RuleModule => ({
  create: context =>
    Object.fromEntries(selectors.map(selector => [selector, (node: Rule.Node) => context.report({ node, message })])),
})

/** A selector's regular expression ends at its first slash. */
export const pattern = (source: string): string => `/${source.replaceAll('/', '\\x2F')}/`

const FROM_DSH = `[source.value=${pattern('^@deepseek-ai/dsh(-|/|$)')}]`
const DISPATCH = 'CallExpression[callee.property.name=/^(on|once|emit|parallel|serial|bail|waterfall)$/]'
/** Node's own events have no slash. */
const FOREIGN_EVENT = pattern('^(?!(workflow|runs|rondo|loop|goal-rounds)/)[\\w-]+/')
const KIND = '/^(workflow|ralph|goal)$/'
const isKind = (path: string) => `:matches([${path}.name=/[kK]ind$/], [${path}.property.name=/[kK]ind$/])`

/** The files that a file imports by path, types included. Packages cannot form a cycle, since they are in layers. */
function importsOf(file: string, text = existsSync(file) ? readFileSync(file, 'utf8') : ''): string[] {
  const names = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName)
  return names.filter(name => name.startsWith('.')).map(name => resolve(dirname(file), name))
}

/** knip and the import plugins pass over imports of types. */
const noCycle: Rule.RuleModule = {
  create: context => ({
    Program(node) {
      const start = context.filename
      const paths = new Map(importsOf(start, context.sourceCode.text).map(file => [file, [start, file]]))
      for (const [file, path] of paths) {
        if (file === start) break
        for (const next of importsOf(file)) if (!paths.has(next)) paths.set(next, [...path, next])
      }
      const cycle = paths.get(start)?.map(file => relative(dirname(start), file))
      if (cycle) context.report({ node, message: `These files import each other: ${cycle.join(', ')}.` })
    },
  }),
}

export const rules = {
  'no-cycle': noCycle,
  'no-dsh': forbid(
    "Only packages/dsh-host may use dsh's values and event names. Put this behind a port there.",
    // `import { type A }` would still load the package.
    `:matches(ImportDeclaration[importKind=value], ExportNamedDeclaration[exportKind=value], ExportAllDeclaration[exportKind=value], ImportExpression)${FROM_DSH}`,
    `${DISPATCH} > Literal.arguments[value=${FOREIGN_EVENT}]`,
    `:not(${DISPATCH}) > Literal[value=${pattern(`^(${[...KNOWN_SESSION_EVENT_TYPES].join('|')})$`)}]`,
  ),
  'no-cordis-internals': forbid(
    'This member is private to Cordis.',
    'MemberExpression[property.name="_hooks"]',
    'MemberExpression[object.property.name="fiber"][property.name="uid"]',
  ),
  'no-kind-branch': forbid(
    'Only a kind may know its name. Read what the run records, or ask its kind.',
    `BinaryExpression${isKind('left')}[right.value=${KIND}]`,
    `BinaryExpression${isKind('right')}[left.value=${KIND}]`,
    `SwitchStatement${isKind('discriminant')} > SwitchCase[test.value=${KIND}]`,
    `CallExpression[callee.property.name="includes"][callee.object.elements.0.value=${KIND}]${isKind('arguments.0')}`,
  ),
  'no-process-state': forbid(
    "Several hosts may share this process. Take this from the host's Environment.",
    'MemberExpression[object.name="process"][property.name=/^(env|cwd|chdir)$/]',
    'VariableDeclarator[init.name="process"] Property[key.name=/^(env|cwd|chdir)$/]',
    'ImportDeclaration[source.value=/^node:(os|process)$/] > ImportSpecifier[imported.name=/^(env|cwd|chdir|homedir|tmpdir)$/]',
  ),
}
