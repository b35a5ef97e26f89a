import type { Dirent } from 'node:fs'
import { digits, realPath, WorkflowError } from '@rondo/workflow'
import { walk } from './files.ts'
import { excluding, rondoHomePatterns, rondoHomeTest } from './home.ts'
import { askGit, type Checkout, fieldsOf } from './programs.ts'
import { gitTopOf } from './repository.ts'

const MAX_FILES = 200_000
/** An ignored folder that holds more is taken for a build's or a tool's. */
const MAX_IGNORED_FILES = 1000
/** Tools fill these by themselves. */
const SKIPPED = new Set([
  ...['.git', '.hg', '.jj', '.svn', 'node_modules', '.venv'],
  ...['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.DS_Store'],
])
/** What git lists in a submodule that is not checked out: the folder itself. */
const ITSELF = './\0'
const LIST_OTHERS = ['ls-files', '-z', '--others', '--exclude-standard'] as const

export interface Listing {
  /** Sorted, and in Latin-1. A repository inside the checkout is one name. */
  names: string[]
  /** Those of them that git ignores. */
  ignored: ReadonlySet<string>
  /** The folders and files that were passed over, as too large or as a tool's own. */
  unseen: string[]
  /** The names as they were found, to tell that a later listing has the same. */
  found: string
  /** Git's line for HEAD, if there is one. */
  head: string
}

/**
 * Lists a checkout's files. With `ignored`, those that git ignores too, but for large folders and what tools fill.
 * @throws WorkflowError `LIMIT_EXCEEDED` if there are too many.
 */
export async function listCheckout(checkout: Checkout & { ignored?: boolean }, last?: Listing): Promise<Listing> {
  const { top } = checkout
  const questions: Parameters<typeof askGit>[1][] = [
    [...LIST_OTHERS, '--cached', ...excluding(rondoHomePatterns(checkout))],
    ['rev-parse', '--quiet', '--verify', 'HEAD'],
  ]
  if (checkout.ignored) questions.push([...LIST_OTHERS, '--ignored', '--directory'])
  const [listed = '', head = '', ignored = ''] = gitTopOf(realPath(top)) ? await askGit(checkout, ...questions) : []
  // A run writes its records all the time, and they are no change to the project.
  const isRondos = rondoHomeTest(checkout)
  const unseen: string[] = []
  function skip(name: string, entry: Dirent): boolean {
    if (SKIPPED.has(entry.name)) unseen.push(name)
    return SKIPPED.has(entry.name) || isRondos(name)
  }
  // Git also lists nothing in a folder that an enclosing repository ignores.
  const names = listed && listed !== ITSELF ? fieldsOf(listed) : await walk(top, '', { most: MAX_FILES, skip })
  const plain = names.length
  for (const name of fieldsOf(ignored)) {
    const isSmall = (files: string[]) => files.length <= MAX_IGNORED_FILES
    const below = async () => (name.endsWith('/') ? walk(top, name, { most: MAX_IGNORED_FILES, skip }) : [name])
    const files = isToolsOwn(name) ? undefined : await below()
    if (files && isSmall(files)) names.push(...files)
    else unseen.push(withoutSlash(name))
  }
  if (names.length > MAX_FILES) {
    const message = `${top} has more than ${digits(MAX_FILES)} files, too many to watch for changes.`
    throw new WorkflowError(message, 'LIMIT_EXCEEDED')
  }
  const found = `${plain}\0${names.join('\0')}`
  if (found === last?.found) return { ...last, unseen, head }
  const own = names.filter(name => !isRondos(name)).map(withoutSlash)
  return { names: [...new Set(own)].sort(), ignored: new Set(names.slice(plain)), unseen, found, head }
}

const withoutSlash = (name: string) => (name.endsWith('/') ? name.slice(0, -1) : name)

/** Whether `name` is, or is in, something that a tool fills by itself. */
export const isToolsOwn = (name: string): boolean => name.split('/').some(part => SKIPPED.has(part))
