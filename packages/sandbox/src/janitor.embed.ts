import { embed } from '@rondo/embed'

export const JANITOR = `${await embed(new URL('./janitor-main.ts', import.meta.url))}.main()`
