import { embed } from '@rondo/workflow/embed'

export const SWEEP = `${await embed(new URL('./members.ts', import.meta.url))}.main()`
