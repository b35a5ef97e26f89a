// Without overlays a worktree has a path of its own, and what names the checkout's would run the checkout's code.
import { existsSync } from 'node:fs'
import { readFile, readlink, rm, symlink, utimes, writeFile } from 'node:fs/promises'
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path'
import { isInside, realPath } from '@rondo/workflow'
import { find, locate, parentsOf, statOf } from './files.ts'
import { decode, encode } from './git.ts'
import { homeIn, rondoHomeIn } from './home.ts'

/** The files in which tools write down where a project is. Others are left alone: `/app` can mean many things. */
const NAMES_PATHS = [
  /(^|\/)node_modules\/(\.bin\/[^/]+|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/,
  /-packages\/([^/]+\.(pth|egg-link)|_[^/]*editable[^/]*\.py|[^/]+\.dist-info\/direct_url\.json)$/,
  /(^|\/)(pyvenv\.cfg|\.env(\.[^/]+)?|compile_commands\.json|package_config\.json|config\.status)$/,
  /^(?!(.*\/)?(node_modules|site-packages)\/)(.*\/)?(Makefile|CMakeCache\.txt|CMakeFiles\/.+|[^/]+\.(cmake|ninja|d|pc|la))$/,
]
const SET_BY_SANDBOX = ['HOME', 'TMPDIR']
const MAX_TEXT_BYTES = 64e6
/** What can be part of a file's name, beside the checkout's path. */
const LETTER = '[\\w.@+~\\x80-\\xff-]'

/** Turns paths in the checkout into their counterparts in a worktree. */
export class Relocation {
  readonly #top: string
  readonly #files: string
  readonly #pattern: RegExp
  readonly #isHome: boolean
  readonly #rondoHome: string | undefined

  constructor(top: string, files: string) {
    this.#top = top
    this.#files = files
    const literal = encode(top).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    // A compiler's option may come right before it, as in `-I/home/me/app`.
    this.#pattern = new RegExp(`(?<=^|(?!${LETTER})[^]|-[A-Za-z])${literal}(?!${LETTER})(?=((?:/${LETTER}+)*))`, 'g')
    this.#isHome = homeIn(top) !== undefined
    this.#rondoHome = rondoHomeIn(top)
  }

  /** Variables such as PATH, VIRTUAL_ENV and PYTHONPATH. */
  env(given: Readonly<Record<string, string>>): Record<string, string> {
    const moved = (path: string) => {
      // The user may reach the checkout through a link.
      for (const form of isAbsolute(path) ? [path, realPath(path)] : []) {
        const counterpart = decode(this.#text(encode(form)))
        if (counterpart !== form) return counterpart
      }
      return path
    }
    return Object.fromEntries(
      Object.entries(given).map(([name, value]) => [
        name,
        SET_BY_SANDBOX.includes(name) ? value : value.split(delimiter).map(moved).join(delimiter),
      ]),
    )
  }

  /** Mends the links and files in `names`, which are copies that no agent has had yet. */
  async mend(copies: { folders: readonly string[]; files: readonly string[] }): Promise<void> {
    const [links, files] = await Promise.all([
      find(this.#files, copies.folders, '-type', 'l'),
      find(this.#files, copies.folders, '-type', 'f'),
    ])
    for (const name of copies.files) (statOf(this.#files, name)?.isSymbolicLink() ? links : files).push(name)
    const programs = new Set(
      files.filter(name => /\/(pyvenv\.cfg|conda-meta\/history)$/.test(name)).map(name => binBeside(name)),
    )
    const namesPaths = (name: string) => programs.has(dirname(name)) || NAMES_PATHS.some(kind => kind.test(name))
    await Promise.all(links.map(name => this.#mendLink(name)))
    for (const name of files.filter(namesPaths)) await this.#mendFile(name)
  }

  async #mendLink(name: string): Promise<void> {
    const path = locate(this.#files, name)
    const target = await readlink(path, 'latin1')
    const meant = resolve(encode(this.#top), dirname(name), target)
    // One that leads to a neighbour of the checkout, as `npm link` makes, would lead nowhere from here.
    const mended = isAbsolute(target) ? this.#text(target) : isInside(meant, encode(this.#top)) ? target : meant
    if (mended === target) return
    await rm(path)
    await symlink(Buffer.from(mended, 'latin1'), path)
  }

  async #mendFile(name: string): Promise<void> {
    const [path, stats] = [locate(this.#files, name), statOf(this.#files, name)]
    if (!stats?.isFile() || stats.size > MAX_TEXT_BYTES) return
    const text = await readFile(path, 'latin1')
    if (text.includes('\0') || !text.includes(encode(this.#top))) return
    await rm(path)
    await writeFile(path, this.#withShebang(this.#text(text)), { encoding: 'latin1', mode: stats.mode })
    // A newer Makefile would pass for up to date. A Python file has to differ from what its .pyc remembers.
    if (!name.endsWith('.py')) await utimes(path, stats.atime, stats.mtime)
  }

  /** A `#!` line cannot hold a path with a space. This is a script for both sh and Python. */
  #withShebang(text: string): string {
    const start = `#!${encode(this.#files)}`
    if (!this.#files.includes(' ') || !text.startsWith(start)) return text
    return text.replace(/^#!(.*python[\d.]*)$/m, `#!/bin/sh\n'''exec' "$1" "$$0" "$$@"\n' '''`)
  }

  /** @param text in Latin-1. */
  #text(text: string): string {
    return text.replace(this.#pattern, (top, below: string) =>
      this.#stays(below.slice(1)) ? top : encode(this.#files),
    )
  }

  /** A home folder also holds toolchains, of which a worktree has no copy. */
  #stays(name: string): boolean {
    if (this.#rondoHome && isInside(name, encode(this.#rondoHome))) return true
    if (!this.#isHome) return false
    const start = parentsOf(`${name}/`).slice(0, 2).at(-1) ?? ''
    return !existsSync(locate(this.#files, start))
  }
}

const binBeside = (marker: string) => join(marker.replace(/(pyvenv\.cfg|conda-meta\/history)$/, ''), 'bin')
