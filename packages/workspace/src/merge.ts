import { decode, fieldsOf } from './git.ts'
import type { Stage } from './stage.ts'

/** Merges three commits or trees, and writes nothing but objects. */
export async function mergeTrees(
  stage: Stage,
  sides: { base: string; ours: string; theirs: string },
): Promise<{ tree: string } | { conflicts: string[] }> {
  // Before git 2.40 the base cannot be named, so the two sides get a history in which there is no other.
  const base = await stage.commit(`${sides.base}^{tree}`, undefined, 'base')
  const commits = await Promise.all([sides.ours, sides.theirs].map(side => stage.commit(`${side}^{tree}`, base, side)))
  const output = await stage.git(['merge-tree', '--write-tree', '--name-only', '-z', ...commits], { mayDecline: true })
  const [tree = '', ...rest] = fieldsOf(decode(output))
  if (rest.length === 0) return { tree }
  // A file that is in the way of a folder is listed under its name and its commit's.
  return { conflicts: [...new Set(rest.slice(0, rest.indexOf('')).map(file => file.replace(/~[\da-f]{40,}$/, '')))] }
}
