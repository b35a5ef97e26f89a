// Where the user's own sessions keep an agent's login.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { realPath } from '@rondo/workflow'
import type { LoginFile } from './needs.ts'

export interface LoginStore {
  /** How often it can be read without a cost that matters. */
  periodMs: number
  /** Undefined if the user is not logged in. */
  read(): string | undefined
  write(text: string): void
}

/** `security -i` reads no longer line. */
const LONGEST_LINE = 4000
const NOT_FOUND = 44

export function storeOf({ real, keychain }: LoginFile): LoginStore {
  const item = process.platform === 'darwin' && keychain ? keychainStore(keychain) : undefined
  return item?.read() ? item : fileStore(real)
}

function fileStore(path: string): LoginStore {
  return {
    periodMs: 0,
    read: () => (existsSync(path) ? readFileSync(path, 'utf8') : undefined),
    write(text) {
      const real = realPath(path)
      const draft = `${real}.${process.pid}.tmp`
      try {
        writeFileSync(draft, text, { mode: 0o600, flush: true })
        renameSync(draft, real)
      } catch (error) {
        rmSync(draft, { force: true })
        // A file that is mounted into a container cannot be replaced.
        if ((error as NodeJS.ErrnoException).code !== 'EBUSY') throw error
        writeFileSync(real, text)
      }
    },
  }
}

/** The host uses the Keychain for the agent, which then finds its login in a file. So no box has to reach it. */
function keychainStore({
  service,
  home,
  account = userInfo().username,
}: NonNullable<LoginFile['keychain']>): LoginStore {
  const security = (args: string[], input?: string) =>
    spawnSync('/usr/bin/security', args, { input, env: { HOME: home }, encoding: 'utf8', timeout: 10_000 })
  const item = ['-a', account, '-s', service]
  let known: string | undefined
  return {
    periodMs: 2000,
    read() {
      const { status, stdout } = security(['find-generic-password', ...item, '-w'])
      // A Keychain that has locked itself has not logged the user out.
      if (status === 0 || status === NOT_FOUND) known = stdout.trim() || undefined
      return known
    },
    write(text) {
      const args = ['-U', ...item, '-X', Buffer.from(text).toString('hex')]
      // Other users can read a process's arguments.
      const line = `add-generic-password ${args.map(arg => JSON.stringify(arg)).join(' ')}\n`
      const { status, stderr } =
        line.length < LONGEST_LINE ? security(['-i'], line) : security(['add-generic-password', ...args])
      if (status !== 0) throw new Error(`the Keychain refused it: ${stderr}`)
    },
  }
}
