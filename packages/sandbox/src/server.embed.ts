import { embed } from '@rondo/workflow/embed'

export const SERVER = `${await embed(new URL('./server/main.ts', import.meta.url))}.main()`
