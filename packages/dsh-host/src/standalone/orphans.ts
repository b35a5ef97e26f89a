import type { Context } from '@deepseek-ai/cordis'
import { Reaper } from '@rondo/workflow/reaper'
import { untraced } from '@rondo/workflow'

interface Subprocesses {
  spawn: (spec: unknown) => { pid: number; done: Promise<unknown>; waitForExit(): Promise<unknown> }
}

/** dsh ends its commands when it exits, but not when it is killed. One left running would race the run's resume. */
export function reapCommands(ctx: Context): void {
  const service = ctx.get('subprocess') as Subprocesses | undefined
  if (!service) return
  const [subprocesses, reaper] = [untraced(service), new Reaper()]
  const exits = new Set<Promise<unknown>>()
  // dsh gives its commands time to end first.
  ctx.effect(() => () => Promise.all(exits).then(() => reaper.close()))
  const spawn = subprocesses.spawn.bind(subprocesses)
  subprocesses.spawn = spec => {
    const handle = spawn(spec)
    if (handle.pid > 0) {
      const uncover = reaper.cover(handle.pid)
      const exit = handle.done.then(() => handle.waitForExit()).then(uncover, uncover)
      exits.add(exit)
      void exit.then(() => exits.delete(exit))
    }
    return handle
  }
}
