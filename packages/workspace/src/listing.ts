import { digits, isInside, WorkflowError } from '@rondo/workflow'
import { walk } from './files.ts'
import { askGit, encode, fieldsOf } from './git.ts'
import { excluding, rondoHomeIn, rondoHomePatterns } from './home.ts'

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

/** The names of the files in `folder`, in Latin-1, each followed by NUL. A repository inside a repository is one name. */
export async function listFiles(folder: string): Promise<string> {
  const notOurs = excluding(rondoHomePatterns(folder))
  const listed = await askGit(folder, 'ls-files', '-z', '--cached', '--others', '--exclude-standard', ...notOurs)
  // Git also lists nothing in a folder that an enclosing repository ignores.
  if (listed && listed !== ITSELF) return listed
  const files = await listBelow(folder, '', MAX_FILES)
  assertWithinLimit(files.length, folder)
  return files.join('')
}

/** As {@link listFiles}, for those that git ignores, but for large folders and what tools fill. */
export async function listIgnored(folder: string): Promise<string> {
  const listed = await askGit(folder, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory')
  const names = fieldsOf(listed ?? '').filter(name => !name.split('/').some(part => SKIPPED.has(part)))
  const found = await Promise.all(
    names.map(async name => (name.endsWith('/') ? listBelow(folder, name, MAX_IGNORED_FILES) : [`${name}\0`])),
  )
  return found.flatMap(files => (files.length > MAX_IGNORED_FILES ? [] : files)).join('')
}

/** @throws WorkflowError `LIMIT_EXCEEDED` if there are too many. */
export function namesIn(listing: string, folder: string): string[] {
  const names = fieldsOf(listing)
  assertWithinLimit(names.length, folder)
  const isRondos = inRondoHome(folder)
  return [...new Set(names.filter(name => !isRondos(name)).map(name => name.replace(/\/$/, '')))].sort()
}

/** Stops soon after it has found `most`. */
async function listBelow(folder: string, from: string, most: number): Promise<string[]> {
  const isRondos = inRondoHome(folder)
  const files = await walk(folder, from, { most, skip: (name, entry) => SKIPPED.has(entry.name) || isRondos(name) })
  return files.map(name => `${name}\0`)
}

/** A run writes its records all the time, and they are no change to the project. */
function inRondoHome(folder: string): (name: string) => boolean {
  const home = encode(rondoHomeIn(folder) ?? '')
  return name => home !== '' && isInside(name, home)
}

function assertWithinLimit(files: number, folder: string): void {
  if (files <= MAX_FILES) return
  const message = `${folder} has more than ${digits(MAX_FILES)} files, too many to watch for changes.`
  throw new WorkflowError(message, 'LIMIT_EXCEEDED')
}
