import { RunStore } from '@rondo/runs/journal/store'
import { SavedWorkflows, saveWorkflow } from '@rondo/workflow-library'
import { badInput, type Status } from '../exit.ts'
import { note, print, printJson } from '../terminal.ts'

export interface SaveFlags {
  user?: boolean
  force?: boolean
  json?: boolean
}

/** `rondo save`. */
export function save(id: string, given: string | undefined, { json, ...options }: SaveFlags): Status {
  const { header } = new RunStore().read(id)
  if (header.kind !== 'workflow')
    throw badInput(`Run ${header.runId} is a ${header.kind} loop, which has no script to save.`)
  const [cwd, name] = [process.cwd(), given ?? header.meta.name]
  const path = saveWorkflow(header, { ...options, cwd, name })
  const found = new SavedWorkflows(cwd).find(name)?.path
  note(found === path ? `To run it: rondo run ${name}` : `Here the name ${name} still means ${found ?? ''}.`)
  if (json) printJson({ name, path })
  else print(`${path}\n`)
  return 'completed'
}
