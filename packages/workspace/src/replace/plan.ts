// Decides what a replacement is to do. It changes none of the user's files.
import { accessSync, constants, writeFileSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { realPath } from '@rondo/workflow'
import { isUnsafeName, locate, parentsOf } from '../files.ts'
import { type Checkout, decode, git } from '../programs.ts'
import { childrenOf, type Entry, parentOf, readEntry, sameContent, sameEntry, statEntry } from './entry.ts'

const NEW_FOLDER: Entry = { kind: 'folder', mode: 0o777, content: Buffer.alloc(0) }

/** One name, with what it holds before and after. Undefined stands for nothing. */
export interface Step {
  name: string
  before: Entry | undefined
  after: Entry | undefined
}

/** False for a step that only makes or removes a folder. */
export const changesFile = ({ before, after }: Step): boolean =>
  [before, after].some(entry => entry && entry.kind !== 'folder')

/** Its steps can be carried out only if there are no conflicts, which are names. */
export interface Plan {
  steps: Step[]
  conflicts: string[]
}

/**
 * Completes `wanted`, whose `before` is what is in the checkout now: missing folders are made, and a folder is removed only if
 * nothing stays in it. Anything else that is in the way is a conflict.
 * @param options.removeEmptied also removes the folders that lose their last file, as git does.
 */
export function planSteps(checkout: Checkout, wanted: readonly Step[], { removeEmptied = false } = {}): Plan {
  const { top } = checkout
  const steps = new Map(wanted.filter(step => !sameEntry(step.before, step.after)).map(step => [step.name, step]))
  const conflicts = new Set<string>()
  const forbidden = wanted.find(({ name }) => isUnsafeName(name))
  if (forbidden) throw new Error(`${decode(forbidden.name)} is not a name that may be written`)

  const needed = new Set([...steps.values()].flatMap(({ name, after }) => (after ? parentsOf(name) : [])))
  for (const name of needed) {
    const step = steps.get(name)
    const before = step ? step.before : readEntry(top, name)
    if (before?.kind === 'folder') steps.delete(name)
    else if (step ? !step.after : !before) steps.set(name, { name, before, after: NEW_FOLDER })
    else if (step?.after?.kind !== 'folder') conflicts.add(name)
  }

  const emptied = removeEmptied ? [...steps.keys()].flatMap(parentsOf) : []
  for (const name of new Set(emptied)) {
    if (steps.has(name) || needed.has(name) || !isRemovableFolder(checkout, name)) continue
    steps.set(name, { name, before: readEntry(top, name), after: undefined })
  }

  /** Empty folders make way for a file. */
  function clear(name: string): boolean {
    if (steps.has(name)) return true
    if (!statEntry(top, name)?.isDirectory() || !childrenOf(top, name).every(clear)) return false
    steps.set(name, { name, before: readEntry(top, name), after: undefined })
    return true
  }
  for (const { name, before, after } of [...steps.values()].sort(deepestFirst)) {
    if (before?.kind !== 'folder' || childrenOf(top, name).every(child => (after ? clear(child) : steps.has(child))))
      continue
    if (after) conflicts.add(name)
    else steps.delete(name)
  }

  const all = [...steps.values()].sort(deepestFirst)
  const ordered = [...all.filter(({ after }) => !after), ...all.filter(({ after }) => after).reverse()]
  return { steps: ordered, conflicts: [...conflicts] }
}

const deepestFirst = (a: Step, b: Step) => (a.name < b.name ? 1 : -1)

/** Not one that is mounted, that the user's shell is in, or whose parent cannot be written. */
function isRemovableFolder({ top, environment }: Checkout, name: string): boolean {
  const [stats, parent] = [statEntry(top, name), parentOf(name)]
  if (!stats?.isDirectory() || stats.dev !== statEntry(top, parent)?.dev) return false
  try {
    accessSync(locate(top, parent), constants.W_OK)
    return realPath(environment.cwd) !== join(top, decode(name))
  } catch {
    return false
  }
}

/**
 * Plans to take back steps that were carried out, and to keep what has been edited since.
 * @param scratch a private folder, in which nothing is left.
 */
export async function planReversal(checkout: Checkout, done: readonly Step[], scratch: string): Promise<Plan> {
  const [wanted, conflicts]: [Step[], string[]] = [[], []]
  for (const step of done) {
    const now = readEntry(checkout.top, step.name)
    const after = await reverseStep(checkout, step, now, scratch)
    if (after === 'conflict') conflicts.push(step.name)
    else wanted.push({ name: step.name, before: now, after })
  }
  const plan = planSteps(checkout, wanted)
  return { steps: plan.steps, conflicts: [...new Set([...conflicts, ...plan.conflicts])].sort() }
}

type Sides = Record<'ours' | 'base' | 'theirs', Buffer>

/** What a name that holds `now` is to hold once a step has been taken back. */
export async function reverseStep(
  checkout: Checkout,
  { before, after }: Step,
  now: Entry | undefined,
  scratch: string,
): Promise<Entry | undefined | 'conflict'> {
  if (before?.kind !== 'file' || after?.kind !== 'file' || now?.kind !== 'file') {
    if (sameContent(now, after)) return before
    return sameContent(now, before) ? now : 'conflict'
  }
  const content = await mergeContents(checkout, scratch, {
    ours: now.content,
    base: after.content,
    theirs: before.content,
  })
  const changedBits = before.mode ^ after.mode
  const mode = (now.mode & ~changedBits) | (before.mode & changedBits)
  return content ? { ...now, content, mode } : 'conflict'
}

/** Undefined if the two sides conflict, as changes to a binary file always do. */
async function mergeContents(checkout: Checkout, scratch: string, sides: Sides): Promise<Buffer | undefined> {
  const { ours, base, theirs } = sides
  if (ours.equals(base)) return theirs
  if (theirs.equals(base) || theirs.equals(ours)) return ours
  const folder = await mkdtemp(join(scratch, 'merge-'))
  try {
    for (const [name, content] of Object.entries(sides)) writeFileSync(join(folder, name), content)
    // Git exits with the number of conflicts. It prints the result, so that a full disk cannot pass for one.
    const merged = git(checkout, ['merge-file', '--stdout', 'ours', 'base', 'theirs'], { cwd: folder })
    return await merged.then(text => Buffer.from(text, 'latin1')).catch(() => undefined)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
