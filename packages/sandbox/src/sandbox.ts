import { randomUUID } from 'node:crypto'
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { describeThrown, isInside, listSome, oneLine, realPath, WorkflowError } from '@rondo/workflow'
import type { Environment, SandboxNote, SandboxWatch, WorkflowSandbox, WorktreeView } from '@rondo/workflow'
import { autorunNotes, watchAutorun } from './autorun.ts'
import type { Backend, Rule, Unusable } from './backend.ts'
import { Box } from './box.ts'
import { chooseBackend } from './choose.ts'
import { pathDenial } from './denials.ts'
import { GitWatch } from './git/watch.ts'
import type { Grants } from './grants.ts'
import { Janitor } from './janitor.ts'
import { Layout } from './layout.ts'
import { cacheName, findProject } from './project.ts'
import { accessOf } from './rules.ts'
import { tempOf } from './system.ts'
import { findNeededVariables } from './tools/needed.ts'

/** A Unix socket's path has about a hundred bytes, and tools put theirs in the temp folder. */
const LONGEST_TEMP = 56
/** A run that is denied more than this has made its point. */
const MOST_DENIALS = 50

export interface SandboxSetup extends Environment {
  grants?: Partial<Grants>
  /** Programs and files that the host's own tools need in every box. */
  needed?: string[]
}

/** What a box of its own has, besides what all have. */
export interface Extras {
  rules?: Rule[]
  hosts?: string[]
}

/** The user's checkout, or a worktree, with the boxes that work in it. */
interface Place {
  view?: WorktreeView
  /** A worktree's folder, as it was named and without links. */
  paths: string[]
  /** Those that all agents there share, by whether they are read-only. */
  shared: Map<boolean, Box>
  boxes: Set<Box>
}

/** What one run hears of the sandbox. */
interface Watch {
  hear(note: SandboxNote): void
  notes: Map<string, SandboxNote>
  /** Set before the first write, so that a run which only reads never looks. */
  autorun?: ReturnType<typeof watchAutorun>
}

const newPlace = (paths: string[], view?: WorktreeView): Place => ({ view, paths, shared: new Map(), boxes: new Set() })

/** Everything that confines the agents of one host. They share a temp folder and a private home. */
export class Sandbox implements WorkflowSandbox {
  readonly backend: Backend
  /** Why no better backend is in use. */
  readonly passedOver: Unusable[]
  readonly layout: Layout
  readonly #checkout = newPlace([])
  readonly #worktrees = new Set<Place>()
  readonly #watches = new Set<Watch>()
  /** `RONDO_HOME`, as it was named and without links. */
  readonly #records: string[]
  readonly #janitor: Janitor
  readonly #git: GitWatch
  #boxesMade = 0

  /** @throws WorkflowError `SANDBOX_UNAVAILABLE` if agents cannot be confined on this machine, or in that folder. */
  constructor({ grants: given, needed = [], ...environment }: SandboxSetup) {
    const { cwd, env, rondoHome: named } = environment
    const grants = { read: [], write: [], hosts: [], env: [], ...given }
    mkdirSync(named, { recursive: true, mode: 0o700 })
    const [records, userHome] = [realPath(named), realPath(environment.userHome)]
    this.#records = [named, records]
    const project = findProject(realpathSync.native(cwd), userHome)
    if (project.root === '/' || isInside(project.root, records)) {
      const what = project.root === '/' ? 'the whole system' : "Rondo's records"
      const message = `Agents in ${cwd} could change ${what}. Work in a project's folder.`
      throw new WorkflowError(message, 'SANDBOX_UNAVAILABLE')
    }
    const writable = [project.root, ...grants.write]
    const isWritable = (path: string) =>
      writable.some(folder => isInside(path, folder) || isInside(realPath(path), folder))
    ;({ backend: this.backend, passedOver: this.passedOver } = chooseBackend(env, records, isWritable))

    const caches = join(records, 'caches', cacheName(project))
    const control = makeControlFolder(tempOf(env))
    const temp = join(control, 'tmp')
    mkdirSync(temp)
    const { mounts } = this.backend
    this.#janitor = new Janitor(control)
    try {
      this.layout = new Layout({ project, grants, env, mounts, needed, userHome, records, control, temp, caches })
    } catch (error) {
      void this.#janitor.close()
      throw error
    }

    // What works in a worktree, or is read-only, can still write in the folders that the user has allowed.
    const places = () => (grants.write.length > 0 ? [this.#checkout, ...this.#worktrees] : [this.#checkout])
    const isBusy = () => places().some(({ boxes }) => [...boxes].some(box => box.isBusy))
    this.#git = new GitWatch(this.layout.setup, isBusy, this.#note)
  }

  get overlays(): boolean {
    return this.backend.overlays
  }

  /** The box that all who work in `cwd` share. */
  box(cwd: string, readOnly: boolean): Box {
    return this.#shared(this.#placeOf(cwd), readOnly)
  }

  /** A box for one user, who closes it with `close`. */
  open(cwd: string, readOnly: boolean, extras: Extras): { box: Box; close: () => Promise<void> } {
    const place = this.#placeOf(cwd)
    // Two mounts of one overlay do not see each other's changes, so there this box takes the shared one's place.
    const replaces = !readOnly && place.view?.overlays !== undefined
    const box = this.#makeBox(place, readOnly, extras, replaces ? place.shared.get(false)?.close() : undefined)
    if (replaces) place.shared.set(false, box)
    return {
      box,
      close: async () => {
        await box.close()
        place.boxes.delete(box)
        if (place.shared.get(false) === box) place.shared.delete(false)
        this.#git.settle()
      },
    }
  }

  show(view: WorktreeView): () => Promise<void> {
    const folder = realPath(view.folder)
    const place = newPlace([view.folder, folder], { ...view, folder })
    this.#worktrees.add(place)
    // It starts while the agent's model is asked. If that fails, its first user tries again and hears why.
    this.#shared(place, false)
      .ready()
      .catch(() => undefined)
    return async () => {
      await Promise.all([...place.boxes].map(box => box.close()))
      this.#worktrees.delete(place)
    }
  }

  async endProcesses(cwd: string): Promise<void> {
    await Promise.all([...this.#placeOf(cwd).boxes].map(box => box.endProcesses()))
    this.#git.settle()
    const names = this.layout.installed()
    if (names.length === 0) return
    const subject = oneLine(listSome(names, 10), 300)
    const message =
      `Agents have installed ${subject} in their private home, and not in the project. Checks can use that and your ` +
      'shell cannot, so a check that passes here may fail for you.'
    this.#note({ kind: 'installed', subject, message })
  }

  watch(hear: (note: SandboxNote) => void): SandboxWatch {
    const watch: Watch = { hear, notes: new Map() }
    this.#watches.add(watch)
    return {
      end: async (files = []) => {
        if (this.#watches.size === 1) {
          await Promise.all([...this.#checkout.boxes].map(box => box.endProcesses()))
          this.#git.finish()
        }
        this.#watches.delete(watch)
        const changed = (await (await watch.autorun)?.changes()) ?? []
        const onBranches = autorunNotes(files).filter(note => !changed.some(({ subject }) => subject === note.subject))
        return [...watch.notes.values(), ...changed, ...onBranches]
      },
    }
  }

  async foresee(_cwd: string, commands: readonly string[]): Promise<SandboxNote[]> {
    const { tools, setup } = this.layout
    const found = await findNeededVariables({ ...setup, cwd: setup.project.root }, [...commands], tools.withheld)
    const notes = found.map(({ name, where }): SandboxNote => {
      const message = `${name} is set, and ${where} reads it, but checks and agents do not get it. Give it with --env ${name}`
      return { kind: 'variable', subject: name, message }
    })
    for (const note of notes) this.#note(note)
    return notes
  }

  locate(path: string): string {
    const { layout } = this
    const { real } = layout.of({ readOnly: false })
    const isTemp = accessOf(real, path) === 'none' && isInside(path, layout.temp)
    const found = realPath(isTemp ? join(layout.setup.temp, relative(layout.temp, path)) : path)
    if (accessOf(real, found) !== 'none' || isInside(found, layout.setup.temp)) return found
    const note = pathDenial('read', found)
    this.#note(note)
    throw new WorkflowError(note.message, 'INVALID_ARGUMENT')
  }

  async share(name: string, text: string): Promise<string> {
    const path = join(this.layout.temp, `${randomUUID().slice(0, 8)}-${name}`)
    await this.#shared(this.#checkout, true).file('write', { path, text })
    return path
  }

  seal(argv: string[]): string[] {
    return this.backend.seal(this.layout.sealed(), argv)
  }

  /** Settles when no process of it is left, and its temp folder is gone. */
  async close(): Promise<void> {
    const places = [this.#checkout, ...this.#worktrees]
    await Promise.all(places.flatMap(({ boxes }) => [...boxes].map(box => box.close())))
    this.#git.finish()
    await this.backend.close?.()
    await this.#janitor.close()
  }

  readonly #note = (note: SandboxNote): void => {
    const key = `${note.kind} ${note.subject}`
    const most = ['read', 'write', 'host'].includes(note.kind) ? MOST_DENIALS : Infinity
    for (const watch of this.#watches) {
      if (watch.notes.has(key) || watch.notes.size >= most) continue
      watch.notes.set(key, note)
      watch.hear(note)
    }
  }

  /**
   * It follows no link in `cwd`, which an agent in a worktree could have led to the checkout.
   * @throws for a folder of a worktree that is not shown, since the checkout's box must not stand in for its own.
   */
  #placeOf(cwd: string): Place {
    const place = [...this.#worktrees].find(({ paths }) => paths.some(folder => isInside(cwd, folder)))
    if (place) return place
    if (this.#records.some(folder => isInside(cwd, folder))) throw new Error(`The worktree ${cwd} is closed.`)
    return this.#checkout
  }

  #shared(place: Place, readOnly: boolean): Box {
    const box = place.shared.get(readOnly) ?? this.#makeBox(place, readOnly)
    place.shared.set(readOnly, box)
    return box
  }

  #makeBox(place: Place, readOnly: boolean, extras?: Extras, after?: Promise<void>): Box {
    const { backend, layout } = this
    const { control, grants, project } = layout.setup
    const writesCheckout = place === this.#checkout && !readOnly
    const isMain = writesCheckout && !extras
    const box = new Box({
      backend,
      layout,
      view: place.view,
      readOnly,
      after,
      rules: extras?.rules,
      socket: join(control, `${++this.#boxesMade}.sock`),
      hosts: [...layout.tools.hosts, ...grants.hosts, ...(extras?.hosts ?? [])],
      sharesPorts: isMain,
      main: isMain || place.view ? undefined : this.#shared(this.#checkout, false),
      started: pid => this.#janitor.waitFor(pid),
      guard: async background => {
        const watches = writesCheckout ? [...this.#watches] : []
        await Promise.all(watches.map(watch => (watch.autorun ??= watchAutorun(project.top, layout.setup))))
        return writesCheckout || grants.write.length > 0 ? this.#git.enter(background) : () => []
      },
      note: this.#note,
    })
    place.boxes.add(box)
    return box
  }
}

function makeControlFolder(temp: string): string {
  const parent = temp.length > LONGEST_TEMP ? '/tmp' : temp
  try {
    return realpathSync.native(mkdtempSync(join(parent, 'rondo-')))
  } catch (error) {
    const message = `Cannot make a temp folder in ${parent}: ${describeThrown(error)}. Set TMPDIR to a writable folder.`
    throw new WorkflowError(message, 'SANDBOX_UNAVAILABLE')
  }
}
