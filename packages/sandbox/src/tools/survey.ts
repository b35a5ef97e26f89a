// What each part of the survey of the user's tools is given.
import { isAbsolute, join } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { realOf } from './disk.ts'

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

/** Whether a tool that looks upwards comes to the user's real settings, and is refused them. */
export const meetsRealHome = ({ root, home, userHome }: SurveyInput): boolean =>
  home !== userHome && isInside(root, userHome)
