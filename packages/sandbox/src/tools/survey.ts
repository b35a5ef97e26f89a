// What each part of the survey of the user's tools is given, and gives.
import { isAbsolute, join } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { realOf } from './disk.ts'
import type { Settings } from './formats.ts'

export interface SurveyInput {
  env: NodeJS.ProcessEnv
  userHome: string
  /** The path that commands see as HOME. It is `userHome` where the private home is mounted there. */
  home: string
  /** The project's top. */
  root: string
  /** The names that `--env` gave. */
  named: string[]
  /** The paths that `--allow-read` gave. */
  allowedReads: string[]
  /** The hosts that `--allow-host` gave. */
  allowedHosts?: string[]
}

/** With neither `content` nor `link`, the file is deleted. One whose content begins with `#!` is executable. */
export interface HomeFile {
  /** Relative to the private home. */
  path: string
  content?: string
  link?: string
}

export interface Survey {
  /** Without HOME, TMPDIR and proxies. */
  env: Record<string, string>
  /** The variables that are set, and not given. */
  withheld: string[]
  /** Toolchains. None is in the project. A path that has links in it comes with the path that it leads to. */
  readable: string[]
  /** Credentials in folders that can be read. */
  hidden: string[]
  files: HomeFile[]
  /** Where the private home is mounted: folders of the user's to mount in it for reading, at another path. Both are absolute. */
  mounts: { path: string; source: string }[]
  /** Package registries, as `HOST:PORT`. */
  hosts: string[]
  /** What lets tests run in a workspace that cannot be changed: folders to create and open, and variables. */
  readOnly: { write: string[]; env: Record<string, string> }
}

/** Where the user keeps what is by default at `path` in their home folder, given their variables. */
export function userPath({ env, userHome }: Pick<SurveyInput, 'env' | 'userHome'>, path: string): string {
  for (const [usual, name] of Object.entries(MOVABLE)) {
    const moved = env[name]
    if (moved && isAbsolute(moved) && isInside(path, usual)) return join(moved, path.slice(usual.length))
  }
  return join(userHome, path)
}

/** Whether the user has allowed a path by name. */
export function isGiven({ allowedReads }: Pick<SurveyInput, 'allowedReads'>, path: string): boolean {
  return allowedReads.some(given => isInside(path, given) || isInside(realOf(path) ?? path, given))
}

/** The folders that tools write to, and the variable that moves each. In a box each is at its usual place. */
export const MOVABLE: Record<string, string> = {
  '.local/share/pnpm': 'PNPM_HOME',
  '.cache/node/corepack': 'COREPACK_HOME',
  '.local/share/uv/python': 'UV_PYTHON_INSTALL_DIR',
  '.cache/ms-playwright': 'PLAYWRIGHT_BROWSERS_PATH',
  '.cargo': 'CARGO_HOME',
  '.gradle': 'GRADLE_USER_HOME',
  '.config': 'XDG_CONFIG_HOME',
  '.cache': 'XDG_CACHE_HOME',
  '.local/share': 'XDG_DATA_HOME',
  '.local/state': 'XDG_STATE_HOME',
}

/** What one tool needs in a box beyond the user's own set-up. */
export interface Additions {
  /** `{proxyPort}`, here and in files, stands for the port of the box's proxy. */
  env?: Record<string, string>
  /** By the path of a settings file. */
  settings?: Record<string, Settings>
  files?: HomeFile[]
  readable?: string[]
  /** Folders of the user's that can be read at a `path` relative to the private home, if they exist. */
  lent?: { path: string; source: string }[]
  /** A folder to put at the start of PATH. */
  first?: string
  /** A folder to put at its end. */
  last?: string
}
