import type { Context } from '@deepseek-ai/cordis'
import Loader, { Group } from '@deepseek-ai/cordis-plugin-loader'
import { describeThrown, environmentOf, oneLine, WorkflowError } from '@rondo/workflow'
import { badInput } from './refusal.ts'
import { ADAPTED, PLUGINS } from './plugins.ts'
import { GROUP, type Row } from './preset.ts'

class PresetLoader extends Loader {
  override import(name: string): unknown {
    return name === GROUP ? Group : ((PLUGINS.get(name) ?? ADAPTED.get(name))?.() ?? import(name))
  }
}

/**
 * Mounts rows through the Cordis loader and waits until every one is active.
 * @throws WorkflowError naming the rows that are not, and why.
 */
export async function mountRows(ctx: Context, rows: Row[], preset: string): Promise<void> {
  const refuse = (problem: string) => badInput(`Preset ${preset}: ${problem}`)
  const { env, cwd } = environmentOf(ctx)
  // The loader evaluates `!!js` with the context as its scope, so there `process` is the host's own.
  ctx.provide('process', Object.create(process, { env: { value: env }, cwd: { value: () => cwd } }))
  await ctx.plugin(PresetLoader)
  try {
    await ctx.loader.root.update(rows)
    await ctx.loader.await()
  } catch (error) {
    const errors: unknown[] = error instanceof AggregateError ? error.errors : [error]
    // That is no fault of the preset's.
    const unavailable = errors.map(rootCause).find(each => each instanceof WorkflowError)
    if (unavailable?.code === 'SANDBOX_UNAVAILABLE') throw unavailable
    throw refuse(errors.map(each => oneLine(describeThrown(each).replace('loader entry', 'row'), 600)).join('\n'))
  }

  const waiting = [...ctx.loader.entries()].flatMap(({ fiber, options: { id, name } }) => {
    const missing = Object.keys(fiber?.inject ?? {}).filter(service => fiber?.ctx.get(service) === undefined)
    return missing.length > 0 ? `row ${id} (${name}) needs ${missing.join(', ')}` : []
  })
  if (waiting.length > 0)
    throw refuse(`no active row provides what these need. Add or enable one.\n  ${waiting.join('\n  ')}`)
}

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause && !(error instanceof WorkflowError) ? rootCause(error.cause) : error
