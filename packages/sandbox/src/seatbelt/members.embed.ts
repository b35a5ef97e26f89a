import { embed } from '@rondo/embed'

export const SWEEP = `${await embed(new URL('./members.ts', import.meta.url))}.main()`
