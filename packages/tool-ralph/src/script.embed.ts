import { embed } from '@rondo/workflow/embed'

export const SCRIPT = `return ${await embed(new URL('./script/main.ts', import.meta.url))}.main({ args, host, agent })`
