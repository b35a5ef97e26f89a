// The commits and stashes in a child's own `.git` that its files do not show. The child wrote that folder, so git is
// not run on it: its refs are read as text, and its objects are copied to a folder of the host's.
import { mkdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { copyEntry, locate, makeParents, statDirect, statOf, walk } from '../files.ts'
import { decode, encode } from '../programs.ts'
import { listRefs } from '../repository.ts'
import { Stage } from '../stage.ts'
import type { Layout } from './layout.ts'

/** The folder that has the patches, among a child's kept files. */
export const PATCHES = 'git-patches'

const OBJECT_FILE = /^objects\/([\da-f]{2}\/[\da-f]+|pack\/pack-[\da-f]+\.(pack|idx))$/
const ID = /^[\da-f]{40,64}\b/gm
/** What `git am` takes. Unlike `git format-patch`, it does not leave out what a merge changed. */
const AS_MAIL = ['--pretty=email', '--patch-with-stat', '--binary', '--reverse', '--first-parent', '--diff-merges=1']
const PLAIN = ['--no-textconv', '--no-ext-diff', '--no-mailmap']

/** A commit that the child can still get back to. Only a branch, a tag or another ref has a name of its own. */
interface Tip {
  kind: 'ref' | 'stash' | 'left'
  name: string
  id: string
}

/**
 * Writes a patch for each ref and stash that has commits of the child's own, and gives their names from `folder`.
 * @param folder is emptied first, and must be out of the child's reach.
 * @param headIsKept whether the child's files are being kept, and so stand for the commits of its HEAD.
 */
export async function writePatches(
  { repository, files, base }: Layout,
  folder: string,
  headIsKept: boolean,
): Promise<string[]> {
  if (!statDirect(files, '.git/objects')?.isDirectory()) return []
  const gitDir = join(files, '.git')
  const objects = (await walk(gitDir, 'objects/')).filter(
    name => OBJECT_FILE.test(name) && statOf(gitDir, name)?.isFile(),
  )
  if (objects.length === 0) return []

  await rm(folder, { recursive: true, force: true })
  const stage = await new Stage(repository, folder).create('', { ownObjects: true })
  const git = (args: string[], lines: string[] = []) => stage.git(args, { input: linesOf(lines) })
  for (const name of objects) if (makeParents(stage.gitDir, name)) await copyEntry(gitDir, stage.gitDir, name)
  await mkdir(join(folder, PATCHES))

  const { head, tips } = await readTips(files, headIsKept)
  const callers = (await listRefs(repository)).match(ID) ?? []
  const ids = [...new Set([base, ...callers, ...head, ...tips.map(({ id }) => id)])]
  // A commit that the caller's repository has is not the child's, even if its branch has been deleted since.
  const [borrowed, all] = await Promise.all([peel(new Stage(repository, folder), ids), peel(stage, ids)])
  const known = [...borrowed.values(), ...(headIsKept ? head.flatMap(id => all.get(id) ?? []) : [])]

  const written = new Map<string, string>()
  async function write(name: string, id: string, ...more: string[]): Promise<void> {
    const file = `${PATCHES}/${name.replace(/[^\p{L}\p{N}_.]+/gu, '-').slice(0, 50)}-${id.slice(0, 8)}.patch`
    const revisions = [id, ...known.map(commit => `^${commit}`)]
    if (written.has(id) || !(await git(['rev-list', '-1', '--stdin'], revisions))) return
    await git(['log', ...AS_MAIL, ...PLAIN, `--output=${file}`, '--stdin'], [...revisions, ...more])
    written.set(id, file)
  }
  for (const tip of tips) {
    const id = all.get(tip.id)
    if (!id || borrowed.has(tip.id)) continue
    if (tip.kind === 'left') known.push(...written.keys())
    if (tip.kind !== 'stash') {
      await write(tip.name, id)
      continue
    }
    // A stash's further parents hold the index, and the untracked files.
    const [parent = '', index, ...untracked] = (await git(['rev-parse', `${id}^@`])).trim().split('\n')
    await write(tip.name, id, ...untracked)
    if (!index) continue
    const changes = async (from: string, to: string) =>
      (await git(['diff-tree', '-r', '--name-only', from, to, '--'])).split('\n').filter(Boolean)
    const changedAgain = new Set(await changes(index, id))
    if ((await changes(parent, index)).some(name => changedAgain.has(name))) await write('stash-staged', index)
  }
  return [...written.values()].map(file => encode(file))
}

const linesOf = (lines: readonly string[]) => lines.map(line => `${line}\n`).join('')

/** The commit that each id is, or is a tag of. One that git cannot find is left out. */
async function peel(stage: Stage, ids: string[]): Promise<Map<string, string>> {
  const input = linesOf(ids.map(id => `${id}^{commit}`))
  const lines = (await stage.git(['cat-file', '--batch-check=%(objectname)'], { input })).split('\n')
  return new Map(ids.flatMap((id, at) => (lines[at]?.includes(' ') === false ? [[id, lines[at]] as const] : [])))
}

/** `head` is empty before the first commit. */
async function readTips(files: string, headIsKept: boolean): Promise<{ head: string[]; tips: Tip[] }> {
  const read = async (name: string) =>
    statDirect(files, `.git/${name}`)?.isFile() ? readFile(locate(files, `.git/${name}`), 'latin1') : ''
  const refs = new Map<string, string>()
  for (const [, id = '', name = ''] of (await read('packed-refs')).matchAll(/^([\da-f]+) (.+)$/gm)) refs.set(name, id)
  for (const path of statDirect(files, '.git/refs')?.isDirectory() ? await walk(files, '.git/refs/') : []) {
    const name = path.slice('.git/'.length)
    for (const id of (await read(name)).match(ID) ?? []) refs.set(name, id)
  }
  const headText = await read('HEAD')
  const head = (refs.get(headText.replace('ref: ', '').trim()) ?? headText).match(ID) ?? []
  const logged = async (name: string, entry: RegExp) =>
    [...(await read(`logs/${name}`)).matchAll(entry)].map(([, id = '']) => id).reverse()
  const stashes = await logged('refs/stash', /^[\da-f]+ ([\da-f]+) /gm)
  // Git deletes no commit on leaving a detached HEAD. If the files show nothing, all that HEAD has been counts.
  const left = headIsKept
    ? await logged('HEAD', /\tcheckout: moving from ([\da-f]{40,64}) /g)
    : [...head, ...(await logged('HEAD', /^[\da-f]+ ([\da-f]+) /gm))]
  const named = [...refs].map(([ref, id]): Tip => {
    const name = decode(ref).replace(/^refs\/(heads\/)?/, '')
    return { kind: ref === 'refs/stash' ? 'stash' : 'ref', name, id }
  })
  const unnamed = (kind: Tip['kind'], name: string, ids: string[]) => ids.map(id => ({ kind, name, id }))
  return { head, tips: [...named, ...unnamed('stash', 'stash', stashes), ...unnamed('left', 'commits', left)] }
}
