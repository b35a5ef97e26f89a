// What a guard takes to be the user's. It is kept on disk too, for the janitor and for other runs in the repository.
import { isRunning } from '../processes.ts'
import { attempt, type Kind, unique } from '../raw-files.ts'
import type { Role } from './survey.ts'

const fs = process.getBuiltinModule('node:fs')
const v8 = process.getBuiltinModule('node:v8')

/** A file as the user had it. */
export interface Kept {
  role: Role
  owner: string
  kind: Kind
  mode: number
  links: number
  ctimeMs: number
  /** Of a link, its target. Undefined if it cannot be read. */
  content?: string
}

export interface Baseline {
  files: Map<string, Kept>
  gitFolders: Set<string>
  checkouts: Set<string>
  /** The inode of `top/.git`, if that is a folder. */
  inode?: number
  /** When the guard first looked. */
  since: number
}

/** The folder in which one guard keeps its baseline, with its `Options`. */
export class StateFolder<Options> {
  readonly #folder: string
  /** Its link in the folder that all runs share. */
  #link?: string

  constructor(folder: string) {
    this.#folder = folder
  }

  save(options: Options, baseline: Baseline): void {
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    fs.writeFileSync(`${this.#folder}/draft`, v8.serialize({ options, baseline }), { mode: 0o600 })
    fs.renameSync(`${this.#folder}/draft`, `${this.#folder}/baseline`)
  }

  load(): { options: Options; baseline: Baseline } {
    return v8.deserialize(fs.readFileSync(`${this.#folder}/baseline`)) as ReturnType<this['load']>
  }

  /** Whether none of the guard's commands is running. */
  get resting(): boolean {
    return fs.existsSync(`${this.#folder}/resting`)
  }

  set resting(value: boolean) {
    if (value) fs.writeFileSync(`${this.#folder}/resting`, '')
    else fs.unlinkSync(`${this.#folder}/resting`)
  }

  /** Makes this known in `shared`, and gives the baselines of the others there whose commands are running. */
  busyPeers(shared: string): Baseline[] {
    if (!this.#link) {
      fs.mkdirSync(shared, { recursive: true, mode: 0o700 })
      this.#link = `${shared}/${process.pid}-${unique()}`
      fs.symlinkSync(this.#folder, this.#link)
    }
    return fs.readdirSync(shared).flatMap(name => {
      const link = `${shared}/${name}`
      if (link === this.#link) return []
      if (!isRunning(parseInt(name))) {
        // Its janitor may be at work still. When that is done, the link leads nowhere.
        if (!fs.existsSync(link)) attempt(() => fs.unlinkSync(link))
        return []
      }
      const peer = new StateFolder(link)
      return (peer.resting ? undefined : attempt(() => peer.load().baseline)) ?? []
    })
  }

  clear(): void {
    for (const path of [this.#link, this.#folder]) if (path) fs.rmSync(path, { recursive: true, force: true })
  }
}
