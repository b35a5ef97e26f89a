import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { rm } from 'node:fs/promises'
import type { Socket } from 'node:net'
import type { Writable } from 'node:stream'
import { isRunning } from './processes.ts'
import { JANITOR } from './programs.embed.ts'
import { attempt, remove, toBytes } from './raw-files.ts'

/** Remembers the last line that it read. If its input closes before a line says `done`, it becomes Node. */
const SCRIPT = `
while read -r line; do [ "$line" != done ] || exit 0; pids=$line; done
exec "$0" -e "$JANITOR" -- "$1" $pids`

/**
 * Cleans up if the host dies, even by SIGKILL: it finishes every `GitGuard` whose `state` is `folder/git-*`, and
 * deletes `folder`. Nothing else in it is read, so agents may be allowed to write its other folders.
 */
export class Janitor {
  readonly #folder: string
  readonly #shell: ChildProcessByStdio<Writable, null, null>
  readonly #exited: Promise<unknown>
  #pids: number[] = []

  /** @param folder a real path. */
  constructor(folder: string) {
    this.#folder = folder
    const shell = spawn('/bin/sh', ['-c', SCRIPT, process.execPath, this.#folder], {
      stdio: ['pipe', 'ignore', 'ignore'],
      cwd: '/',
      env: { JANITOR },
      detached: true,
    })
    this.#shell = shell
    this.#exited = new Promise(resolve => shell.on('exit', resolve).on('error', resolve))
    shell.unref()
    ;(shell.stdin.on('error', () => undefined) as Writable & Pick<Socket, 'unref'>).unref()
  }

  /** Puts the cleaning off until the process `pid` is gone. */
  waitFor(pid: number): void {
    this.#pids = [...this.#pids.filter(isRunning), pid]
    this.#shell.stdin.write(`${this.#pids.join(' ')}\n`)
  }

  /** The orderly end, once every process is gone and every guard has finished. It deletes the folder. */
  async close(): Promise<void> {
    await rm(this.#folder, { recursive: true, force: true }).catch(() => attempt(() => remove(toBytes(this.#folder))))
    this.#shell.ref()
    this.#shell.stdin.end('done\n')
    await this.#exited
  }
}
