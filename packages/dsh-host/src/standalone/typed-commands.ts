import { parseCommand } from '@deepseek-ai/dsh-commands'

/** The name of the slash command that a typed line calls, if it calls one. */
export const commandIn = (line: string): string | undefined => parseCommand(line)?.name
