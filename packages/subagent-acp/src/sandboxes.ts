import { relative, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@rondo/dsh-host/rows/sandbox'
import { Sandbox } from '@rondo/sandbox'
import { assure } from '@rondo/sandbox/proof'
import { findCheckout } from '@rondo/sandbox/project'
import { environmentOf, isInside, realPath, type SandboxNote } from '@rondo/workflow'
import type { Scope } from './access.ts'

type Entered = { sandbox: Sandbox; leave: () => Promise<void> }

/** Finds the sandbox for a session: the host's, or inside dsh one that is made here for each folder. */
export class Sandboxes {
  readonly #ctx: Context
  readonly #own = new Map<string, Sandbox>()
  readonly #proofs = new Map<Sandbox, Promise<void>>()

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.effect(() => () => Promise.all([...this.#own.values()].map(sandbox => sandbox.close())).then(() => undefined))
  }

  /** Undefined inside dsh. @throws WorkflowError `SANDBOX_UNAVAILABLE`. */
  ofHost(): Sandbox | undefined {
    return this.#ctx.get('confinement')?.sandbox()
  }

  /**
   * Call `leave` when the session's box is closed.
   * @param notice hears what the sandbox denies, if no run is watching it.
   * @throws WorkflowError `SANDBOX_UNAVAILABLE`.
   */
  async enter({ cwd, origin }: Scope, notice: (text: string) => void): Promise<Entered> {
    const sandbox = this.ofHost() ?? this.#own.get(origin) ?? new Sandbox({ ...environmentOf(this.#ctx), cwd: origin })
    if (!this.ofHost()) this.#own.set(origin, sandbox)
    if (!this.#proofs.has(sandbox)) this.#proofs.set(sandbox, assure(sandbox))
    await this.#proofs.get(sandbox)
    if (this.#ctx.get('workflowSandbox')) return { sandbox, leave: () => Promise.resolve() }

    // Without that service, nobody else tells the sandbox of a worktree.
    const { records, project } = sandbox.layout.setup
    const folder = [findCheckout(cwd)?.top, realPath(cwd)].find(path => path && isInside(path, records))
    const view = { original: project.top, readable: [project.top, ...project.gitDirs] }
    // RONDO_HOME may be a link, and the sandbox knows a worktree by the path that it was shown at.
    const hide = folder && sandbox.show({ ...view, folder: resolve(cwd, relative(realPath(cwd), folder)) })
    const told = new Set<string>()
    function tell({ message }: SandboxNote): void {
      if (!told.has(message)) notice(message)
      told.add(message)
    }
    const watch = sandbox.watch(tell)
    async function leave(): Promise<void> {
      if (hide) await hide()
      for (const note of await watch.end()) tell(note)
    }
    return { sandbox, leave }
  }
}
