import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { ScriptSource } from '@rondo/runs/kind'
import type { Environment } from '@rondo/workflow'
import { readScriptFile, SavedWorkflows, SCRIPT_EXTENSION } from '@rondo/workflow-library'

/** What looks like a path, or is a file in `cwd`, is a file. Anything else is the name of a saved workflow. */
export function scriptSource(wanted: string, cwd: string): ScriptSource {
  const isFile =
    wanted.includes('/') ||
    SCRIPT_EXTENSION.test(wanted) ||
    statSync(resolve(cwd, wanted), { throwIfNoEntry: false })?.isDirectory() === false
  return isFile ? { scriptPath: wanted } : { name: wanted }
}

/**
 * `request` with the script that its `name` or `scriptPath` stands for. That is read with the person's rights, where a
 * host would read it with an agent's. A request with no source, or with several, is left for its kind.
 */
export async function withScript<T extends ScriptSource>(request: T, environment: Environment): Promise<T> {
  const { name, scriptPath, ...rest } = request
  if ([rest.script, name, scriptPath].filter(source => source !== undefined).length !== 1) return request
  if (scriptPath !== undefined) {
    const file = resolve(environment.cwd, scriptPath)
    return { ...rest, ...(await readScriptFile(file)), file } as T & ScriptSource
  }
  if (name === undefined) return request
  const { meta, script, lenient, notices, path } = new SavedWorkflows(environment.cwd, environment).get(name)
  return { ...rest, meta, script, lenient, notices, file: path } as T & ScriptSource
}
