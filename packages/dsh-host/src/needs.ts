// A port relies on things that dsh does not promise: a private member, a method that it patches, a sentence that it
// matches. It declares each here, so that a dsh without one is refused at boot and nothing fails silently in a run.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import { describeLack } from './installation/version.ts'

/**
 * What a port relies on, each by the words that follow "it lacks". A test that gives a falsy value or throws has
 * failed. One whose service is not mounted must pass. `checkDsh` runs them.
 */
export type Needs = Record<string, (ctx: Context) => unknown>

/** For code that runs at boot itself, just before it patches something. Throws unless it holds. */
export function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(describeLack(what))
}

/** Whether the main module of one of dsh's packages contains each of `texts`. For words that no boot can provoke. */
export function sourceHas(name: string, ...texts: string[]): boolean {
  const source = readFileSync(createRequire(import.meta.url).resolve(name))
  return texts.every(text => source.includes(text))
}
