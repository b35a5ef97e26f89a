// Agents can write the whole of `.git`, because committing needs that and Landlock cannot leave a part of a folder
// out. So whatever a command has put there that would make git run a program is taken out again when it ends.
import type { SandboxNote } from '@rondo/workflow'
import { describeThrown, isInside, listSome } from '@rondo/workflow/portable'
import { type Baseline, type Kept, StateFolder } from './baseline.ts'
import { cleanConfig, isHarmless, keyOf, parseConfig, type Setting } from './config.ts'
import * as files from '../raw-files.ts'
import { attempt, dirname, kindOf, relative, resolve, stat, toBytes, toText } from '../raw-files.ts'
import { type Found, isGitFolder, type KnownIndexes, leadsTo, pointedAt, type Role, Survey } from './survey.ts'

/** All paths are absolute, and `top` and `gitDirs` have no links in them. */
interface GitGuardOptions {
  /** A folder that agents can write. It need not be a repository. */
  top: string
  gitDirs: string[]
  /** A folder for this guard alone, out of agents' reach. A `Janitor` finds `git-*` in its own folder. */
  state: string
  /** Where what is taken out is saved. It is made when it is needed. */
  quarantine: string
  /** Folders in `top` that agents cannot reach, which are not searched for repositories. */
  hidden?: string[]
  /** A folder out of agents' reach that all runs share, so that none adopts what another's command has just made. */
  shared?: string
}

/** What is to be done about a file. With no `put`, it goes. */
interface Repair {
  path: string
  put?: Kept
  /** The settings that are refused, in a config file. */
  keys?: string[]
}

/** The lines that can name a program. Git runs a merge strategy that it does not know as one. */
const RISKY_LINES: Partial<Record<Role, RegExp>> = {
  todo: /^\s*(ex|x)/,
  strategy: /^(?!(ort|recursive|resolve|octopus|ours|subtree)?$)/,
  options: /^(?!\s*strategy = (ort|recursive|resolve|octopus|ours|subtree)$)[^]*strategy(?!-)/i,
  attributes: /(filter|diff|merge)=/,
}
/** How many folders are searched for repositories that no index names, before the first command and after the last. */
const [FIRST_SEARCH, LAST_SEARCH] = [2000, 30_000]
/** A repair can bring more to light, as when a folder takes the place of a link. */
const PASSES = 5

export class GitGuard {
  readonly #options: GitGuardOptions
  readonly #top: string
  readonly #gitDirs: string[]
  readonly #indexes: KnownIndexes = new Map()
  readonly #quarantine: files.Quarantine
  readonly #state: StateFolder<GitGuardOptions>
  #baseline: Baseline = { files: new Map(), gitFolders: new Set(), checkouts: new Set(), since: 0 }
  /** Other files in git folders that the user's links and settings lead git to, each with its role and owner. */
  #named: [string, Role, string][] = []
  /** `failed` means that something of an agent's may still be there. */
  #phase: 'new' | 'watching' | 'resting' | 'failed' | 'finished' = 'new'

  constructor(options: GitGuardOptions) {
    this.#options = options
    this.#top = toBytes(options.top)
    this.#gitDirs = options.gitDirs.map(toBytes)
    this.#quarantine = new files.Quarantine(toBytes(options.quarantine))
    this.#state = new StateFolder(options.state)
  }

  /** Finishes the guard of a host that has died, and leaves its notes in its quarantine. */
  static finishStored(state: string): void {
    const { options, baseline } = new StateFolder<GitGuardOptions>(state).load()
    const guard = new GitGuard(options)
    guard.#phase = guard.#state.resting ? 'resting' : 'watching'
    guard.#setBaseline(baseline)
    const notes = guard.finish().map(({ message }) => `${message}\n`)
    if (notes.length > 0) guard.#quarantine.report(notes.join(''))
  }

  /** Takes what is there now as the user's. Call it before a command, if nothing is running in the sandbox. */
  adopt(): void {
    if (this.#phase === 'failed' || this.#phase === 'finished') return
    const first = this.#phase === 'new'
    if (first) this.#baseline.since = Date.now()
    let survey = this.#survey(first ? 'first' : undefined)
    if (first || !this.#isAdopted(survey)) {
      const { shared } = this.#options
      const peers = shared === undefined ? [] : this.#state.busyPeers(shared)
      // The files that the user's settings name are known only once those are adopted.
      for (let pass = 0; pass < PASSES; pass++) {
        const named = this.#named.join()
        this.#setBaseline(this.#baselineOf(survey, peers))
        if (named === this.#named.join()) break
        survey = this.#survey()
      }
      this.#state.save(this.#options, this.#baseline)
    }
    if (this.#phase === 'resting') attempt(() => (this.#state.resting = false))
    this.#phase = 'watching'
  }

  /** Says that nothing has run since `restore()`, so that what changes until the next `adopt()` is the user's. */
  rest(): void {
    if (this.#phase !== 'watching') return
    attempt(() => (this.#state.resting = true))
    this.#phase = 'resting'
  }

  /** The last `restore()`, once every process has ended. It also searches for repositories that no index names. */
  finish(): SandboxNote[] {
    if (this.#phase === 'resting') attempt(() => this.adopt())
    const notes = this.restore('last')
    this.#phase = 'finished'
    attempt(() => this.#state.clear())
    return notes
  }

  /** Undoes what could make git run a program. Call it after every command and file write. Never throws. */
  restore(search?: 'last'): SandboxNote[] {
    if (this.#phase === 'new' || this.#phase === 'finished' || this.#phase === 'resting') return []
    const notes = new Map<string, SandboxNote>()
    const tell = (path: string, message: string) => {
      const subject = toText(isInside(path, this.#top) ? relative(this.#top, path) || '.' : path)
      notes.set(path, { kind: 'git', subject, message: `${subject} ${message}` })
    }
    const failed = (path: string, reason: string) => {
      this.#phase = 'failed'
      tell(path, `may make git run a program, and could not be put right: ${reason}. Look at it before you use git.`)
    }
    this.#phase = 'watching'
    try {
      for (let pass = 0; ; pass++) {
        const survey = this.#survey(search)
        const moved = this.#movedGitFolder(survey)
        const repairs = moved ? [{ path: `${this.#top}/.git` }] : this.#repairs(survey)
        let progress = false
        for (const repair of repairs) {
          try {
            if (pass === PASSES) throw new Error('it keeps changing')
            tell(repair.path, this.#carryOut(repair))
            if (moved) files.move(moved, repair.path)
            progress = true
          } catch (error) {
            failed(repair.path, describeThrown(error))
          }
        }
        if (!progress) break
      }
      const dotGit = `${this.#top}/.git`
      if (this.#baseline.inode !== undefined && stat(this.#top) && !stat(dotGit)) {
        this.#baseline.inode = undefined
        if (!notes.has(dotGit))
          tell(dotGit, 'was deleted or moved while a command ran. Rondo has no copy to bring back.')
      }
    } catch (error) {
      failed(`${this.#top}/.git`, describeThrown(error))
    }
    return [...notes.values()]
  }

  #survey(search?: 'first' | 'last'): Survey {
    const survey = new Survey([this.#top, ...this.#gitDirs], this.#indexes)
    survey.checkout(this.#top)
    if (stat(`${this.#top}/HEAD`) && isGitFolder(survey.entries(this.#top))) survey.gitFolder(this.#top)
    for (const top of this.#baseline.checkouts) survey.checkout(top)
    for (const folder of [...this.#gitDirs, ...this.#baseline.gitFolders]) survey.gitFolder(folder)
    if (search || survey.incomplete) this.#search(survey, search === 'last')
    // The next run lets agents read what this file names.
    for (const folder of [`${this.#top}/.git`, ...this.#gitDirs]) {
      survey.add(`${folder}/objects/info/alternates`, 'fixed', folder)
    }
    for (const [path, role, owner] of this.#named) {
      if (role === 'fixed') survey.tree(path, owner)
      else survey.add(path, role, owner)
    }
    if (search) for (const folder of survey.gitFolders) survey.links(folder, folder)
    for (const [path, { role, owner }] of this.#baseline.files)
      if (!survey.files.has(path)) survey.add(path, role, owner)
    return survey
  }

  #search(survey: Survey, last: boolean): void {
    const { state, quarantine, hidden: more = [] } = this.#options
    const hidden = new Set([state, quarantine, ...more].map(toBytes))
    const enter = (path: string, name: string) =>
      name !== '.git' && (last || name !== 'node_modules') && !hidden.has(path) && !name.includes(files.SET_ASIDE)
    for (const [folder, entries] of files.walk(this.#top, last ? LAST_SEARCH : FIRST_SEARCH, enter)) {
      if (entries.has('.git')) survey.checkout(folder)
      if (isGitFolder(entries)) survey.gitFolder(folder)
    }
  }

  #keep(path: string, { role, owner, stats }: Found): Kept {
    const kind = kindOf(stats)
    const content = kind === 'link' ? files.linkTarget(path) : files.read(path)
    return { role, owner, kind, mode: stats.mode & 0o777, links: stats.nlink, ctimeMs: stats.ctimeMs, content }
  }

  #isSame(path: string, found: Found, kept?: Kept): boolean {
    if (!kept) return false
    const now = this.#keep(path, found)
    if (now.kind !== kept.kind || now.mode !== kept.mode || now.links > kept.links) return false
    return kept.content === undefined ? now.ctimeMs === kept.ctimeMs : now.content === kept.content
  }

  #isAdopted(survey: Survey): boolean {
    const { files: kept, gitFolders, checkouts, inode } = this.#baseline
    const same = (a: Set<string>, b: Set<string>) => a.size === b.size && [...a].every(path => b.has(path))
    return (
      inode === survey.folder(`${this.#top}/.git`)?.ino &&
      same(gitFolders, survey.gitFolders) &&
      same(checkouts, survey.checkouts) &&
      kept.size === survey.files.size &&
      [...survey.files].every(([path, found]) => this.#isSame(path, found, kept.get(path)))
    )
  }

  /** What is there now. In a git folder where another run's command is at work, what that run took as the user's. */
  #baselineOf(survey: Survey, peers: Baseline[]): Baseline {
    const { gitFolders, checkouts } = survey
    const kept = new Map([...survey.files].map(([path, found]) => [path, this.#keep(path, found)]))
    for (const peer of peers) {
      const isShared = ({ owner }: Kept) => gitFolders.has(owner) && peer.gitFolders.has(owner)
      for (const [path, file] of kept) if (isShared(file)) kept.delete(path)
      for (const [path, file] of peer.files) if (isShared(file)) kept.set(path, file)
    }
    const inode = survey.folder(`${this.#top}/.git`)?.ino
    return { files: kept, gitFolders, checkouts, inode, since: this.#baseline.since }
  }

  #setBaseline(baseline: Baseline): void {
    this.#baseline = baseline
    this.#named = []
    const name = (path: string, role: Role) => {
      const owner = [...baseline.gitFolders].find(folder => path.startsWith(`${folder}/`))
      if (owner) this.#named.push([path, role, owner])
    }
    for (const [path, { kind, role, owner, content = '' }] of baseline.files) {
      if (kind === 'link' && (role === 'config' || isInside(path, `${owner}/hooks`))) {
        name(resolve(dirname(path), content), role)
      }
      if (kind !== 'file' || role !== 'config') continue
      for (const setting of parseConfig(content) ?? []) {
        const [key, value = ''] = [keyOf(setting), setting.value]
        if (/^include(if\.[^]*)?\.path$/.test(key)) name(resolve(dirname(path), value), 'config')
        if (key !== 'core.hookspath') continue
        const top = owner.endsWith('/.git') ? dirname(owner) : this.#top
        const hooks = resolve(top, value)
        // A change to tracked hooks may be the task, and shows in a diff. One to ignored hooks, such as husky's, does not.
        if (isInside(hooks, this.#top) && ignoresItself(hooks)) this.#named.push([hooks, 'fixed', owner])
        else name(hooks, 'fixed')
      }
    }
  }

  /** Where the user's `.git` folder is, if a link or a file that leads there has taken its place. */
  #movedGitFolder(survey: Survey): string | undefined {
    const path = `${this.#top}/.git`
    if (this.#baseline.inode === undefined || !survey.files.has(path)) return undefined
    const target = files.realPath(resolve(this.#top, files.linkTarget(path) ?? pointedAt(files.read(path)) ?? '.'))
    return target && survey.folder(target)?.ino === this.#baseline.inode ? target : undefined
  }

  #repairs(survey: Survey): Repair[] {
    const repairs: Repair[] = []
    for (const [path, found] of survey.files) {
      const kept = this.#baseline.files.get(path)
      if (this.#isSame(path, found, kept) || (!kept && this.#predatesRun(path, found))) continue
      const repair = this.#judge(path, found, kept, survey)
      if (repair) repairs.push(repair)
    }
    for (const [path, kept] of this.#baseline.files) {
      if (!survey.files.has(path) && this.#comesBack(kept, survey)) repairs.push({ path, put: kept })
    }
    return repairs
  }

  /** Whether a file that was never adopted is the user's all the same, because it was where it is before the run. */
  #predatesRun(path: string, { role, owner, stats }: Found): boolean {
    const isOld = (path: string) => (stat(path)?.ctimeMs ?? Infinity) < this.#baseline.since
    if (stats.ctimeMs >= this.#baseline.since) return false
    if (role === 'pointer') return path !== `${this.#top}/.git`
    // Renaming a folder leaves the times of its files alone, but not its own or its new parent's.
    return !this.#baseline.gitFolders.has(owner) && (isOld(owner) || isOld(dirname(owner)))
  }

  /** A rebase ends, and a worktree or submodule is removed, by deleting files. Those stay deleted. */
  #comesBack({ role, owner, content }: Kept, survey: Survey): boolean {
    if (content === undefined || !survey.folder(owner) || RISKY_LINES[role]) return false
    if (role === 'pointer') return owner === this.#top
    return this.#gitDirs.includes(owner) || (role !== 'commondir' && isGitFolder(survey.entries(owner)))
  }

  /** Undefined if the file may stay as it now is. */
  #judge(path: string, found: Found, kept: Kept | undefined, survey: Survey): Repair | undefined {
    const { role, owner } = found
    const undo = { path, put: kept?.content === undefined ? undefined : kept }
    if (role === 'fixed' || !found.stats.isFile() || (kept && kept.kind !== 'file')) {
      // The user's submodule may have become a repository with a folder of its own, which is guarded as one.
      return role === 'pointer' && owner !== this.#top && found.stats.isDirectory() ? undefined : undo
    }
    const now = this.#keep(path, found)
    if (now.content === undefined) return undo
    if (role === 'pointer') {
      if (owner === this.#top && (kept || this.#baseline.inode !== undefined)) return undo
      const target = leadsTo(owner, pointedAt(now.content) ?? '')
      return target && target !== owner && survey.gitFolders.has(target) && now.links === 1 ? undefined : undo
    }
    if (role === 'commondir') {
      const isOwn = dirname(owner).endsWith('/worktrees') && survey.gitFolders.has(dirname(dirname(owner)))
      // It is empty for a moment while git makes a worktree.
      return isOwn && /^(\.\.\/\.\.\n?)?$/.test(now.content) && now.links === 1 ? undefined : undo
    }
    const users = kept?.content ?? ''
    const cleaned =
      role === 'config'
        ? cleanConfig(users, now.content, setting => isHarmless(setting) || this.#isSubmoduleFolder(setting, owner))
        : cleanLines(users, now.content, RISKY_LINES[role])
    if (cleaned?.content === '' && !kept) return { path, keys: cleaned.keys }
    const mode = kept?.mode ?? now.mode
    if (!cleaned && now.links <= (kept?.links ?? 1) && now.mode === mode) return undefined
    return { path, put: { ...now, mode, content: cleaned?.content ?? now.content }, keys: cleaned?.keys }
  }

  /** `core.worktree` says where git writes files. A submodule needs it, to name its folder in the workspace. */
  #isSubmoduleFolder(setting: Setting, owner: string): boolean {
    if (keyOf(setting) !== 'core.worktree' || !owner.includes('/modules/')) return false
    const folder = leadsTo(owner, setting.value ?? '')
    return !!folder && isInside(folder, this.#top) && !/\/\.git(\/|$)/i.test(folder.slice(this.#top.length))
  }

  /** Gives the rest of a sentence that begins with the file's name. */
  #carryOut({ path, put, keys = [] }: Repair): string {
    const there = stat(path)
    // A config file that is replaced in one step is never missing for a git command that runs meanwhile.
    const content = put && there?.isFile() ? files.read(path) : undefined
    const saved = content === undefined ? there && this.#quarantine.take(path) : this.#quarantine.save(path, content)
    if (put) files.replace(path, { ...put, content: put.content ?? '' })
    if (!saved) return 'was deleted while a command ran, and is back. An agent may not change what git runs.'
    const what = keys.length > 0 ? `The change to ${toText(listSome(keys, 5))}` : put ? 'The change' : 'It'
    return (
      `was ${put || keys.length > 0 ? 'changed' : 'made'} while a command ran, and could make git run a program outside ` +
      `the sandbox. ${what} was taken out. If it was yours, the file is saved as ${toText(saved)}.`
    )
  }
}

/** `current` without the risky lines that are not the user's. Undefined if it has none. */
function cleanLines(users: string, current: string, risky?: RegExp): { content: string; keys: string[] } | undefined {
  const own = new Set(users.split('\n'))
  const content = current
    .split('\n')
    .filter(line => own.has(line) || !risky?.test(line))
    .join('\n')
  return content === current ? undefined : { content, keys: [] }
}

const ignoresItself = (folder: string) => /^\*\r?$/m.test(files.read(`${folder}/.gitignore`) ?? '')
