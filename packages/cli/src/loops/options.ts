import type { Command } from 'commander'
import { collect, count, positiveInteger } from '../flags.ts'

/** Gives `command` the objective and the options of `LoopFlags`. */
export function withLoopOptions(command: Command): Command {
  return command
    .argument('[objective]', 'what must be true at the end')
    .optionsGroup('Loop:')
    .option('--file <file>', 'read the objective from a file')
    .option('--check <command>', 'must exit with 0 for the work to count as complete (repeatable)', collect)
    .option('--protect <glob>', 'files whose change voids a completion; quote the glob (repeatable)', collect)
    .option('--judge', 'a fresh read-only agent must agree that the objective is met')
    .option('--check-timeout <seconds>', 'how long one check may run (default: 600)', positiveInteger)
    .option('--max-rounds <n>', 'stop after this many rounds (default: 64)', positiveInteger)
    .option('--stall-rounds <n>', 'stop after this many without progress, or 0 for never (default: 3)', count)
    .optionsGroup('Options:')
}
