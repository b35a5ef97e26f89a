import { parse } from 'node:path'
import { WorkflowError, type WorkflowMeta } from '@rondo/workflow'
import { MAX_SCRIPT_CHARS } from '@rondo/workflow/syntax'
import { type LiftedScript, liftHeader } from './header.ts'
import { readTextFile, readTextFileSync } from './text-file.ts'

export const SCRIPT_EXTENSION = /\.m?js$/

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

/** As {@link readScriptFile}, for an ordinary file. @param source where its content is. */
export function readScriptFileSync(path: string, source = path): ScriptFile {
  return liftFile(path, readTextFileSync(source, MAX_SCRIPT_CHARS))
}

function liftFile(path: string, text: string): ScriptFile {
  try {
    const { name, base } = parse(path)
    return { meta: { name, description: `The workflow in ${base}` }, ...liftHeader(text) }
  } catch (error) {
    throw error instanceof WorkflowError ? new WorkflowError(`${path}: ${error.message}`, error.code) : error
  }
}
