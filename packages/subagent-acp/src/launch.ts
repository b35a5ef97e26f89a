// What one session's process is given: its command, its variables, and the limits of its box.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join, relative } from 'node:path'
import type { Extras, Rule, Sandbox } from '@rondo/sandbox'
import { hostOf } from '@rondo/sandbox/hosts'
import { outermost, rulesFor } from '@rondo/sandbox/rules'
import { existing, tempOf } from '@rondo/sandbox/system'
import { type Environment, isInside, quoteForShell, realPath } from '@rondo/workflow'
import type { Scope } from './access.ts'
import type { Agent } from './agents.ts'
import { findInstall, follow, installOf, isFile, type Surroundings } from './install.ts'
import type { Login } from './login.ts'
import { baseUrlHosts, type Needs } from './needs.ts'
import type { Sandboxes } from './sandboxes.ts'
import type { Menu } from './settings.ts'
import { fillState } from './state.ts'

/** What all of a provider's children share, and learn for one another. */
export interface Setup {
  agent: Agent
  environment: Environment
  sandboxes: Sandboxes
  /** More folders that the agent may write in. */
  stateFolders: string[]
  /** More hosts that it may reach. */
  hosts: string[]
  startTimeoutMs: number
  /** Known once a confined session of a known agent has been started. */
  login?: Login
  /** The model of every child that names none. */
  model?: string
  /** Known once a session has been opened. */
  models?: Menu
  /** Turns that the agent has finished. */
  successes: number
}

export interface Launch extends Required<Extras> {
  argv: string[]
  cwd: string
  env: Record<string, string>
}

/**
 * The whole agent is confined, and not only its commands, because an agent asks permission only when it chooses to.
 * @param state an empty folder of the session's own, which this fills.
 * @param needs absent for an agent that Rondo does not know.
 * @throws if it cannot be.
 */
export function planConfined(setup: Setup, scope: Scope, sandbox: Sandbox, state: string, needs?: Needs): Launch {
  const { layout } = sandbox
  const { env: users, userHome, records, project, grants } = layout.setup
  const general = [userHome, records, realPath(tempOf(users))]
  const isPrivate = (path: string) => isInside(userHome, project.top) && path.startsWith(`${userHome}/.`)
  const isWork = (path: string) => !isPrivate(path) && [project.top, ...grants.write].some(top => isInside(path, top))
  const around = { cwd: setup.environment.cwd, env: users, userHome, general, isWork }

  const named = [...(needs?.named ?? []), ...[...setup.agent.command.matchAll(/\$\{?(\w+)/g)].map(([, name]) => name)]
  const isGiven = (name: string) =>
    !/^(HOME|PATH|PWD|TMPDIR|(HTTPS?|NO)_PROXY)$/i.test(name) && (named.includes(name) || needs?.variables.test(name))
  const given = Object.fromEntries(Object.entries(users).filter(([name]) => isGiven(name))) as Record<string, string>
  const namedFiles = Object.values(given).filter(value => isAbsolute(value) && isFile(value))

  const writable = setup.stateFolders.map(folder => {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    return realPath(folder)
  })
  if (scope.roots?.length === 0 && writable.some(folder => isInside(realPath(scope.cwd), folder))) {
    throw new Error(`it cannot be kept from writing in ${scope.cwd}, which is inside a folder of its own state`)
  }
  const settings = needs ? [...fillState(state, needs, isWork), ...(needs.reads ?? [])] : []
  const folders = existing(needs?.folders.map(({ real }) => real) ?? [])
  const closed = folders.filter(folder => ![project.root, ...general].some(path => isInside(path, folder)))
  const readable = [...follow(settings, isWork), ...namedFiles.flatMap(file => installOf(file, around))]
  const isShown = (path: string) => isWork(path) && !closed.some(folder => isInside(path, folder))
  const opened = readable.filter(path => !general.some(other => isInside(other, path)) && !isShown(path))
  const program = placeProgram(setup, scope, sandbox, state, around)

  const moved = Object.entries(needs?.moved ?? {}).map(([name, path]) => [name, join(state, path)] as const)
  const env = { ...given, ...Object.fromEntries(moved), TMPDIR: layout.temp }
  const script = [
    ...Object.entries(needs?.displaced ?? {}).map(
      ([usual, now]) => `ln -s "$HOME"/${quoteForShell(usual)}/* ${quoteForShell(join(state, now))} 2>/dev/null`,
    ),
    ...linksFromHome([...settings, ...setup.stateFolders], users.HOME || userHome),
    program.command,
  ]
  return {
    argv: ['/bin/sh', '-c', script.join('\n')],
    cwd: scope.cwd,
    env: { ...env, ...setup.agent.env?.(scope.access, env) },
    rules: [
      ...rulesFor('none', closed),
      ...rulesFor('read', opened),
      ...program.rules,
      ...rulesFor('write', [...writable, state]),
    ],
    hosts: [
      ...setup.hosts,
      ...(needs ? [...needs.hosts, ...baseUrlHosts(needs.settings, needs.variables)] : []),
      ...[...Object.values(given), ...(setup.agent.command.match(/https?:\/\/[^\s'"]+/g) ?? [])].flatMap(hostOf),
    ],
  }
}

/** Opens the agent's own files, and gives the command that finds them. */
function placeProgram(setup: Setup, scope: Scope, sandbox: Sandbox, state: string, around: Surroundings) {
  const { records, project } = sandbox.layout.setup
  const inWorktree = [scope.cwd, realPath(scope.cwd)].some(path => isInside(path, records))

  // A worktree may be shown at the checkout's path, and need not have the files that the command names.
  const isCovered = (path: string) => inWorktree && sandbox.overlays && isInside(path, project.top)
  const aside = (path: string) => join(state, 'checkout', relative(project.top, path))
  const seen = (path: string) => (isCovered(path) ? aside(path) : path)
  const { command, named, onPath } = findInstall(setup.agent.command, around, seen)
  const shown = outermost(named.filter(isCovered)).map((source): Rule => {
    const path = aside(source)
    mkdirSync(isFile(source) ? dirname(path) : path, { recursive: true })
    if (isFile(source)) writeFileSync(path, '')
    return { path, source, access: 'read' }
  })
  // A rule for reading would take away the right to change what is the agent's work.
  const isOpen = (path: string) => (inWorktree && isInside(path, project.top) ? isCovered(path) : around.isWork(path))
  const closed = [...named, ...onPath].filter(path => !isOpen(path))
  return { command, rules: [...rulesFor('read', closed), ...shown] }
}

/** Shell lines that make `~/x` lead to the user's own, where the box's private home does not show it already. */
function linksFromHome(paths: string[], home: string): string[] {
  return paths
    .filter(path => path !== home && isInside(path, home))
    .map(path => {
      const [link, target] = [`"$HOME"/${quoteForShell(relative(home, path))}`, quoteForShell(realPath(path))]
      const replace = `mkdir -p "$(dirname ${link})"; mv ${link} ${link}.$$; ln -sn ${target} ${link}`
      return `[ ! -e ${target} ] || [ ${link} -ef ${target} ] || { ${replace}; } 2>/dev/null`
    })
}
