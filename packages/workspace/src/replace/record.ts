// The record of one replacement: a private folder with a copy of everything that it reads and writes. The name of its
// one JSON file is its state, so a change of state is a rename, which is atomic and works on a full disk.
import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Environment } from '@rondo/workflow'
import { z } from 'zod'
import { type Entry, sync } from './entry.ts'
import type { Step } from './plan.ts'

/**
 * - `staging`: the new entries are being made under temporary names.
 * - `swapping`: some names hold what they will hold after.
 * - `made` and `reverted`: all do, or none does. Temporary names are left.
 * - `settled`: it was made, and nothing is left to do.
 */
const STATES = ['staging', 'swapping', 'made', 'reverted', 'settled'] as const
export type State = (typeof STATES)[number]

const Side = z
  .object({
    kind: z.enum(['file', 'link', 'folder']),
    mode: z.int(),
    owner: z.object({ uid: z.int(), gid: z.int() }).optional(),
  })
  .optional()

const Stored = z.object({
  format: z.literal(1),
  id: z.string(),
  top: z.string(),
  note: z.unknown().optional(),
  steps: z.array(z.object({ name: z.string(), before: Side, after: Side })),
})

export interface Replacement {
  /** The folder whose files are replaced. */
  top: string
  /** From `planSteps` or `planReversal`. */
  steps: readonly Step[]
  /** JSON of the caller's own, which is recorded in the same instant as the replacement is made. */
  note?: unknown
}

export class ReplacementRecord {
  readonly folder: string
  readonly environment: Environment

  constructor(folder: string, environment: Environment) {
    this.folder = folder
    this.environment = environment
  }

  /** Undefined if there is no record, or only the beginning or the remains of one. */
  get state(): State | undefined {
    return STATES.find(state => existsSync(this.#file(state)))
  }

  get isMade(): boolean {
    return this.state === 'made' || this.state === 'settled'
  }

  /** Leaves it `staging`, and gives its id. */
  async create({ top, steps, note }: Replacement): Promise<string> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const written: string[] = []
    const write = (path: string, content: Buffer | string) => {
      writeFileSync(path, content, { flag: 'wx', mode: 0o600 })
      written.push(path)
    }
    for (const [at, step] of steps.entries()) {
      for (const side of ['before', 'after'] as const) if (step[side]) write(this.copyOf(at, side), step[side].content)
    }
    const [id, draft] = [randomBytes(4).toString('hex'), join(this.folder, 'draft')]
    write(draft, JSON.stringify(Stored.parse({ format: 1, id, top, note, steps })))
    await sync(written)
    renameSync(draft, this.#file('staging'))
    await sync([this.folder, dirname(this.folder), dirname(dirname(this.folder))])
    return id
  }

  /** All but the contents. */
  outline(): z.infer<typeof Stored> {
    const path = this.#file(this.state)
    try {
      return Stored.parse(JSON.parse(readFileSync(path, 'utf8')))
    } catch (cause) {
      throw new Error(`The record ${path} cannot be read. If it is damaged, move its folder away.`, { cause })
    }
  }

  read(): Replacement & { id: string } {
    const { steps, ...rest } = this.outline()
    const entry = (at: number, side: 'before' | 'after'): Entry | undefined => {
      const stored = steps[at]?.[side]
      return stored && { ...stored, content: readFileSync(this.copyOf(at, side)) }
    }
    return {
      ...rest,
      steps: steps.map(({ name }, at) => ({ name, before: entry(at, 'before'), after: entry(at, 'after') })),
    }
  }

  /** The file that has the content of one side of a step. */
  copyOf(step: number, side: 'before' | 'after'): string {
    return join(this.folder, `${step}.${side}`)
  }

  async enter(state: State): Promise<void> {
    renameSync(this.#file(this.state), this.#file(state))
    await sync([this.folder])
  }

  /** The state goes first, so that a record is never found with some of its contents missing. */
  async remove(): Promise<void> {
    if (this.state) {
      rmSync(this.#file(this.state))
      await sync([this.folder])
    }
    rmSync(this.folder, { recursive: true, force: true })
  }

  #file(state: State | undefined): string {
    return join(this.folder, `${state ?? 'none'}.json`)
  }
}
