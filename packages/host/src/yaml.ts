import { LineCounter, parseDocument, type SchemaOptions, visit } from 'yaml'
import { badInput } from './refusal.ts'

/** A preset's dialect. The Cordis loader evaluates a `!!js` expression when it mounts the row. */
export const WITH_EXPRESSIONS: SchemaOptions = {
  customTags: [{ tag: 'tag:yaml.org,2002:js', resolve: (text: string) => ({ __jsExpr: text }) }],
}

/** Every value stays text, and a key with nothing after it is null. */
export const ALL_TEXT: SchemaOptions = {
  schema: 'failsafe',
  customTags: [{ tag: 'tag:yaml.org,2002:null', default: true, test: /^$/, resolve: () => null }],
}

/** @throws WorkflowError naming the file and the line, and with none of the text, which may hold a key. */
export function parseYaml(text: string, file: string, dialect: SchemaOptions): unknown {
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { ...dialect, lineCounter, prettyErrors: false, logLevel: 'error' })
  const refuse = (reason: string, offset = 0) => {
    const { line, col } = lineCounter.linePos(offset)
    return badInput(`${file} is not valid YAML at line ${line}, column ${col}: ${reason}.`)
  }
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw refuse('Put a value that begins with * in quotes', alias.range?.[0])
    },
  })
  const [problem] = [...document.errors, ...document.warnings]
  if (problem) throw refuse(problem.message, problem.pos[0])
  try {
    return document.toJS()
  } catch (error) {
    throw refuse((error as Error).message)
  }
}
