// Says what the sandbox denied. The system tells nobody of a denied file or connection, so that is read from what the
// command printed, and believed only where the rules bear it out.
import { accessSync, constants, existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { isInside, oneLine, quoteForShell, realPath, type SandboxNote } from '@rondo/workflow'
import type { Rule } from './backend.ts'
import { allowsHost } from './hosts.ts'
import type { Layout } from './layout.ts'
import { listeningPorts } from './processes.ts'
import { attempt } from './raw-files.ts'
import { accessOf } from './rules.ts'

const MOST_LINES = 20
const MOST_NOTES = 3
const REFUSED = /read-only file system|permission denied|operation not permitted|\b(EROFS|EACCES|EPERM)\b/i
const NOT_THERE = /no such file|nonexistent|not found|\bENOENT\b/i
/** An absolute path, one in quotes, or a word just before the error. */
const PATH =
  /['"‘`]([^'"’`\n]+)['"’`]|(?<![\w.:/-])(\/[^\s'"’`:,;)]+)|([^\s'"’:]+): (?=read-only|permission|operation|no such)/gi
const CHANGED_FOLDER = /(?:\bcd|\s-C) +([^\s;&|'"$~]+)/g
const UNREACHED = /refused|failed to connect|couldn't connect|could not connect|unreachable|connect E[A-Z]+|connect: /i
const LOOPBACK_PORT = /(?:localhost|127\.0\.0\.1|::1\]?)[^\n\d]{1,16}(\d{2,5})\b/g
const UNRESOLVED = /(?:EAI_AGAIN|ENOTFOUND|resolve host(?:name)?:?|translate host name) "?([a-z\d][\w.-]*\.[a-z]+)/gi

/** A box, as far as its denials go. */
export interface Bounds {
  layout: Layout
  real: Rule[]
  hosts: string[]
  readOnly: boolean
  /** The worktree or the checkout, under each path that it has in the box. */
  workspace: string[]
}

const word = (text: string) => (/^[\w./:@+-]+$/.test(text) ? text : quoteForShell(text))

export function hostDenial(host: string, port?: number): SandboxNote {
  const subject = oneLine(port === undefined || port === 80 || port === 443 ? host : `${host}:${port}`, 300)
  const message = `The sandbox denied a connection to ${subject}. The user can allow it with --allow-host ${word(subject)}`
  return { kind: 'host', subject, message }
}

const allowance = (wanted: 'read' | 'write', path: string) =>
  `. The user can allow it with --allow-${wanted} ${word(oneLine(path, 300))}`

/** @param why ends the sentence. */
export function pathDenial(kind: 'read' | 'write', path: string, why = allowance(kind, path)): SandboxNote {
  const subject = oneLine(path, 300)
  return { kind, subject, message: `The sandbox denied ${kind === 'read' ? 'reading' : 'writing'} ${subject}${why}` }
}

export function misplacement({ real }: Bounds, meant: string, path: string): SandboxNote {
  const isAllowed = accessOf(real, meant) === 'write'
  const kept = `, and kept what was written in ${oneLine(path, 300)}`
  const fullPath = ` through ~${kept}. Use the full path, because ~ is a private folder here.`
  return pathDenial('write', meant, isAllowed ? fullPath : kept + allowance('write', dirname(meant)))
}

/** Why `path` cannot be read or changed, or undefined if the sandbox is not the reason. */
export function fileDenial(bounds: Bounds, seen: string, wanted: 'read' | 'write'): SandboxNote | undefined {
  const { layout, real, readOnly, workspace } = bounds
  const { userHome, records } = layout.setup
  const note = (path: string, why: string) => pathDenial(wanted, path, why)
  const inHome =
    isInside(seen, layout.home) && !workspace.some(folder => isInside(seen, folder))
      ? join(userHome, relative(layout.home, seen))
      : seen
  const path = realPath(inHome)
  const inWorkspace = workspace.some(folder => isInside(path, folder))
  if (inWorkspace && readOnly && wanted === 'write') return note(seen, ', because this agent is read-only.')
  if (inWorkspace && !isInside(userHome, workspace[0] ?? '')) return
  const access = accessOf(real, path)
  if (access === 'write' || access === wanted || /^\/(proc|dev|sys)\//.test(path)) return
  if (isInside(seen, layout.setup.temp)) return

  const target = existsSync(path) ? path : dirname(path)
  // Commands have their own of these two, so what is missing there is only missing.
  const isPrivate =
    target === layout.temp || target === '/tmp' || (target === userHome && target !== path && wanted === 'read')
  if (!existsSync(target) || isPrivate || (target !== path && accessOf(real, target) === wanted)) return
  // What the user could not do either is no denial of the sandbox's, and no flag would help.
  if (!attempt(() => (accessSync(target, wanted === 'read' ? constants.R_OK : constants.W_OK), true))) return
  if (isInside(path, records)) return note(path, ". It is among Rondo's records, which no flag opens.")
  if (isInside(path, layout.setup.project.top) && !isInside(path, workspace[0] ?? '') && access === 'none') {
    return note(path, ', because this agent has a worktree. Use relative paths.')
  }
  // Installing writes all over an environment.
  const { VIRTUAL_ENV, CONDA_PREFIX } = layout.setup.env
  const environment = [VIRTUAL_ENV, CONDA_PREFIX].find(folder => folder && isInside(path, realPath(folder)))
  return note(path, allowance(wanted, environment ?? target))
}

/** Whether a file that is meant for the user's home would land in the private one, which is mounted in its place. */
export function wouldStray({ layout, real, workspace }: Bounds, path: string): boolean {
  const isWork = accessOf(real, path) === 'write' || workspace.some(folder => isInside(path, folder))
  return !isWork && isInside(path, layout.home) && !relative(layout.home, path).startsWith('.')
}

/** The denials that a command's output shows. */
export function readDenials(
  bounds: Bounds,
  { command, cwd, output }: Record<'command' | 'cwd' | 'output', string>,
): SandboxNote[] {
  const lines = output.split('\n').filter(line => line.length < 2000 && (REFUSED.test(line) || NOT_THERE.test(line)))
  const files = lines.slice(-MOST_LINES).flatMap(line => {
    const paths = [...line.matchAll(PATH)].map(([, quoted, absolute, bare]) => quoted ?? absolute ?? bare ?? '')
    // A line may begin with the path of the program that prints it.
    const named = paths.filter(path => !path.includes('\0') && (paths.length === 1 || !line.startsWith(`${path}:`)))
    // Other quoted words, beside an absolute path, are seldom paths.
    const absolute = named.filter(path => path.startsWith('/'))
    // Git names a file from the top of the checkout, and the command may have changed its folder.
    const moved = [...command.matchAll(CHANGED_FOLDER)].map(([, folder = '']) => resolve(cwd, folder))
    const starts = [...(REFUSED.test(line) ? [bounds.layout.setup.project.top] : []), ...moved, cwd]
    const meant = absolute.length > 0 ? absolute : named.flatMap(name => candidates(starts, name))
    const denials = meant.map(path => denialIn(bounds, line, resolve(path), command))
    return denials.findLast(Boolean) ?? []
  })
  return [...files, ...connections(bounds, command, output)].slice(0, MOST_NOTES)
}

/** What a relative name may mean: where it exists, or else anywhere that it could be made. */
function candidates(starts: string[], name: string): string[] {
  const paths = starts.map(start => resolve(start, name))
  const present = paths.filter(path => existsSync(path))
  return present.length > 0 ? present : paths
}

function denialIn(bounds: Bounds, line: string, path: string, command: string): SandboxNote | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1).replace(/[^\w]/g, '.')
  const writes =
    /read-only|EROFS|cannot (create|touch|remove|move)|mkdir|unlink|rename/i.test(line) ||
    new RegExp(`(>|\\btee )\\s*\\S*${name}`).test(command)
  if (!REFUSED.test(line)) {
    // What is hidden looks missing. What can be seen, or is missing on the machine too, was not denied.
    const hidden = fileDenial(bounds, path, 'read')
    return hidden && (writes ? fileDenial(bounds, path, 'write') : existsSync(hidden.subject) ? hidden : undefined)
  }
  return (writes ? undefined : fileDenial(bounds, path, 'read')) ?? fileDenial(bounds, path, 'write')
}

/** Those that did not go through the proxy, which tells of its own. */
function connections({ hosts }: Bounds, command: string, output: string): SandboxNote[] {
  if (hosts.includes('*')) return []
  const notes = [...output.matchAll(UNRESOLVED)].map(([, host = '']): SandboxNote => {
    const message =
      `The sandbox denied a direct connection to ${host}. A program that uses HTTPS_PROXY needs --allow-host ${host} ` +
      `from the user, and any other needs --allow-host '*'`
    return { kind: 'host', subject: host, message }
  })
  if (!UNREACHED.test(output)) return notes
  const ports = [...`${output}\n${command}`.matchAll(LOOPBACK_PORT)].map(([, port]) => Number(port))
  const closed = ports.length > 0 ? listeningPorts().filter(port => !allowsHost(hosts, 'localhost', port)) : []
  return [...notes, ...closed.filter(port => ports.includes(port)).map(port => hostDenial(`localhost:${port}`))]
}
