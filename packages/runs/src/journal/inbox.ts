// Commands reach a running run as files. Each attempt has an inbox of its own, named like its lock, so a command that
// one attempt never took cannot reach the next.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AnswerRecord, ControlShape, MessageRecord } from '@rondo/workflow'
import { z } from 'zod'
import { OWNER_ONLY } from './folder.ts'

const MAX_COMMAND_BYTES = 2 ** 20

const InboxShape = z.union([ControlShape, MessageRecord, AnswerRecord])
type Command = z.infer<typeof InboxShape>

/** Something that was said, as the record that the holder is to append. */
export type Letter = Extract<Command, { type: 'message' | 'answer' }>

/** The file appears whole, under a name that sorts by when it was sent. Gives its path. */
export function putCommand(inbox: string, command: Command): string {
  const path = join(inbox, `${Date.now()}.${process.hrtime.bigint()}.${randomUUID()}`)
  mkdirSync(inbox, { recursive: true, mode: OWNER_ONLY.folder })
  writeFileSync(path, JSON.stringify(command), { mode: OWNER_ONLY.file })
  renameSync(path, `${path}.json`)
  return `${path}.json`
}

/** Takes a command back, and gives false if the holder has it already. */
export function withdraw(path: string): boolean {
  try {
    rmSync(path)
    return true
  } catch {
    return false
  }
}

/** Removes the commands from an inbox and gives them, oldest first. It skips whatever is not one, and never throws. */
export function takeCommands(inbox: string): Command[] {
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
      return InboxShape.parse(JSON.parse(text))
    } catch {
      return []
    }
  })
}
