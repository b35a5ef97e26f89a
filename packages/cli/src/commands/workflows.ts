import { createEnvironment, oneLine } from '@rondo/workflow'
import { readTextFile, SavedWorkflows, saveWorkflow, SHIPPED, sketchArgs } from '@rondo/workflow-library'
import { MAX_SCRIPT_CHARS } from '@rondo/workflow/syntax'
import { badInput, type Status } from '../exit.ts'
import { openRuns } from '../rondo.ts'
import { note, print, printJson } from '../terminal.ts'

/** `rondo workflows`. */
export async function workflows(wanted: string | undefined, { json }: { json?: boolean }): Promise<Status> {
  const saved = new SavedWorkflows(process.cwd(), createEnvironment())
  if (wanted !== undefined) {
    const { name, path, meta } = saved.get(wanted)
    const source = path ? await readTextFile(path, MAX_SCRIPT_CHARS) : (SHIPPED[name] ?? '')
    if (json) printJson({ ...meta, name, path, source })
    else print(source)
  } else if (json) {
    printJson(
      saved.entries.map(({ name, path, ...entry }) =>
        'value' in entry ? { ...entry.value.meta, name, path } : { name, path, error: entry.error.message },
      ),
    )
  } else {
    for (const { name, path = 'comes with Rondo', ...entry } of saved.entries) {
      if ('error' in entry) note(`! ${entry.error.message}`)
      else {
        const { meta } = entry.value
        const args = meta.args ? `  args: ${sketchArgs(meta)}\n` : ''
        print(`${oneLine(name, 80)}  (${oneLine(path, 300)})\n  ${oneLine(meta.description, 300)}\n${args}`)
      }
    }
  }
  return 'completed'
}

/** `rondo save`. */
export function save(
  id: string,
  given: string | undefined,
  { json, ...options }: { user?: boolean; force?: boolean; json?: boolean },
): Status {
  const runs = openRuns()
  const { environment } = runs
  const { header } = runs.read(id)
  if (header.loop) throw badInput(`Run ${header.runId} is a ${header.kind} loop, which has no script to save.`)
  const [cwd, name] = [environment.cwd, given ?? header.meta.name]
  const path = saveWorkflow(header, { ...options, cwd, name, environment })
  const found = new SavedWorkflows(cwd, environment).find(name)?.path
  note(found === path ? `To run it: rondo run ${name}` : `Here the name ${name} still means ${found ?? ''}.`)
  if (json) printJson({ name, path })
  else print(`${path}\n`)
  return 'completed'
}
