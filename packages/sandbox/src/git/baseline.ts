// What a guard takes to be the user's. It is kept on disk too, for the janitor and for other runs in the repository.
import { attempt, type Kind } from './files.ts'
import type { Role } from './survey.ts'

const fs = process.getBuiltinModule('node:fs')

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

type Plain = Pick<Baseline, 'inode' | 'since'> & {
  files: [string, Kept][]
  gitFolders: string[]
  checkouts: string[]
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
    const { files, gitFolders, checkouts } = baseline
    const plain: Plain = { ...baseline, files: [...files], gitFolders: [...gitFolders], checkouts: [...checkouts] }
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    fs.writeFileSync(`${this.#folder}/draft`, JSON.stringify([options, plain]), { mode: 0o600 })
    fs.renameSync(`${this.#folder}/draft`, `${this.#folder}/baseline.json`)
  }

  load(): { options: Options; baseline: Baseline } {
    const [options, plain] = JSON.parse(fs.readFileSync(`${this.#folder}/baseline.json`, 'utf8')) as [Options, Plain]
    const { files, gitFolders, checkouts } = plain
    const sets = { files: new Map(files), gitFolders: new Set(gitFolders), checkouts: new Set(checkouts) }
    return { options, baseline: { ...plain, ...sets } }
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
      this.#link = `${shared}/${process.pid}-${Math.random().toString(36).slice(2)}`
      fs.symlinkSync(this.#folder, this.#link)
    }
    return fs.readdirSync(shared).flatMap(name => {
      const link = `${shared}/${name}`
      if (link === this.#link) return []
      if (!attempt(() => process.kill(parseInt(name), 0))) {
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
