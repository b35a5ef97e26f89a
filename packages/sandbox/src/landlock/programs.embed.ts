import { embed } from '@rondo/workflow/embed'

const program = async (file: string) => `${await embed(new URL(file, import.meta.url))}.main()`

export const SUPERVISOR = await program('./supervisor/main.ts')
export const SPAWNER = await program('./spawner.ts')
export const SEAL = await program('./seal.ts')
