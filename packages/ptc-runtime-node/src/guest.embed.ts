import { embed } from '@rondo/workflow/embed'

export const BOOTSTRAP = `${await embed(new URL('./guest/main.ts', import.meta.url))}.main()`
