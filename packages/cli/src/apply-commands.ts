// The commands that change the user's files.
import type { Command } from 'commander'
import type { ApplyFlags } from './commands/apply.ts'
import { exit } from './exit.ts'

export function addApplyCommands(program: Command): void {
  program
    .command('apply')
    .description("merge the branches of a run's isolated agents into your files, without committing")
    .argument('<id>', "the run's id, or the start of it")
    .argument('[branches...]', 'merge only these, even if they are unfinished or failed their check')
    .option('--unfinished', 'also merge the work of agents that failed or were stopped')
    .option('--again', 'also merge the branches that were applied before')
    .option('--json', 'print the outcome as one JSON object')
    .action(async (id: string, branches: string[], flags: ApplyFlags) =>
      exit(await (await import('./commands/apply.ts')).apply(id, branches, flags)),
    )

  program
    .command('undo')
    .description("take back a run's last apply, and keep the edits that you have made since")
    .argument('<id>', "the run's id, or the start of it")
    .option('--json', 'print the outcome as one JSON object')
    .action(async (id: string, flags: { json?: boolean }) =>
      exit(await (await import('./commands/undo.ts')).undo(id, flags)),
    )
}
