// Keeps the user's login and the sessions' copies of it the same. A refresh token works once, so one that a session
// has used has to be replaced everywhere before anybody else tries it.
import { spawnSync } from 'node:child_process'
import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Box } from '@rondo/sandbox'
import { attempt } from '@rondo/sandbox/raw-files'
import { isSettings as isObject, type Settings as Json } from '@rondo/sandbox/tools/formats'
import { describeThrown, realPath } from '@rondo/workflow'
import { type LoginFile, objectIn } from './needs.ts'
import { closeStateFolder, makeStateFolder } from './state.ts'

const PERIOD_MS = 100
const MOST_BYTES = 1 << 20
/** A lock that is older has been left by a process that died. */
const STALE_MS = 15_000
const LOCK = 'login.lock'
const TOKEN = /^((access|refresh|id)(_token|Token)|access|refresh)$/
const TIME = /^(expires|expiresAt|refreshTokenExpiresAt|expiry_date|last_refresh)$/

/** A session's copy. Its commands can put anything there, such as a link, so it is reached only through its box. */
interface Copy {
  box: Box
  path: string
  notice(text: string): void
}

const tokensIn = (login: Json): string[] =>
  Object.entries(login).flatMap(([key, value]) =>
    isObject(value) ? tokensIn(value) : TOKEN.test(key) && typeof value === 'string' ? [value] : [],
  )

/**
 * `real` with the tokens and times of `copy`, in each entry where the copy has a token that is not among those `seen`.
 * Nothing else is taken and no key is added, because agents read settings from these files too.
 */
export function takeRefresh(real: Json, copy: unknown, seen: ReadonlySet<string>): Json {
  if (!isObject(copy)) return real
  const isSound = (key: string) =>
    typeof copy[key] === typeof real[key] && !isObject(copy[key]) && /^[!-~]{1,16384}$/.test(String(copy[key]))
  const tokens = Object.keys(real).filter(key => TOKEN.test(key) && typeof real[key] === 'string' && real[key] !== '')
  const isRefreshed = tokens.every(isSound) && tokens.some(key => !seen.has(String(copy[key])))
  const nested = Object.entries(real).map(([key, value]) => {
    if (isObject(value)) return [key, takeRefresh(value, copy[key], seen)] as const
    return [key, isRefreshed && tokens.includes(key) ? copy[key] : value] as const
  })
  const merged = Object.fromEntries(nested)
  const hasChanged = tokensIn(merged).join() !== tokensIn(real).join()
  const times = Object.keys(real).filter(key => TIME.test(key) && isSound(key))
  // Codex keeps the time of a refresh beside the entry that holds the tokens.
  if (hasChanged) for (const key of times) merged[key] = copy[key]
  return merged
}

/** One agent's login, for all the sessions of a provider. */
export class Login {
  /** Counts the times that its tokens have changed. */
  refreshes = 0
  readonly #file: LoginFile
  readonly #store: LoginStore
  /** With the version at which each was last read, and the login that it was then known to hold. */
  readonly #copies = new Map<Copy, { version?: string; holds?: string }>()
  /** Tokens that must not be taken for new ones. */
  readonly #seen = new Set<string>()
  #text: string | undefined
  #readAt = 0
  #shared?: { top: string; users: number }
  #held?: { lock: string; mtimeMs: number; for: string }
  #timer?: NodeJS.Timeout
  #syncing = Promise.resolve()
  #problem = ''

  constructor(file: LoginFile) {
    this.#file = file
    const item = process.platform === 'darwin' && file.keychain ? keychainStore(file.keychain) : undefined
    this.#store = item?.read() ? item : fileStore(file.real)
  }

  /** Where a session's copy goes. The session has to be able to write in `top`, and calls `release` at its end. */
  place(state: string, records: string): { top: string; path: string; release: () => Promise<void> } {
    const { name, in: folder, folderVariable } = this.#file
    if (!folderVariable) return { top: state, path: join(state, folder, name), release: () => Promise.resolve() }
    const shared = (this.#shared ??= { top: makeStateFolder(records, 'login'), users: 0 })
    shared.users++
    const release = async () => {
      if (--shared.users > 0) return
      this.#unlock()
      this.#shared = undefined
      await closeStateFolder(shared.top, [])
    }
    return { top: shared.top, path: join(shared.top, 'login', name), release }
  }

  /** Fills a copy and keeps it current. Call the result once its agent has ended, while its box is still open. */
  async attach(copy: Copy): Promise<() => Promise<void>> {
    this.#copies.set(copy, {})
    await this.sync()
    return async () => {
      await this.sync()
      this.#copies.delete(copy)
    }
  }

  /** Waits while a session holds the lock. One that was ended then would have spent the token, and not saved the next. */
  async refreshed(): Promise<void> {
    const deadline = Date.now() + STALE_MS
    while (this.#shared && isHeld(join(this.#shared.top, LOCK)) && Date.now() < deadline) await sleep(PERIOD_MS)
  }

  /** Never rejects. */
  sync(): Promise<void> {
    return (this.#syncing = this.#syncing.then(async () => {
      clearTimeout(this.#timer)
      await this.#sync().catch((error: unknown) => this.#complain(error))
      if (this.#copies.size > 0) this.#timer = setTimeout(() => void this.sync(), PERIOD_MS).unref()
    }))
  }

  async #sync(): Promise<void> {
    // Asked first, so that the lock is given up only when what was written under it has been carried.
    const isUnlocked = this.#held && !isHeld(this.#held.for)
    this.#lock()
    const looks = await Promise.all([...this.#copies].map(([copy, known]) => look(copy, known.version)))
    const changed = looks.flatMap(({ text }) => (text === undefined ? [] : [objectIn(text)]))
    if (changed.length > 0 || isUnlocked || Date.now() - this.#readAt >= this.#store.periodMs) this.#merge(changed)

    const text = this.#text
    const tokens = tokensIn(objectIn(text)).join()
    for (const { copy, version, text: found } of looks) {
      const known = this.#copies.get(copy)
      if (!known || text === undefined) continue
      known.version = version
      if (found !== undefined) known.holds = found && tokensIn(objectIn(found)).join() === tokens ? text : undefined
      // One that has just changed may be half written, and gets until the next look.
      const isBeingWritten = found !== undefined && Object.keys(objectIn(found)).length === 0
      if ((known.holds === text && version) || isBeingWritten) continue
      // If its agent has written it since the look, that is read next time.
      const written = await copy.box.file('write', { path: copy.path, text, replaces: version }).catch(() => undefined)
      if (written) Object.assign(known, { version: written, holds: text })
    }
    if (isUnlocked) this.#unlock()
  }

  /** The user's own refresh or new login comes before a session's, and after a logout nothing is written. */
  #merge(copies: Json[]): void {
    const text = this.#store.read()
    this.#readAt = Date.now()
    const real = objectIn(text)
    if (text !== undefined && Object.keys(real).length === 0) return
    const isUsersNewer = tokensIn(real).some(token => !this.#seen.has(token))
    const see = (login: Json) => tokensIn(login).forEach(token => this.#seen.add(token))
    let merged = real
    for (const copy of copies) if (!isUsersNewer) merged = takeRefresh(merged, copy, this.#seen)
    const isRefreshed = JSON.stringify(merged) !== JSON.stringify(real)
    if (isRefreshed) this.#store.write(JSON.stringify(merged))
    if (isRefreshed || (isUsersNewer && this.#text !== undefined)) this.refreshes++
    this.#text = isRefreshed ? JSON.stringify(merged) : text
    for (const login of [real, ...copies]) see(login)
  }

  /** While the sessions or the user's own agent hold their lock, it takes the other side's. */
  #lock(): void {
    if (!this.#shared || this.#held || this.#text === undefined) return
    const locks = [join(this.#shared.top, LOCK), `${realPath(dirname(this.#file.real))}.lock`]
    const [taken, free] = [locks.find(isHeld), locks.find(lock => !isHeld(lock))]
    if (!taken || !free) return
    // Its owner may be quicker.
    this.#held = attempt(() => (mkdirSync(free), { lock: free, mtimeMs: lstatSync(free).mtimeMs, for: taken }))
  }

  #unlock(): void {
    const held = this.#held
    this.#held = undefined
    // It is never touched, so that a command cannot keep the user waiting. They may have taken it over as stale.
    if (held) attempt(() => lstatSync(held.lock).mtimeMs === held.mtimeMs && rmdirSync(held.lock))
  }

  #complain(error: unknown): void {
    const problem = `the login in ${this.#file.real} could not be kept current: ${describeThrown(error)}`
    if (problem !== this.#problem) [...this.#copies.keys()][0]?.notice(problem)
    this.#problem = problem
  }
}

/** Gives a copy's text only if it has changed. */
async function look(copy: Copy, known: string | undefined): Promise<{ copy: Copy; version?: string; text?: string }> {
  const { box, path } = copy
  const version = (await box.file('stat', { path }).catch(() => undefined))?.version
  if (version === undefined || version === known) return { copy, version }
  const data = await box.file('read', { path, offset: 0, length: MOST_BYTES }).catch(() => '')
  return { copy, version, text: Buffer.from(data, 'base64').toString() }
}

const isHeld = (lock: string) => Date.now() - (lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS

/** Where the user's own sessions keep an agent's login. */
interface LoginStore {
  /** How often it can be read without a cost that matters. */
  periodMs: number
  /** Undefined if the user is not logged in. */
  read(): string | undefined
  write(text: string): void
}

/** `security -i` reads no longer line. */
const LONGEST_LINE = 4000
const NOT_FOUND = 44

function fileStore(path: string): LoginStore {
  return {
    periodMs: 0,
    read: () => (existsSync(path) ? readFileSync(path, 'utf8') : undefined),
    write(text) {
      const real = realPath(path)
      const draft = `${real}.${process.pid}.tmp`
      try {
        writeFileSync(draft, text, { mode: 0o600, flush: true })
        renameSync(draft, real)
      } catch (error) {
        rmSync(draft, { force: true })
        // A file that is mounted into a container cannot be replaced.
        if ((error as NodeJS.ErrnoException).code !== 'EBUSY') throw error
        writeFileSync(real, text)
      }
    },
  }
}

/** The host uses the Keychain for the agent, which then finds its login in a file. So no box has to reach it. */
function keychainStore({
  service,
  home,
  account = userInfo().username,
}: NonNullable<LoginFile['keychain']>): LoginStore {
  const security = (args: string[], input?: string) =>
    spawnSync('/usr/bin/security', args, { input, env: { HOME: home }, encoding: 'utf8', timeout: 10_000 })
  const item = ['-a', account, '-s', service]
  let known: string | undefined
  return {
    periodMs: 2000,
    read() {
      const { status, stdout } = security(['find-generic-password', ...item, '-w'])
      // A Keychain that has locked itself has not logged the user out.
      if (status === 0 || status === NOT_FOUND) known = stdout.trim() || undefined
      return known
    },
    write(text) {
      const args = ['-U', ...item, '-X', Buffer.from(text).toString('hex')]
      // Other users can read a process's arguments.
      const line = `add-generic-password ${args.map(arg => JSON.stringify(arg)).join(' ')}\n`
      const { status, stderr } =
        line.length < LONGEST_LINE ? security(['-i'], line) : security(['add-generic-password', ...args])
      if (status !== 0) throw new Error(`the Keychain refused it: ${stderr}`)
    },
  }
}
