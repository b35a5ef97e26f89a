import { embed } from '@rondo/workflow/embed'

export const WORKER = `${await embed(new URL('./worker.ts', import.meta.url))}.main()`
