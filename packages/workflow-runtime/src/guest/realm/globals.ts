import type { Json, SavedScript } from '@rondo/workflow'
import { describeThrown, isPlainObject } from '@rondo/workflow/portable'
import type { StartMessage } from '../../protocol.ts'
import { createCombinators } from './combinators.ts'
import { createDialect, tidyOptions } from './dialect.ts'
import { lineOfCall, savedFile } from './lines.ts'
import type { Scope, ScriptState } from './script-state.ts'

const MAX_DEPTH = 5
/** Every later call repeats the title. */
const MAX_TITLE_CHARS = 1000

/** Runs a script's source with the given names in scope. */
export type Evaluate = (script: string, file: string, names: Record<string, unknown>) => Promise<unknown>

interface Loaded extends SavedScript {
  args?: unknown
}

/** All that a script can see besides the language itself. A saved workflow that it calls gets its own set. */
export function createGlobals(state: ScriptState, start: StartMessage, evaluate: Evaluate): Record<string, unknown> {
  const print = (...values: unknown[]) => state.outbox.narrate(values.map(show).join(' '))
  const dialect = createDialect(state)

  /** @param callers the saved workflows that lead to this script, outermost first. */
  function globalsOf(loaded: Loaded, callers: string[], scope: Scope): Record<string, unknown> {
    const { meta, args, lenient } = loaded
    const agent = (prompt: unknown, options?: unknown): unknown =>
      state.call('agent', prompt, options, scope, lineOfCall(agent), lenient ? tidyOptions : undefined)
    const exec = (command: unknown, options?: unknown): unknown =>
      state.call('exec', command, options, scope, lineOfCall(exec))
    const ask = (question: unknown, options?: unknown): unknown =>
      state.call('ask', question, options, scope, lineOfCall(ask))
    const branches = () =>
      scope.branches.map(({ name, label, files, finished, check }) => ({
        ...{ name, label, files: [...files], finished },
        ...(check && { check }),
      }))

    function checkMerged(command: unknown, options?: unknown): unknown {
      const finished = scope.branches.filter(branch => branch.finished).map(({ name }) => name)
      return state.call('merge', command, options ?? {}, scope, lineOfCall(checkMerged), given => {
        if (!isPlainObject(given)) return given
        const { branches, ...rest } = given
        return { ...rest, branches: branches ?? finished }
      })
    }

    // The host only finds the script. It runs here, so its calls are this run's, under the same caps and journal.
    async function workflow(wanted: unknown, given?: Json): Promise<unknown> {
      const line = lineOfCall(workflow)
      const isPath = (isPlainObject(wanted) && wanted.scriptPath !== undefined) || undefined
      const name = isPlainObject(wanted) ? (wanted.scriptPath ?? wanted.name) : wanted
      const path = [...callers, String(name)]
      const problem = callers.includes(String(name))
        ? 'cannot form a cycle'
        : path.length > MAX_DEPTH && `nests at most ${MAX_DEPTH} deep`
      if (problem) throw state.misuse('workflow', `${problem}: ${path.join(' → ')}`, scope, line)
      const saved = (await state.call('workflow', name, { args: given, isPath }, scope, line)) as unknown as Loaded
      const names = globalsOf(saved, path, { phase: scope.phase, saved: String(name), branches: [], outer: scope })
      const value = (await evaluate(saved.script, savedFile(String(name)), names)) ?? null
      // Its caller may be a script that could not return the value as it is.
      return saved.lenient && !lenient ? (JSON.parse(JSON.stringify(value)) as Json) : value
    }

    function phase(title: unknown): void {
      if (typeof title !== 'string' || !title.trim())
        throw state.misuse('phase', 'takes a title', scope, lineOfCall(phase))
      scope.phase = [...callers.map(name => name.replace(/^.*\/|\.m?js$/g, '')), title]
        .join(': ')
        .slice(0, MAX_TITLE_CHARS)
      state.outbox.narrate({ type: 'phase', title: scope.phase })
    }

    function log(message: unknown): void {
      if (typeof message !== 'string') throw state.misuse('log', 'takes a string', scope, lineOfCall(log))
      state.outbox.narrate(message)
    }

    return {
      ...createCombinators(state, scope, start.maxItemsPerCall),
      ...{ agent, exec, ask, branches, checkMerged, workflow, phase, log, args, meta },
      ...(lenient && dialect(args, scope, { phase, print })),
    }
  }

  const scope: Scope = { phase: undefined, branches: [] }
  const hooks = start.hooks.map(
    name => [name, (input: unknown) => state.call('host', name, input, scope, undefined)] as const,
  )
  return {
    ...globalsOf(start, [], scope),
    ...(hooks.length > 0 && { host: Object.fromEntries(hooks) }),
    console: { ...console, log: print, info: print, warn: print, error: print, debug: print },
    budget: {
      get total() {
        return state.moment.budget
      },
      spent: () => state.moment.spent,
      remaining: () => Math.max(0, (state.moment.budget ?? Infinity) - state.moment.spent),
    },
  }
}

function show(value: unknown): string {
  if (typeof value !== 'object' || value instanceof Error) return describeThrown(value)
  try {
    return JSON.stringify(value)
  } catch {
    return '[an object that is not JSON]'
  }
}
