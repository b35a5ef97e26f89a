// What each box can see and change. All of the policy on files is here; a backend only enforces it.
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { isInside, realPath, type WorktreeView } from '@rondo/workflow'
import type { Limits, Rule } from './backend.ts'
import { type CleanConfig, cleanConfigs, coverConfigs } from './git/credentials.ts'
import type { Site } from './project.ts'
import { attempt } from './raw-files.ts'
import { accessOf, inOrder, outermost, ruleFor, rulesFor, simplify } from './rules.ts'
import type { HomeFile } from './server/files.ts'
import { credentialsIn, distinct, existing, type Opening, openForReading, systemOpening } from './system.ts'
import { INSTALLED } from './tools/additions.ts'
import { entriesOf, expand } from './tools/disk.ts'
import { type Survey, surveyTools } from './tools/index.ts'
import { givenSettings } from './tools/settings.ts'

const TMP = '/tmp'
/** Of the root folder, a box has its own of these, even if all of it may be read. */
const NEVER_SHOWN = /^(proc|dev|run|tmp)$/
const INSTALL_FOLDERS = ['bin', 'lib/*/site-packages', 'lib/node_modules', 'gems']
/** Of a home folder, these are settings and logins, and not the user's work. */
const PRIVATE_IN_HOME = /^(\.(?!git$|gitignore$)|Library$|snap$)/

export interface BoxKind {
  /** Absent for the user's own checkout. */
  view?: WorktreeView
  readOnly: boolean
  /** More rules, which come before all others of the same path. */
  rules?: Rule[]
}

interface BoxLayout extends Pick<Limits, 'rules' | 'links'> {
  /** What the rules come to for the machine's own files, whatever is mounted over them. */
  real: Rule[]
  env: Record<string, string>
  files: HomeFile[]
}

export class Layout {
  readonly setup: Site
  readonly system: Opening = systemOpening()
  readonly tools: Survey
  /** The paths at which commands find the private home and the temp folder. */
  readonly home: string
  readonly temp: string
  readonly #reads: string[]
  readonly #cache: string
  readonly #configs: CleanConfig[]
  readonly #toolchains: Opening
  readonly #needed: Opening

  constructor(setup: Site) {
    const { project, grants, env, mounts, userHome } = setup
    this.setup = setup
    this.#reads = grants.read.flatMap(path =>
      path === '/' ? existing(namesIn('/', name => !NEVER_SHOWN.test(name))) : path,
    )
    this.#configs = cleanConfigs(setup)
    const opened = [...this.system.rules, ...rulesFor('read', [project.top, ...this.#reads, ...grants.write])]
    const isFree = (path: string) => mounts && accessOf(opened, path) === 'none'
    const isCheckedOut = project.gitDirs.some(folder => isInside(userHome, dirname(folder)))
    this.temp = isFree(TMP) ? TMP : setup.temp
    const isMounted = isFree(userHome) && !isCheckedOut && !isInside(TMP, userHome)
    // Another run in the repository must neither find the credentials that this one is given, nor take them away.
    const given = givenSettings({ env, userHome, allowedReads: grants.read })
    const suffix = given.length > 0 ? `-${hash('sha256', given.join()).slice(0, 8)}` : ''
    // One that is not mounted has links to the user's toolchains, which in the user's place would lead to themselves.
    this.#cache = join(setup.caches, (isMounted ? 'mounted' : 'home') + suffix)
    this.home = isMounted ? userHome : this.#cache
    const asked = { named: grants.env, allowedReads: grants.read, allowedHosts: grants.hosts }
    this.tools = surveyTools({ env, userHome, home: this.home, root: project.root, ...asked })
    this.#toolchains = openForReading(this.tools.readable)
    this.#needed = openForReading([process.execPath, ...setup.needed])
  }

  /** It looks at the files as they are now, so it is asked each time that a box starts. */
  of(kind: BoxKind): BoxLayout {
    const { view, readOnly } = kind
    mkdirSync(this.#cache, { recursive: true, mode: 0o700 })
    const real = this.#realRules(kind)
    const shown = this.setup.mounts ? inOrder([...real, ...this.#mounts(kind, real)]) : real
    const rules = inOrder([...shown, ...coverConfigs(this.#configs, shown)])
    // An editable install can name the project by the links that the user's shell came through.
    const { PWD = '/' } = this.setup.env
    const typed = openForReading(isInside(realPath(PWD), this.setup.project.top) ? [PWD] : [])
    const links = [this.system, this.#toolchains, this.#needed, typed].flatMap(opening => opening.links)
    if (view?.overlays) links.push({ path: view.folder, target: view.original })
    const missing = distinct(links).filter(({ path }) => this.setup.mounts && accessOf(real, path) === 'none')
    // The backend makes those that go in folders of its own, and the server those that go in lasting ones.
    const isLasting = ({ path }: { path: string }) => ruleFor(rules, path)?.scratch === true
    const env = { ...this.tools.env, ...(readOnly && this.tools.readOnly.env), HOME: this.home, TMPDIR: this.temp }
    return {
      real,
      rules,
      links: missing.filter(link => !isLasting(link)),
      env: view?.env?.(env) ?? env,
      files: [
        ...this.tools.files,
        ...this.#linksFromHome(),
        ...missing.filter(isLasting).map(({ path, target }) => ({ path, link: target })),
      ],
    }
  }

  /**
   * What is in the private home where people keep their work: at its top, and beside the folders that lead to the
   * checkout. Each is given as the path that it would have in the user's home, and the one that it has.
   */
  workInHome(): Map<string, string> {
    const { userHome, project } = this.setup
    const names =
      this.home === userHome && isInside(project.top, userHome) ? relative(userHome, project.top).split('/') : ['']
    const folders = names.map((_, at) => names.slice(0, at).join('/'))
    const found = folders.flatMap(folder =>
      entriesOf(join(this.#cache, folder))
        .filter(entry => !PRIVATE_IN_HOME.test(entry.name) && !entry.isSymbolicLink())
        .map(({ name }) => join(folder, name)),
    )
    return new Map(found.map(path => [join(userHome, path), join(this.#cache, path)]))
  }

  /** The programs and packages that commands have installed for the whole of the private home. */
  installed(): string[] {
    const names = INSTALL_FOLDERS.flatMap(pattern => expand(join(this.#cache, INSTALLED), pattern))
      .flatMap(entriesOf)
      .map(({ name }) => name.replace(/-[^-]*\.dist-info$/, ''))
    return [...new Set(names)].filter(name => !/^[._]/.test(name))
  }

  /** For a script's process, which needs only to start. */
  sealed(): Opening {
    const { userHome, records, control, project } = this.setup
    const closed = rulesFor('none', existing([records, control, project.top, ...this.tools.hidden]))
    const rules = simplify([...rulesFor('none', existing([userHome])), ...this.system.rules, ...closed])
    return { rules, links: this.system.links.filter(({ path }) => accessOf(rules, path) === 'none') }
  }

  #realRules({ view, readOnly, rules: more = [] }: BoxKind): Rule[] {
    const { project, grants, userHome, records, control, temp } = this.setup
    const { root, top, gitDirs, gitReads } = project
    const checkout = view?.original ?? top
    const holdsHome = isInside(userHome, top)
    const isHomeAllowed = [...this.#reads, ...grants.write].some(path => isInside(userHome, path))
    // What is in the checkout has the checkout's access, but for what a home folder keeps private.
    const outside = (paths: readonly string[]) => paths.filter(path => holdsHome || !isInside(path, checkout))
    const credentials = credentialsIn(userHome)
    const isCredential = (path: string) => credentials.some(top => isInside(path, top))
    const toolchains = outside(this.#toolchains.rules.map(({ path }) => path)).filter(path => !isCredential(path))
    const own = [temp, this.#cache].filter(path => path === this.temp || path === this.home)
    const caches = readOnly && !view ? this.tools.readOnly.write : []
    // None is made through a link.
    for (const path of caches) if (realPath(path) === path) attempt(() => mkdirSync(path, { recursive: true }))
    const work: Rule[] = view
      ? [
          { path: checkout, access: 'none' },
          ...rulesFor('read', view.overlays ? [] : existing(view.readable)),
          ...rulesFor(readOnly ? 'read' : 'write', view.overlays ? [] : [realPath(view.folder)]),
        ]
      : [...rulesFor('read', [top]), ...rulesFor(readOnly ? 'read' : 'write', [root, ...gitDirs])]
    const rules = [
      ...rulesFor('none', isHomeAllowed ? [] : [userHome]),
      ...this.system.rules,
      ...work,
      ...rulesFor('none', holdsHome ? privateIn(userHome) : []),
      ...rulesFor('read', [...outside(gitReads), ...toolchains]),
      ...rulesFor('none', [...credentials, ...existing(this.tools.hidden)]),
      ...rulesFor('read', outside(this.#reads)),
      ...rulesFor('write', view || readOnly ? outside(grants.write) : grants.write),
      ...rulesFor('none', [records, control]),
      ...rulesFor('write', [...caches, ...own]),
      ...more,
    ]
    // An agent can have put a link in the place of something that it could write.
    const present = rules.filter(({ path }) => existsSync(path) && realpathSync.native(path) === path)
    return simplify([...present, ...this.#needed.rules.filter(({ path }) => accessOf(present, path) === 'none')])
  }

  #mounts({ view, readOnly }: BoxKind, real: Rule[]): Rule[] {
    const { records, temp } = this.setup
    const scratch = (path: string, source: string): Rule[] =>
      path === source ? [] : [{ path, source, access: 'write', scratch: true }]
    const mounts = [
      ...scratch(this.temp, temp),
      ...scratch(this.home, this.#cache),
      ...this.tools.mounts.map((mount): Rule => ({ ...mount, access: 'read' })),
    ]
    // It is where worktrees' links are made, which must not land in the private home.
    if (accessOf(real, records) === 'none') mounts.push({ path: records, access: 'none' })
    if (!view?.overlays) return mounts

    const { folder, original, overlays, readable } = view
    const shown = (path: string): Rule => ({ path, source: realPath(path), access: 'read' })
    return [
      ...mounts,
      { path: original, source: folder, access: readOnly ? 'read' : 'write' },
      ...readable.filter(path => existsSync(path) && (isInside(path, records) || !isInside(path, original))).map(shown),
      ...overlays.flatMap(({ path: name, ...overlay }): Rule[] => {
        const path = join(original, name)
        const isSound = existsSync(path) && realPath(path) === path
        return isSound ? [{ ...shown(path), access: 'write', overlay }] : []
      }),
    ]
  }

  /** Where `~` is not the user's home, `~/x` still leads to what they have allowed there. */
  #linksFromHome(): HomeFile[] {
    const { project, grants, userHome } = this.setup
    if (this.home === userHome) return []
    const opened = [project.top, ...grants.read, ...grants.write]
    const paths = opened.some(path => isInside(userHome, path))
      ? [...opened, ...namesIn(userHome, name => !PRIVATE_IN_HOME.test(name))]
      : opened
    const below = paths.filter(path => path !== userHome && isInside(path, userHome))
    return outermost(below).map(path => ({ path: relative(userHome, path), link: path }))
  }
}

const namesIn = (folder: string, fits: (name: string) => boolean) =>
  readdirSync(folder)
    .filter(fits)
    .map(name => join(folder, name))

const privateIn = (home: string) =>
  existing(namesIn(home, name => PRIVATE_IN_HOME.test(name))).filter(path => isInside(path, home))
