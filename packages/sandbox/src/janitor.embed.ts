import { embed } from '@rondo/workflow/embed'

export const JANITOR = `${await embed(new URL('./janitor-main.ts', import.meta.url))}.main()`
