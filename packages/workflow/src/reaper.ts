import { type ChildProcessByStdio, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Writable } from 'node:stream'

/**
 * Reads a mark, then remembers the last line that it read. When its input closes it kills the process groups on that
 * line, and the marked processes. It looks for those again, in case one was starting another just then.
 */
const SCRIPT = `
marked() {
  if [ -r /proc/self/environ ]; then grep -lsF "$mark=" /proc/[0-9]*/environ | cut -d / -f 3
  else ps -AEww -o pid= -o command= | while read -r pid rest; do case $rest in *"$mark="*) echo $pid; esac; done; fi
}
read -r mark
while read -r line; do groups=$line; done
[ -z "$groups" ] || kill -s KILL -- $groups
[ -z "$mark" ] || for pass in 1 2 3 4 5; do pids=$(marked); [ -n "$pids" ] || break; kill -s KILL $pids; done`

/**
 * Kills programs when the host dies, even by SIGKILL. A program in a busy loop cannot notice that its pipe has closed,
 * and only some sandboxes tie it to its parent. Windows needs none of this: it ends a process's children with it.
 */
export class Reaper {
  readonly #groups = new Set<number>()
  readonly #mark: string
  #shell?: ChildProcessByStdio<Writable, null, null>

  /** @param mark a variable's name. Processes that inherited it are killed too, even if they left their group. */
  constructor(mark = '') {
    this.#mark = mark
  }

  /** Covers the process group `pid` until the returned function is called. */
  cover(pid: number): () => void {
    this.#groups.add(pid)
    this.#tell()
    return () => {
      this.#groups.delete(pid)
      this.#tell()
    }
  }

  /** Kills what is still covered, and settles when that is done. */
  async close(): Promise<void> {
    const shell = this.#shell
    if (!shell) return
    shell.ref()
    shell.stdin.end()
    await new Promise(resolve => shell.on('exit', resolve).on('error', resolve))
  }

  #tell(): void {
    if (process.platform === 'win32') return
    this.#shell ??= this.#start()
    this.#shell.stdin.write(`${[...this.#groups].map(pid => -pid).join(' ')}\n`)
  }

  #start(): ChildProcessByStdio<Writable, null, null> {
    const shell = spawn('/bin/sh', ['-c', SCRIPT], {
      stdio: ['pipe', 'ignore', 'ignore'],
      cwd: '/',
      env: {},
      detached: true,
    })
    const forget = () => {
      if (this.#shell === shell) this.#shell = undefined
    }
    shell.on('error', forget).on('exit', forget).unref()
    ;(shell.stdin.on('error', forget) as Writable & Pick<Socket, 'unref'>).unref()
    shell.stdin.write(`${this.#mark}\n`)
    return shell
  }
}
