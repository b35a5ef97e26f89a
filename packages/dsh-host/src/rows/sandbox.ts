// Rondo's sandbox as `ctx.workflowSandbox`. The rows beside this one put dsh's shell, file and search tools in it.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import Schema from '@deepseek-ai/schemastery'
import { checkGrants, Sandbox } from '@rondo/sandbox'
import { environmentOf } from '@rondo/workflow'
import { followCallers } from '../sandbox/caller.ts'

export const name = 'sandbox'
export const inject = ['sandboxPolicy']

export interface Config {
  allowRead: string[]
  allowWrite: string[]
  allowHost: string[]
  env: string[]
}

const list = (description: string) => Schema.array(Schema.string()).default([]).description(description)

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  allowRead: list('More files and folders that agents may read. `--allow-read` adds to them.'),
  allowWrite: list('More files and folders that agents may change. `--allow-write` adds to them.'),
  allowHost: list("More hosts that they may reach, each `HOST[:PORT]` or `'*'`. `--allow-host` adds to them."),
  env: list('More variables that commands get. `--env` adds to them.'),
})

declare module '@deepseek-ai/cordis' {
  interface Context {
    confinement: Confinement
  }
}

/** `ctx.confinement`. */
export interface Confinement {
  /** The variables that the user has named, for a command that is not confined. */
  named: Record<string, string>
  /** Makes the sandbox, if this is its first use. @throws WorkflowError `SANDBOX_UNAVAILABLE`. */
  sandbox(): Sandbox
}

export async function apply(ctx: Context, config: Config): Promise<void> {
  const { mode, workspaceRoot: cwd } = ctx.sandboxPolicy.resolve()
  const environment = { ...environmentOf(ctx), cwd }
  const { env, rondoHome } = environment
  const given = { read: config.allowRead, write: config.allowWrite, hosts: config.allowHost, env: config.env }
  const grants = checkGrants(given, { ...environment, source: 'the row sandbox' })
  const needed = [await findRipgrep(), join(rondoHome, 'AGENTS.md')]
  let made: Sandbox | undefined
  const sandbox = () => (made ??= new Sandbox({ ...environment, grants, needed }))
  ctx.effect(() => () => made?.close())
  followCallers(ctx)

  if (mode !== 'danger-full-access') {
    if (sandbox().backend.untested) await (await import('@rondo/sandbox/proof')).assure(sandbox())
    ctx.provide('workflowSandbox', sandbox())
  }
  const named = Object.entries(env).filter(([name]) => grants.env.includes(name)) as [string, string][]
  ctx.provide('confinement', { named: Object.fromEntries(named), sandbox })
}

/** The one that dsh's search tools run. */
async function findRipgrep(): Promise<string> {
  const module = createRequire(import.meta.resolve('@deepseek-ai/dsh-tool-fs-search')).resolve('@vscode/ripgrep')
  return ((await import(pathToFileURL(module).href)) as { rgPath: string }).rgPath
}
