import { embed } from '@rondo/workflow/embed'

export const REALM = await embed(new URL('./realm/guest.ts', import.meta.url))
