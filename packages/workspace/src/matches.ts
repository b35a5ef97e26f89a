import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import { digits, WorkflowError } from '@rondo/workflow'
import { escapePath, glob } from 'tinyglobby'
import { rondoHomeIn } from './home.ts'

const MAX_MATCHES = 20_000
const HASH_CHARS = 22
/** Tools fill these by themselves, so a wildcard does not reach into them. A glob that names one does. */
const GENERATED = ['.git', 'node_modules', '__pycache__', '.pytest_cache', '.venv']

/**
 * Every file that `globs` match from `folder`, with a hash of its whole content, sorted by path. Git has no say, so
 * ignored and hidden files are included. A folder stands for all that is in it, and a glob that starts with `!` excludes.
 * @throws WorkflowError `LIMIT_EXCEEDED` for more than 20,000 files.
 */
export async function hashMatches(folder: string, globs: readonly string[]): Promise<[path: string, hash: string][]> {
  const excluded = globs.filter(pattern => pattern.startsWith('!'))
  const home = rondoHomeIn(folder)
  const matches = await Promise.all(
    globs
      .filter(pattern => !excluded.includes(pattern))
      .map(pattern => {
        const ignore = GENERATED.filter(name => !pattern.split('/').includes(name)).map(name => `**/${name}/**`)
        if (home) ignore.push(`${escapePath(home)}/**`)
        return glob([pattern, ...excluded], { cwd: folder, dot: true, ignore })
      }),
  )
  const paths = [...new Set(matches.flat())].sort()
  if (paths.length > MAX_MATCHES) {
    const message = `More than ${digits(MAX_MATCHES)} files match ${globs.join(' ')}. Use narrower globs.`
    throw new WorkflowError(message, 'LIMIT_EXCEEDED')
  }
  const hashed: [string, string][] = []
  for (const path of paths) hashed.push([path, await hashFile(resolve(folder, path)).catch(() => 'unreadable')])
  return hashed
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer)
  return hash.digest('base64').slice(0, HASH_CHARS)
}
