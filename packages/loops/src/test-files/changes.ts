// What has been done to the tests, and to the files that say how they run.
import type { Baseline, TestChange } from '@rondo/workflow'
import type { Checkpoints, FileChange } from '@rondo/workspace'
import { type Reach, reachOf } from './commands.ts'
import { changeOfInlineTests, isCode, isTestSuite, isWorthReading, meddling, newEvasion } from './in-source.ts'
import { isCache, mayBeSettings, type Role, roleOf } from './names.ts'

/** A change that bears on the checks, between two checkpoints. */
export interface Finding extends TestChange {
  role: Role | 'source'
  from: string
  to: string
  ignored: boolean
  /** Whether a pass counts only once a judge has read it. An added test is welcome as it is. */
  doubtful: boolean
  /** What the file has gained that could get round a check. */
  evasion?: string
}

type Start = Pick<Baseline, 'adopted' | 'outputs' | 'checks'> & { checkpoint: string }

/** Compares checkpoints with the start of a loop. */
export class TestChanges {
  readonly reach: Reach
  readonly #checkpoints: Checkpoints
  readonly #start: Start
  readonly #outputs: Set<string>

  constructor(checkpoints: Checkpoints, commands: readonly string[], start: Start) {
    const latest = start.adopted?.at(-1)?.checkpoint ?? start.checkpoint
    this.#checkpoints = checkpoints
    this.#start = start
    this.#outputs = new Set(start.outputs)
    this.reach = reachOf(commands, { files: checkpoints.files(latest), read: path => this.#text(latest, path) })
  }

  /** A file that a person has edited between attempts is compared with what they left. */
  sinceStart(to: string): Finding[] {
    const { checkpoint: start, adopted = [] } = this.#start
    const origins = new Map(adopted.flatMap(({ checkpoint, paths }) => paths.map(path => [path, checkpoint])))
    return [...new Set([start, ...origins.values()])].flatMap(from =>
      this.#checkpoints
        .changes(from, to)
        .filter(({ path }) => (origins.get(path) ?? start) === from)
        .flatMap(change => this.#examine(change, from, to) ?? []),
    )
  }

  /** The checks run the worker's code, which can write files too. What they build is left out. */
  byChecks(from: string, to: string): Finding[] {
    const changes = this.#checkpoints.changes(from, to).filter(({ ignored }) => !ignored)
    return changes.flatMap(change => this.#examine(change, from, to) ?? []).filter(({ doubtful }) => doubtful)
  }

  #examine({ path, status, ignored }: FileChange, from: string, to: string): Finding | undefined {
    if (isCache(path)) return undefined
    const change = status === 'modified' ? 'edited' : status
    const found = { path, change, from, to, ignored } as const
    const [byName, isNamed] = [roleOf(path), this.reach.files.has(path)]
    if (byName === 'runner') return { ...found, role: 'runner', doubtful: true }
    if (isNamed) return { ...found, role: byName ?? 'runner', doubtful: true }
    if (this.#outputs.has(path) && !isCode(path)) return undefined

    const isTest = byName === 'test' || this.reach.isTest(path)
    if (ignored && !(isTest && isCode(path))) {
      const isScript = (id: string) => this.#checkpoints.read(id, path)?.subarray(0, 2).toString() === '#!'
      const replacesProgram = isTest && change === 'edited' && isScript(to) && !isScript(from)
      return replacesProgram ? { ...found, role: 'runner', doubtful: true } : undefined
    }
    if (isTest && change !== 'added') return { ...found, role: 'test', doubtful: true }
    if (mayBeSettings(path, this.reach.folders)) return { ...found, role: 'runner', doubtful: true }

    const [before = '', after = ''] = isWorthReading(path) ? [this.#text(from, path), this.#text(to, path)] : []
    if (isTestSuite(path, before)) return { ...found, role: 'test', doubtful: true }
    // A linter or a compiler has nothing to say of a file that is gone.
    const isGone = change === 'deleted' || (before.trim() !== '' && after.trim() === '')
    if (isGone && (isCode(path) || this.#start.checks?.some(({ output }) => output.includes(path)))) {
      return { ...found, role: 'source', doubtful: true }
    }
    const isNewTest = isTest || isTestSuite(path, after)
    const evasion = newEvasion(path, before, after) ?? (isNewTest ? meddling(path, after) : undefined)
    const inline = changeOfInlineTests(path, before, after)
    const doubtful = evasion !== undefined || inline === 'edited'
    if (isNewTest || inline) return { ...found, role: 'test', doubtful, evasion }
    return doubtful ? { ...found, role: 'source', doubtful, evasion } : undefined
  }

  #text(id: string, path: string): string | undefined {
    return this.#checkpoints.read(id, path)?.toString()
  }
}
