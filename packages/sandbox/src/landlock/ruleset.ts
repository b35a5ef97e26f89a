// Turns rules into a Landlock ruleset. Landlock only adds rights, each to a file or to all below a folder. So a folder
// with a stricter rule below it is split: its entries get their rights one by one.
import type { Access, Rule } from '../backend.ts'
import { dirname, toBytes } from '../raw-files.ts'
import { AT, E, O, PR, RESOLVE } from './constants.ts'
import { close, closing, fail, list, longs, must, pin, status, sys } from './kernel.ts'
import { STORE_PREFIX } from './protocol.ts'

/** The first version of Landlock that covers truncating, and the first that keeps signals inside. */
export const [LOWEST_ABI, SCOPED_ABI] = [3, 6]

const [EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, MAKE_CHAR, MAKE_BLOCK, TRUNCATE] = [1, 2, 4, 8, 64, 2048, 16384]
const HANDLED = 2 * TRUNCATE - 1
const FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
const RIGHTS = { none: 0, read: EXECUTE | READ_FILE | READ_DIR, write: HANDLED & ~(MAKE_CHAR | MAKE_BLOCK) }

export const join = (folder: string, name: string): string => `${folder === '/' ? '' : folder}/${name}`

/** Rules by path. Of two for one path, the later holds. */
export class Rules {
  readonly byPath: Map<string, Access>
  /** The split folders, each with the rights that all below it has. */
  readonly split = new Map<string, number>()

  constructor(rules: Pick<Rule, 'path' | 'access'>[]) {
    this.byPath = new Map(rules.map(rule => [toBytes(rule.path), rule.access]))
    for (const [path, access] of this.byPath) {
      const isFolder = status(AT.FDCWD, path)?.type === O.S_IFDIR
      const rights = RIGHTS[access] | (isFolder ? 0 : READ_DIR)
      for (let folder = path; folder !== '/';) {
        folder = dirname(folder)
        const own = RIGHTS[this.access(folder)]
        if (own & ~rights) this.split.set(folder, (this.split.get(folder) ?? own) & rights)
      }
    }
  }

  access(path: string): Access {
    for (let at = path; ; at = dirname(at)) {
      const access = this.byPath.get(at)
      if (access || at === '/') return access ?? 'none'
    }
  }
}

export class Ruleset {
  readonly fd: number
  /** The files and folders that have rights of their own. */
  readonly granted = new Set<string>()

  constructor(rules: Rules, abi: number) {
    // The scopes are abstract Unix sockets and signals.
    this.fd = must('landlock_create_ruleset', longs(HANDLED, 0, abi >= SCOPED_ABI ? 3 : 0), 24, 0)
    try {
      for (const path of rules.byPath.keys()) this.#add(rules, path)
    } catch (error) {
      close(this.fd)
      throw error
    }
  }

  /** Lets the file that `fd` names be written, whatever it is renamed to. */
  allowWrite(fd: number): void {
    this.#grant(fd, RIGHTS.write)
  }

  #add(rules: Rules, path: string): void {
    const rights = RIGHTS[rules.access(path)]
    if (!rights) return
    const fd = pin(AT.FDCWD, path, O.O_NOFOLLOW, RESOLVE.NO_SYMLINKS)
    if (fd === -E.ENOENT || fd === -E.EACCES || fd === -E.ENOTCONN) return
    if (fd < 0) fail(-fd, `Opening ${path}`)
    closing(fd, () => this.#grant(fd, rules.split.get(path) ?? rights))
    if (!rules.split.has(path)) return
    for (const name of list(path)) {
      if (!rules.byPath.has(join(path, name)) && !name.startsWith(STORE_PREFIX)) this.#add(rules, join(path, name))
    }
  }

  #grant(fd: number, rights: number): void {
    const file = status(fd)
    if (!file) return
    this.granted.add(file.id)
    const allowed = file.type === O.S_IFDIR ? rights : rights & FOR_FILES
    if (allowed && file.type !== O.S_IFLNK) must('landlock_add_rule', this.fd, 1, longs(allowed, fd), 0)
  }
}

/** The version of Landlock, or an error number negated. */
export const landlockAbi = (): number => sys('landlock_create_ruleset', 0, 0, 1)

/** Puts this thread, and all that it starts, under a ruleset. */
export function restrictSelf(ruleset: number): void {
  must('prctl', PR.SET_NO_NEW_PRIVS, 1)
  must('landlock_restrict_self', ruleset, 0)
}
