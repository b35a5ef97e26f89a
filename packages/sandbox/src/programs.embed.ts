// The programs that run outside the host's process, each as one script.
import { embed } from '@rondo/workflow/embed'

const program = async (file: string) => `${await embed(new URL(file, import.meta.url))}.main()`

export const SERVER = await program('./server/main.ts')
export const JANITOR = await program('./janitor-main.ts')
export const SUPERVISOR = await program('./landlock/supervisor/main.ts')
export const SPAWNER = await program('./landlock/spawner.ts')
export const SEAL = await program('./landlock/seal.ts')
export const SWEEP = await program('./seatbelt/members.ts')
