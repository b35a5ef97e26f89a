import { embed } from '@rondo/workflow/embed'

/** It expects a `Link` as the global `link`. */
export const PROGRAM = `return ${await embed(new URL('./program.ts', import.meta.url))}.main(link)`
