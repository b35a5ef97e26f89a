// Scripts in files: reading one, finding one by its name, and saving one.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, parse, resolve } from 'node:path'
import { describeThrown, oneLine, WorkflowError } from '@rondo/workflow'
import type { Environment, SavedScript, WorkflowMeta } from '@rondo/workflow'
import { MAX_SCRIPT_CHARS, parseScript } from '@rondo/workflow/syntax'
import type { ObjectExpression, Property } from 'acorn'
import { Catalog, type Kind, valueOf } from './catalog.ts'
import { type LiftedScript, liftHeader } from './header.ts'
import { findDeclared } from './module-syntax.ts'
import { isUsersOwn, locate, placesOf, projectFolders, type Reader } from './places.ts'
import * as shipped from './shipped.embed.ts'
import { readTextFile, readTextFileSync } from './text-file.ts'

export const SCRIPT_EXTENSION = /\.m?js$/
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u

const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')

/** The source of each workflow that comes with Rondo. */
export const SHIPPED: Readonly<Record<string, string>> = shipped

const WORKFLOWS: Kind<ScriptFile> = {
  folder: 'workflows',
  extension: SCRIPT_EXTENSION,
  glob: '*.{js,mjs}',
  read: (path, source) => liftFile(path, readTextFileSync(source, MAX_SCRIPT_CHARS)),
  nameOf: ({ meta }) => meta.name,
}

export interface ScriptFile extends LiftedScript {
  meta: WorkflowMeta
}

/**
 * Reads a script and lifts its header. One without a header is named after its file.
 * @throws WorkflowError whose message names the file.
 */
export async function readScriptFile(path: string): Promise<ScriptFile> {
  return liftFile(path, await readTextFile(path, MAX_SCRIPT_CHARS))
}

function liftFile(path: string, text: string): ScriptFile {
  try {
    const { name, base } = parse(path)
    return { meta: { name, description: `The workflow in ${base}` }, ...liftHeader(text) }
  } catch (error) {
    throw error instanceof WorkflowError ? new WorkflowError(`${path}: ${error.message}`, error.code) : error
  }
}

/**
 * Reads the script at a path that a model or a script has given.
 * @throws WorkflowError naming the file.
 */
export function readScriptAt(path: string, reader: Reader): ScriptFile {
  if (!SCRIPT_EXTENSION.test(path)) throw invalid(`scriptPath must be a .js or .mjs file, not ${oneLine(path, 200)}.`)
  const absolute = resolve(reader.cwd, path)
  return WORKFLOWS.read(absolute, locate(absolute, WORKFLOWS, reader))
}

let lifted: Record<string, ScriptFile> | undefined

/** The saved workflows that a session in `cwd` can name, as they are when this is made. */
export class SavedWorkflows extends Catalog<ScriptFile> {
  constructor(cwd: string, environment: Environment, sandbox?: Reader['sandbox']) {
    lifted ??= Object.fromEntries(Object.entries(SHIPPED).map(([name, text]) => [name, liftHeader(text) as ScriptFile]))
    const reader = { ...environment, cwd, sandbox }
    super(placesOf(reader), WORKFLOWS, lifted, reader)
  }

  /** @throws WorkflowError naming the known ones if there is none, or for a file that cannot be used. */
  get(name: string): ScriptFile & { name: string; path?: string } {
    const entry = this.find(name)
    if (!entry)
      throw invalid(`There is no saved workflow "${oneLine(name, 80)}". The known ones are ${this.describe()}.`)
    const { path } = entry
    const script = { ...valueOf(entry), name: entry.name, path }
    const hidden = Object.keys(SHIPPED).find(known => this.find(known) === entry)
    if (!hidden || !path || isUsersOwn(path, WORKFLOWS.folder, this.reader)) return script
    const notice = `The project's ${path} takes the place of the ${hidden} workflow that comes with Rondo.`
    return { ...script, notices: [notice, ...script.notices] }
  }
}

export interface SaveOptions {
  cwd: string
  environment: Environment
  name: string
  /** Saves it in the home folder, for every project. By default it goes to the root of the repository. */
  user?: boolean
  /** Allows a name that is taken. */
  force?: boolean
}

/**
 * Writes the script of a run as a saved workflow, and gives its path.
 * @throws WorkflowError `INVALID_ARGUMENT` for a name that is unfit or taken, or a file that cannot be written.
 */
export function saveWorkflow(script: SavedScript, { cwd, environment, name, user, force }: SaveOptions): string {
  if (!NAME.test(name)) {
    throw invalid(`"${oneLine(name, 80)}" cannot name a file. Give a name of letters, digits, "-", "_" and ".".`)
  }
  const taken = new SavedWorkflows(cwd, environment).find(name)
  if (taken && !force) {
    const holder = taken.path ?? 'a workflow that comes with Rondo'
    throw invalid(`The name ${name} is taken by ${holder}. Give another name, or add --force.`)
  }
  const path = join(
    user ? environment.userHome : (projectFolders(cwd).at(-1) ?? cwd),
    '.agents/workflows',
    `${name}.js`,
  )
  const text = withHeader(script, name)
  try {
    mkdirSync(dirname(path), { recursive: true })
    // Removed and made anew, so that a link in its place is not written through.
    if (force) rmSync(path, { force: true })
    writeFileSync(path, text, { flag: 'wx' })
  } catch (error) {
    throw invalid(`Cannot write ${path}: ${describeThrown(error)}`)
  }
  return path
}

/** Undoes the lifting of a header, or writes one. */
function withHeader({ meta, script, lenient }: SavedScript, name: string): string {
  const program = parseScript(script)
  const declared = findDeclared(program, 'meta')
  if (!declared) return `export const meta = ${JSON.stringify({ ...meta, name }, null, 2)}\n\n${script.trimEnd()}\n`
  // A body that uses the name for something else can have no header, and is named after its file.
  if (!lenient || declared.type !== 'ObjectExpression') return script

  const { start } = program.body.find(({ end }) => end >= declared.end) ?? declared
  const old = findName(declared) ?? declared
  const renamed =
    name === meta.name ? script : script.slice(0, old.start) + JSON.stringify(name) + script.slice(old.end)
  return `${renamed.slice(0, start).replace(/ {1,7}$/, '')}export ${renamed.slice(start)}`
}

function findName({ properties }: ObjectExpression): { start: number; end: number } | undefined {
  const keyOf = ({ key }: Property) => (key.type === 'Identifier' ? key.name : key.type === 'Literal' && key.value)
  return properties.filter(each => each.type === 'Property').find(each => keyOf(each) === 'name')?.value
}
