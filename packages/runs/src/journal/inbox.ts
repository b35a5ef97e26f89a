// Commands reach a running run as files. Each attempt has an inbox of its own, named like its lock, so a command that
// one attempt never took cannot reach the next.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CommandShape, type RunCommand } from '@rondo/workflow'
import { OWNER_ONLY } from './folder.ts'

const MAX_COMMAND_BYTES = 2 ** 20

/** The file appears whole, under a name that sorts by when it was sent. */
export function putCommand(inbox: string, command: RunCommand): void {
  const path = join(inbox, `${Date.now()}.${process.hrtime.bigint()}.${randomUUID()}`)
  mkdirSync(inbox, { recursive: true, mode: OWNER_ONLY.folder })
  writeFileSync(path, JSON.stringify(command), { mode: OWNER_ONLY.file })
  renameSync(path, `${path}.json`)
}

/** Removes the commands from an inbox and gives them, oldest first. It skips whatever is not one, and never throws. */
export function takeCommands(inbox: string): RunCommand[] {
  let names: string[]
  try {
    names = readdirSync(inbox).filter(name => name.endsWith('.json'))
  } catch {
    return [] // Nothing has been sent.
  }
  return names.sort().flatMap(name => {
    const path = join(inbox, name)
    try {
      const file = statSync(path)
      const text = file.isFile() && file.size <= MAX_COMMAND_BYTES ? readFileSync(path, 'utf8') : ''
      rmSync(path)
      return CommandShape.parse(JSON.parse(text))
    } catch {
      return []
    }
  })
}
