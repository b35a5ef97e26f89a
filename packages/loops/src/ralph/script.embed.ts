import { embed } from '@rondo/workflow/embed'

const MAIN = await embed(new URL('./script/main.ts', import.meta.url))

/** An engine that takes no hooks, such as dsh's own, gives the script no `host`. */
export const SCRIPT = `return ${MAIN}.main({ args, agent, host: typeof host === 'undefined' ? undefined : host })`
