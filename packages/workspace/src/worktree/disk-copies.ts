// Git does not store every file as it is on disk. A filtered one is a pointer or encrypted, and a submodule is only the
// name of a commit. The host runs no filter, so a worktree gets copies of these from disk. They enter git only if changed.
import { readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { copyEntry, isUnsafeName, locate, makeParents, statOf } from '../files.ts'
import { listCheckout } from '../listing.ts'
import { type Checkout, decode, encode } from '../programs.ts'
import { quoted, type Stage } from '../stage.ts'
import type { Layout } from './layout.ts'

const RECORD_FILE = 'loans.json'

/** Each name, in Latin-1, with the status of the caller's file and of the copy when the child got it. */
const Copies = z.array(z.tuple([z.string(), z.string(), z.string()]))

function statusOf(folder: string, name: string): string {
  const stats = statOf(folder, name)
  return [stats?.ino, stats?.mode, stats?.size, stats?.mtimeMs].join()
}

/** The files of a submodule that it does not ignore, with those of its own submodules. */
export async function filesOfSubmodule(checkout: Checkout, path: string): Promise<string[]> {
  if (!statOf(checkout.top, encode(path))?.isDirectory()) return []
  const top = join(checkout.top, path)
  const { names } = await listCheckout({ top, environment: checkout.environment })
  const files: string[][] = []
  // An agent can have written its index.
  for (const name of names.filter(name => !isUnsafeName(name))) {
    const isFolder = statOf(top, name)?.isDirectory()
    files.push(isFolder ? await filesOfSubmodule(checkout, `${path}/${decode(name)}`) : [`${encode(path)}/${name}`])
  }
  return files.flat()
}

/**
 * Config that has `git submodule update` pass over the submodules whose files are copied. It would clone each again, into
 * a folder that is not empty.
 */
export async function skipSubmodulesConfig(stage: Stage, base: string, copies: readonly string[]): Promise<string> {
  const paths = ['--get-regexp', '^submodule\\..*\\.path$']
  const args = ['config', '-z', '--no-includes', `--blob=${base}:.gitmodules`, ...paths]
  // There may be no such file.
  const listing = await stage.git(args).catch(() => '')
  return [...listing.matchAll(/submodule\.([^\n]*)\.path\n([^\0]*)\0/g)]
    .filter(([, , path = '']) => copies.some(name => name.startsWith(`${path}/`)))
    .map(([, name = '']) => `[submodule ${quoted(decode(name))}]\nupdate = none\n`)
    .join('')
}

/** Copies those of `names` that exist. Gives each with the status of the caller's file, for {@link recordCopies}. */
export async function copyFromDisk(
  { repository: { top }, files }: Layout,
  names: string[],
): Promise<[string, string][]> {
  const sources: [string, string][] = []
  for (const name of names) {
    const stats = statOf(top, name)
    if (!(stats?.isFile() || stats?.isSymbolicLink()) || !makeParents(files, name)) continue
    sources.push([name, statusOf(top, name)])
    await rm(locate(files, name), { force: true, recursive: true })
    await copyEntry(top, files, name)
  }
  return sources
}

/** Takes these files, as they are now, for what the child begins with. */
export function recordCopies({ folder, files }: Layout, sources: ReadonlyMap<string, string>): Promise<void> {
  const copies = [...sources].map(([name, source]) => [name, source, statusOf(files, name)])
  return writeFile(join(folder, RECORD_FILE), JSON.stringify(copies))
}

/** All that was copied, what of it the child has touched, and what of that the caller still has as it was. */
export async function reviewCopies(layout: Layout): Promise<Record<'copied' | 'touched' | 'originals', string[]>> {
  const all = Copies.parse(JSON.parse(await readFile(join(layout.folder, RECORD_FILE), 'utf8')))
  const touched = all.filter(([name, , copy]) => statusOf(layout.files, name) !== copy)
  const originals = touched.filter(([name, source]) => statusOf(layout.repository.top, name) === source)
  const namesOf = (entries: typeof all) => entries.map(([name]) => name)
  return { copied: namesOf(all), touched: namesOf(touched), originals: namesOf(originals) }
}
