import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { describeThrown, type Environment, isInside, realPath, WorkflowError } from '@rondo/workflow'
import { parseHost } from './hosts.ts'
import { MODEL_KEY } from './tools/variables.ts'

/** What a person allows beyond the sandbox's defaults. */
export interface Grants {
  /** Absolute, with no links in them, as are `write`. */
  read: string[]
  write: string[]
  /** `HOST[:PORT]` or `*`. */
  hosts: string[]
  /** Names of variables. */
  env: string[]
}

/** Relative paths start from `cwd`. */
interface GrantOptions extends Environment {
  /** The file that they come from. Absent for the command line. */
  source?: string
}

/** They are ways into other processes and the kernel. The sandbox has its own. */
const KERNEL = ['/proc', '/sys', '/dev']

/** @throws WorkflowError `INVALID_ARGUMENT` for the first that cannot be allowed. */
export function checkGrants(given: Partial<Grants>, options: GrantOptions): Grants {
  const each = (flag: string, values: string[] = [], check: (value: string) => string) => {
    const checked = values.map(value => {
      try {
        return check(value)
      } catch (error) {
        const where = options.source === undefined ? `--${flag}` : `${options.source}: ${flag}`
        throw new WorkflowError(`${where}: ${describeThrown(error)}`, 'INVALID_ARGUMENT')
      }
    })
    return [...new Set(checked)]
  }
  return {
    read: each('allow-read', given.read, path => checkPath(path, options)),
    write: each('allow-write', given.write, path => checkWritable(checkPath(path, options))),
    hosts: each('allow-host', given.hosts, host => (parseHost(host), host)),
    env: each('env', given.env, name => checkVariable(name, options)),
  }
}

function checkPath(given: string, { cwd, userHome, rondoHome }: GrantOptions): string {
  if (!given.trim()) throw new Error('The path is empty. Name a file or a folder.')
  const expanded = given.replace(/^~(?=\/|$)/, () => userHome)
  const named = resolve(cwd, expanded)
  const path = realPath(named)
  const refuse = (why: string) => new Error(`${named} cannot be allowed, because ${why}`)
  const kernel = KERNEL.find(folder => isInside(named, folder) || isInside(path, folder))
  if (kernel) throw refuse(`${kernel} is a way out of the sandbox.`)
  if (isInside(path, realPath(rondoHome)))
    throw refuse('Rondo keeps its records there. Copy what agents need elsewhere.')
  if (!existsSync(path)) throw new Error(`${named} does not exist. Correct the path, or make it first.`)
  return path
}

function checkWritable(path: string): string {
  if (path === '/') throw new Error('Writing to / cannot be allowed. Name the folders that agents need.')
  const install = installFolder()
  if (install && (isInside(path, install) || isInside(install, path))) {
    throw new Error(
      `Writing to ${path} cannot be allowed, because agents could change Rondo itself, which is in ${install}. ` +
        'Name only the folders that they need.',
    )
  }
  return path
}

/** The root package, which is further up from the sources than from the bundle. */
function installFolder(folder = import.meta.dirname): string | undefined {
  if (existsSync(join(folder, 'presets'))) return folder
  return folder === dirname(folder) ? undefined : installFolder(dirname(folder))
}

/** No message repeats what may be a value. */
function checkVariable(given: string, { env, source }: GrantOptions): string {
  const [, name, assigned] = /^([A-Za-z_]\w*)(=|$)/.exec(given) ?? []
  if (!name) throw new Error('It takes the name of a variable, such as DATABASE_URL, with no $ before it.')
  if (MODEL_KEY.test(name)) {
    throw new Error(`${name} is a model's key, which agents never get. Put a key for the tests under another name.`)
  }
  if (assigned) throw new Error(`It takes a name, and no value. Export ${name} in your shell, and name only ${name}.`)
  if (source === undefined && env[name] === undefined) {
    throw new Error(
      Object.values(env).includes(name)
        ? 'It takes the name of a variable, and was given the value of one. Leave out the $.'
        : `${name} is not set. Export it first, or leave it out.`,
    )
  }
  return name
}
