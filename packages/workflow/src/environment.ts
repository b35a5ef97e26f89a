import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'

declare module '@deepseek-ai/cordis' {
  interface Context {
    rondoEnvironment: Environment
  }
}

/** What a program would take from its process. Each host has its own, so that several can share one process. */
export interface Environment {
  cwd: string
  env: Readonly<Record<string, string | undefined>>
  /** The user's home folder. */
  userHome: string
  /** Where Rondo keeps what it stores: `RONDO_HOME`, by default `~/.rondo`. It may not exist yet. */
  rondoHome: string
}

export function createEnvironment(cwd = process.cwd(), env: Environment['env'] = process.env): Environment {
  const userHome = env.HOME || homedir()
  return { cwd: resolve(cwd), env, userHome, rondoHome: resolve(cwd, env.RONDO_HOME || join(userHome, '.rondo')) }
}

/** The host's environment. In a host that provides none, such as dsh, it is the process's. */
export const environmentOf = (ctx: Context): Environment => ctx.get('rondoEnvironment') ?? createEnvironment()
