import type { SandboxNote } from './sandbox.ts'
import { oneLine } from './text.ts'

const NOTES_SHOWN = 20
const NOTE_CHARS = 600

/** Lines that give the sandbox's notes on a run. The output is bounded, and empty for none. */
export function listSandboxNotes(notes: readonly Pick<SandboxNote, 'message'>[] = []): string[] {
  if (notes.length === 0) return []
  const lines = notes.slice(0, NOTES_SHOWN).map(({ message }) => `- ${oneLine(message, NOTE_CHARS)}`)
  if (notes.length > lines.length) lines.push(`- and ${notes.length - lines.length} more`)
  return ['From the sandbox:', ...lines]
}
