import type { SandboxNote } from '@rondo/workflow'
import { autorunNotes, watchAutorun } from './autorun.ts'
import type { Site } from './project.ts'

/** A run that is denied more than this has made its point. */
const MOST_DENIALS = 50

/** What one run hears of the sandbox. */
export class Watch {
  readonly #notes = new Map<string, SandboxNote>()
  readonly #hear: (note: SandboxNote) => void
  #autorun?: ReturnType<typeof watchAutorun>

  constructor(hear: (note: SandboxNote) => void) {
    this.#hear = hear
  }

  add(note: SandboxNote): void {
    const key = `${note.kind} ${note.subject}`
    const isDenial = note.kind === 'read' || note.kind === 'write' || note.kind === 'host'
    if (this.#notes.has(key) || (isDenial && this.#notes.size >= MOST_DENIALS)) return
    this.#notes.set(key, note)
    this.#hear(note)
  }

  /** Awaited before anything is written in the checkout, so that a run which only reads never looks. */
  beforeWrite(site: Site): Promise<unknown> {
    return (this.#autorun ??= watchAutorun(site.project.top, site))
  }

  /** @param files what the run changed on branches. */
  async notes(files: readonly string[]): Promise<SandboxNote[]> {
    const changed = (await (await this.#autorun)?.changes()) ?? []
    const known = new Set(changed.map(({ subject }) => subject))
    return [...this.#notes.values(), ...changed, ...autorunNotes(files).filter(({ subject }) => !known.has(subject))]
  }
}
