import { resolve } from 'node:path'
import { oneLine, WorkflowError } from '@rondo/workflow'
import { Catalog, type Kind, valueOf } from './catalog.ts'
import { liftHeader } from './header.ts'
import { locate, type Reader } from './locate.ts'
import { isUsersOwn, placesOf } from './places.ts'
import { readScriptFileSync, SCRIPT_EXTENSION, type ScriptFile } from './script-file.ts'
import * as shipped from './shipped.embed.ts'

/** The source of each workflow that comes with Rondo. */
export const SHIPPED: Readonly<Record<string, string>> = shipped

const WORKFLOWS: Kind<ScriptFile> = {
  folder: 'workflows',
  extension: SCRIPT_EXTENSION,
  glob: '*.{js,mjs}',
  read: readScriptFileSync,
  nameOf: ({ meta }) => meta.name,
}

/**
 * Reads the script at a path that a model or a script has given.
 * @throws WorkflowError naming the file.
 */
export function readScriptAt(path: string, reader: Reader): ScriptFile {
  if (!SCRIPT_EXTENSION.test(path)) {
    throw new WorkflowError(`scriptPath must be a .js or .mjs file, not ${oneLine(path, 200)}.`, 'INVALID_ARGUMENT')
  }
  const absolute = resolve(reader.cwd, path)
  return readScriptFileSync(absolute, locate(absolute, WORKFLOWS, reader))
}

let lifted: Record<string, ScriptFile> | undefined

/** The saved workflows that a session in `cwd` can name, as they are when this is made. */
export class SavedWorkflows extends Catalog<ScriptFile> {
  readonly #cwd: string

  constructor(cwd: string, sandbox?: Reader['sandbox']) {
    lifted ??= Object.fromEntries(Object.entries(SHIPPED).map(([name, text]) => [name, liftHeader(text) as ScriptFile]))
    super(placesOf(cwd), WORKFLOWS, lifted, { cwd, sandbox })
    this.#cwd = cwd
  }

  /** @throws WorkflowError naming the known ones if there is none, or for a file that cannot be used. */
  get(name: string): ScriptFile & { name: string; path?: string } {
    const entry = this.find(name)
    if (entry) {
      const { path } = entry
      const script = { ...valueOf(entry), name: entry.name, path }
      const hidden = Object.keys(SHIPPED).find(known => this.find(known) === entry)
      if (!hidden || !path || isUsersOwn(path, WORKFLOWS.folder, this.#cwd)) return script
      const notice = `The project's ${path} takes the place of the ${hidden} workflow that comes with Rondo.`
      return { ...script, notices: [notice, ...script.notices] }
    }
    const message = `There is no saved workflow "${oneLine(name, 80)}". The known ones are ${this.describe()}.`
    throw new WorkflowError(message, 'INVALID_ARGUMENT')
  }
}
