import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { SENSITIVE_ENV_PATTERN, type SubprocessHandle, type SubprocessSpawnSpec } from '@deepseek-ai/dsh-subprocess'
import LocalSubprocesses from '@deepseek-ai/dsh-subprocess-local'
import { environmentOf } from '@rondo/workflow'
import { Reaper } from '@rondo/workflow/reaper'
import { need } from '../needs.ts'

/** dsh's `ctx.subprocess`, with the host's variables and not the process's. It leaves no process or file behind. */
export default class Subprocesses extends LocalSubprocesses {
  /** dsh ends its commands when it exits, but not when it is killed. One left running would race the run's resume. */
  private readonly reaper = new Reaper()
  private readonly exits = new Set<Promise<unknown>>()

  constructor(ctx: Context) {
    super(ctx)
    // The reaper does this listener's work, and Node prints a warning once eleven hosts have one each.
    const [onExit] = process.listeners('exit')
    need(onExit?.name === 'onHostExit', "the subprocess service's listener for the process's exit")
    process.off('exit', onExit)

    // dsh puts the long output of commands in a temp folder that it never deletes.
    let spill: string | undefined
    const get = () => (spill ??= mkdtempSync(join(environmentOf(ctx).env.TMPDIR || '/tmp', 'rondo-output-')))
    need(this.internals, 'subprocess.internals')
    Object.defineProperty(this.internals, 'spillDir', { get })
    ctx.effect(() => async () => {
      // dsh gives its commands time to end first.
      await Promise.all(this.exits)
      await this.reaper.close()
      if (spill) rmSync(spill, { recursive: true, force: true })
    })
  }

  override spawn(spec: SubprocessSpawnSpec): SubprocessHandle {
    // dsh starts from the process's variables, less the secrets, and drops those that are given as undefined.
    // eslint-disable-next-line rondo/no-process-state -- It needs their names, to keep them out.
    const inherited = Object.keys(process.env).map(name => [name, undefined] as const)
    const own = Object.entries(environmentOf(this.ctx).env).filter(
      ([name]) => !SENSITIVE_ENV_PATTERN.test(name) && !/^DSH_/i.test(name),
    )
    const handle = super.spawn({ ...spec, env: { ...Object.fromEntries([...inherited, ...own]), ...spec.env } })
    if (handle.pid > 0) {
      const uncover = this.reaper.cover(handle.pid)
      const exit = handle.done.then(() => handle.waitForExit()).then(uncover, uncover)
      this.exits.add(exit)
      void exit.then(() => this.exits.delete(exit))
    }
    return handle
  }
}
