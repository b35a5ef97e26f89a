import { existsSync, globSync, realpathSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { type Environment, WorkflowError, type WorkflowSandbox } from '@rondo/workflow'
import { z } from 'zod'
import { readTextFileSync } from './text-file.ts'

const OWN_FOLDERS = ['.agents', '.claude']
const MANIFEST = '.claude-plugin/plugin.json'
const MAX_JSON_BYTES = 4 * 2 ** 20

const Manifest = z.object({ name: z.string() })
const Installed = z.object({
  plugins: z.record(z.string(), z.array(z.object({ installPath: z.string(), projectPath: z.string().optional() }))),
})

/** Where a session works, and what confines its agents. */
export type Reader = Environment & { sandbox?: Pick<WorkflowSandbox, 'locate'> }

/** What a file of one kind is called, and the folder that such files are kept in. */
export interface Naming {
  folder: string
  extension: RegExp
}

/** A folder that may have `workflows/` and `agents/` in it. */
export interface Place {
  folder: string
  /** What it holds is called `<plugin>:<name>`. */
  plugin?: string
}

/** `cwd` and the folders above it, as far as the root of its repository. Outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): string[] {
  const folders = []
  for (let folder = cwd; ; folder = dirname(folder)) {
    folders.push(folder)
    if (existsSync(join(folder, '.git'))) return folders
    if (dirname(folder) === folder) return [cwd]
  }
}

/** Where to look for what a session can name, nearest first. */
export function placesOf({ cwd, userHome, rondoHome }: Reader): Place[] {
  const project = projectFolders(cwd)
  const own = [...new Set([...project, userHome])].flatMap(folder => OWN_FOLDERS.map(name => join(folder, name)))
  const plugins = [...new Set([...project.flatMap(pluginsIn), ...installedPlugins(project, userHome)])]
  const nameOf = (folder: string) => readJson(join(folder, MANIFEST), Manifest)?.name ?? basename(folder)
  return [
    ...[...own, rondoHome].map(folder => ({ folder })),
    ...plugins.map(folder => ({ folder, plugin: nameOf(folder) })),
  ]
}

/** Whether a path, taken as it is written, is in a place that the user fills and no project does. */
export function isUsersOwn(path: string, kindFolder: string, { cwd, userHome, rondoHome }: Reader): boolean {
  const own = [
    ...OWN_FOLDERS.map(name => join(userHome, name)),
    join(rondoHome, kindFolder),
    ...installedPlugins(projectFolders(cwd), userHome),
  ]
  return own.some(folder => path.startsWith(folder + sep))
}

/**
 * The file to read for an absolute path. The host reads it with the user's rights, but a model or a project chose the
 * path. So beyond what agents can read, it must be a real file of this kind in one of the places for such files.
 * @throws WorkflowError `INVALID_ARGUMENT` for any other, before anything of it is read.
 */
export function locate(path: string, { folder, extension }: Naming, reader: Reader): string {
  const real = existsSync(path) ? realpathSync(path) : path
  const isOfKind = extension.test(real)
  // A place is taken as it is written, so a project gains nothing by making it a link to some other folder.
  const isInPlace = () => placesOf(reader).some(place => real.startsWith(join(place.folder, folder) + sep))
  if (isOfKind && existsSync(path) && (isUsersOwn(path, folder, reader) || isInPlace())) return real
  if (reader.sandbox) return reader.sandbox.locate(path)
  if (isOfKind) return real
  const message = `${path} is a link to another kind of file, ${real}. Put the file itself there.`
  throw new WorkflowError(message, 'INVALID_ARGUMENT')
}

function pluginsIn(folder: string): string[] {
  const children = (cwd: string) =>
    globSync(['*', '.*'], { cwd })
      .map(name => join(cwd, name))
      .sort()
  const declared = [folder, ...children(folder)].filter(each => existsSync(join(each, MANIFEST)))
  return [...declared, ...children(join(folder, 'plugins'))]
}

/** Those that Claude Code has installed, for the user or for this project. */
function installedPlugins(project: string[], userHome: string): string[] {
  const installed = readJson(join(userHome, '.claude/plugins/installed_plugins.json'), Installed)
  return Object.values(installed?.plugins ?? {})
    .flat()
    .filter(({ projectPath }) => !projectPath || project.includes(projectPath))
    .map(({ installPath }) => installPath)
}

/** These files are another program's, so one that is missing or strange only says nothing. */
function readJson<T>(path: string, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(readTextFileSync(path, MAX_JSON_BYTES)))
  } catch {
    return undefined
  }
}
