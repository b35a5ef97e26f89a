// Puts what a child changed on its branch.
import { existsSync, readlinkSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { isInside, oneLine, realPath, type WorkflowBranch } from '@rondo/workflow'
import { isAmong, locate, parentsOf, statDirect, statOf } from '../files.ts'
import { asFields, decode, encode, fieldsOf } from '../programs.ts'
import { setRef } from '../repository.ts'
import { inertConfig, Stage } from '../stage.ts'
import { reviewCopies } from './disk-copies.ts'
import type { Layout } from './layout.ts'

/**
 * Gives the branch, unless nothing has changed, and the links that were left out of it.
 * @param since when the child got its files, by the file system's clock.
 */
export async function commitWork(
  layout: Layout,
  stage: Stage,
  since: number,
): Promise<{ branch?: WorkflowBranch; links: string[] }> {
  const { repository, folder, files, submodules, given, label } = layout
  const { copied, touched, originals } = await reviewCopies(layout)
  const [fromDisk, copies] = [new Set(copied), new Set(given.map(({ name }) => name))]
  const packages = new Set(given.flatMap(({ name, isPackages }) => (isPackages ? [name] : [])))
  const links = new Set<string>()
  // What it was given does not become its work because it has changed a `.gitignore`.
  const isGiven = (name: string) =>
    isAmong(dirname(name), packages) || (isAmong(name, copies) && (statOf(files, name)?.ctimeMs ?? 0) < since)
  async function withoutLinks(names: string[]): Promise<string[]> {
    for (const link of await harmfulLinks(layout, names)) links.add(link)
    return names.filter(name => !links.has(name))
  }
  const ownWork = (names: string[]) => withoutLinks(names.filter(name => !fromDisk.has(name) && !isGiven(name)))
  const [repositories, added, forced] = await Promise.all([
    stage.addAll(ownWork),
    stage.filesIn(submodules).then(ownWork),
    statDirect(files, '.git/index')?.isFile() ? stage.ignoredIn(join(files, '.git/index')) : [],
  ])
  const gitlinks = submodules.map(encode)
  // Its index also has the ignored files that the caller tracks, and a link among those is not its doing.
  const inBase = new Set(forced.length > 0 ? await stage.ignoredIn(stage.index) : [])
  const isForced = (name: string) => !inBase.has(name) && !fromDisk.has(name) && !gitlinks.includes(name)
  await stage.add(await withoutLinks(forced.filter(isForced)))
  const nested = [...repositories, ...added].find(name => name.endsWith('/'))
  if (nested) throw new Error(`${decode(nested)} is another repository, whose files a branch cannot hold`)

  let { base } = layout
  const changed = [...touched, ...added]
  if (changed.length > 0) {
    const entered = gitlinks.filter(path => changed.some(name => name.startsWith(`${path}/`)))
    await stage.forget([...entered, ...changed])
    await stage.add(changed)
    // Where the caller's file has changed too, there is no original, so applying the branch is a conflict.
    const before = await new Stage(repository, join(folder, 'before'), repository.top).create(
      await inertConfig(repository),
    )
    await before.git(['read-tree', base])
    await before.forget(entered)
    await before.add(originals)
    base = await before.commit(await before.writeTree(), base, 'Filtered files and submodules, as they were on disk')
  }

  const tree = await stage.writeTree()
  const branch = await stage.describeBranch(layout.branch, label, base, tree)
  if (branch.files.length === 0) return { links: [...links] }
  // The subject is the label, which is how a branch that no journal names gets it back.
  const subject = oneLine(label.replace(/\p{Cc}/gu, ' '), 200) || 'agent'
  await setRef(repository, `refs/heads/${branch.name}`, await stage.commit(tree, base, subject))
  return { branch, links: [...links] }
}

/**
 * The links among `names` that would do harm in the checkout: one in place of an ignored folder would replace that
 * folder, and one that finds the checkout or the worktree by its place on disk would lead to itself, or nowhere.
 */
async function harmfulLinks({ repository, folder, files }: Layout, names: readonly string[]): Promise<string[]> {
  const { top } = repository
  const links = names.filter(name => statOf(files, name)?.isSymbolicLink())
  if (links.length === 0) return []
  const [checkout, worktree] = [encode(top), encode(files)]
  const byPlace = links.filter(name => {
    const target = readlinkSync(locate(files, name), 'latin1')
    const path = resolve(worktree, dirname(name), target)
    if (!isAbsolute(target) && isInside(path, worktree)) return false
    return [path, realPath(path)].some(place => isInside(place, checkout) || isInside(place, worktree))
  })
  // A caller's linked worktree may be gone by the time that work is recovered.
  if (!existsSync(top)) return byPlace
  // Git refuses a path that leads through a link.
  const asked = links.filter(name => !parentsOf(`${name}/`).some(part => statOf(top, part)?.isSymbolicLink()))
  const options = { input: asFields(asked.map(name => `./${name}/`)), mayDecline: true }
  const ignored = await new Stage(repository, folder, top).git(['check-ignore', '--no-index', '-z', '--stdin'], options)
  return [...byPlace, ...fieldsOf(ignored).map(path => path.slice('./'.length, -1))]
}
