// Git does not store every file as it is on disk. A filtered one is a pointer or encrypted, and a submodule is only the
// name of a commit. The host runs no filter, so a worktree is lent copies of these, which enter git only if changed.
import type { Stats } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { copyEntry } from './copy.ts'
import { locate, makeParents, statOf } from './files.ts'
import { decode, encode } from './git.ts'
import { quoted } from './git-folder.ts'
import { listFiles, namesIn } from './listing.ts'
import type { Stage } from './stage.ts'

const LOANS_FILE = 'loans.json'

/** Each name, in Latin-1, with the status of the caller's file and of the copy when it was made. */
const Ledger = z.array(z.tuple([z.string(), z.string(), z.string()]))

const statusOf = (stats: Stats | undefined) => [stats?.ino, stats?.mode, stats?.size, stats?.mtimeMs].join()

/** The files of a submodule that it does not ignore, with those of its own submodules. */
export async function filesOfSubmodule(top: string, path: string): Promise<string[]> {
  if (!statOf(top, encode(path))?.isDirectory()) return []
  const folder = join(top, path)
  const files: string[][] = []
  for (const name of namesIn(await listFiles(folder), folder)) {
    // An agent can have written its index.
    if (name.split('/').some(part => /^(\.{0,2}|\.git)$/i.test(part))) continue
    const isFolder = statOf(folder, name)?.isDirectory()
    files.push(isFolder ? await filesOfSubmodule(top, `${path}/${decode(name)}`) : [`${encode(path)}/${name}`])
  }
  return files.flat()
}

/**
 * Config that has `git submodule update` pass over the submodules whose files are lent. It would clone each again, into
 * a folder that is not empty.
 */
export async function lentSubmodulesConfig(stage: Stage, base: string, loans: readonly string[]): Promise<string> {
  const paths = ['--get-regexp', '^submodule\\..*\\.path$']
  const args = ['config', '-z', '--no-includes', `--blob=${base}:.gitmodules`, ...paths]
  // There may be no such file.
  const listing = await stage.git(args).catch(() => '')
  return [...listing.matchAll(/submodule\.([^\n]*)\.path\n([^\0]*)\0/g)]
    .filter(([, , path = '']) => loans.some(name => name.startsWith(`${path}/`)))
    .map(([, name = '']) => `[submodule ${quoted(decode(name))}]\nupdate = none\n`)
    .join('')
}

/** What one worktree has been lent. */
export class Loans {
  readonly #record: string
  readonly #from: string
  readonly #to: string

  /** @param folder where the record is kept, out of the child's reach. */
  constructor(folder: string, from: string, to: string) {
    this.#record = join(folder, LOANS_FILE)
    this.#from = from
    this.#to = to
  }

  /** Copies those of `names` that exist. */
  async lend(names: readonly string[]): Promise<void> {
    const ledger: z.infer<typeof Ledger> = []
    for (const name of names) {
      const stats = statOf(this.#from, name)
      if (!(stats?.isFile() || stats?.isSymbolicLink()) || !makeParents(this.#to, name)) continue
      await rm(locate(this.#to, name), { force: true, recursive: true })
      await copyEntry(this.#from, this.#to, name)
      ledger.push([name, statusOf(stats), statusOf(statOf(this.#to, name))])
    }
    await writeFile(this.#record, JSON.stringify(ledger))
  }

  /** Takes the copies, and `more` files, as they are now for what the child began with. */
  async rebase(more: readonly string[]): Promise<void> {
    const sources = new Map([
      ...more.map(name => [name, ''] as const),
      ...(await this.#read()).map(([name, source]) => [name, source] as const),
    ])
    const ledger = [...sources].map(([name, source]) => [name, source, statusOf(statOf(this.#to, name))])
    await writeFile(this.#record, JSON.stringify(ledger))
  }

  /** All that was lent, what of it the child has touched, and what of that the caller still has as it was. */
  async review(): Promise<{ lent: Set<string>; touched: string[]; originals: string[] }> {
    const ledger = await this.#read()
    const touched = ledger.filter(([name, , copy]) => statusOf(statOf(this.#to, name)) !== copy)
    const originals = touched.filter(([name, source]) => statusOf(statOf(this.#from, name)) === source)
    const namesOf = (entries: typeof ledger) => entries.map(([name]) => name)
    return { lent: new Set(namesOf(ledger)), touched: namesOf(touched), originals: namesOf(originals) }
  }

  async #read(): Promise<z.infer<typeof Ledger>> {
    return Ledger.parse(JSON.parse(await readFile(this.#record, 'utf8')))
  }
}
