// Only the parser is loaded up front, so that `--help` and a mistyped flag answer at once.
import { Command, CommanderError, Option } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { addApplyCommands } from './apply-commands.ts'
import type { ChatFlags } from './commands/chat.ts'
import type { DoctorFlags } from './commands/doctor.ts'
import type { InstallFlags } from './commands/install.ts'
import type { PruneFlags } from './commands/prune.ts'
import type { ResumeFlags } from './commands/resume.ts'
import type { RunFlags } from './commands/run.ts'
import type { SaveFlags } from './commands/save.ts'
import type { ShowFlags } from './commands/show.ts'
import type { TrustFlags } from './commands/trust.ts'
import type { WorkerFlags } from './commands/worker.ts'
import { badInput, exit, fail, type Status } from './exit.ts'
import { age, positiveInteger, tokens } from './flags.ts'
import type { HoldFlags } from './runs/start.ts'
import type { LoopFlags } from './loops/input.ts'
import { withLoopOptions } from './loops/options.ts'
import {
  withClusterOptions,
  withHoldOptions,
  withHostOptions,
  withModelOptions,
  withSandboxOptions,
} from './options.ts'

const program = new Command('rondo')
  .description('Multi-agent workflows that lose no work and tell the truth about failure.')
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: () => undefined })
  .addHelpText('after', '\nNew here? `rondo demo` needs no key and no network.')
  .hook('preAction', async (_program, command) => {
    // `resume` reads the config files itself, once it knows the run's folder.
    if (['run', 'ralph', 'goal', 'chat', 'worker', 'doctor'].includes(command.name())) {
      await (await import('@rondo/host/settings/index')).applySettings(command)
    }
  })

withHoldOptions(program.command('run'))
  .description('run a workflow script in the current folder')
  .argument('<file|name>', 'a script file, or a saved workflow')
  .addOption(new Option('--args <json>', "the script's `args`: JSON, or plain text").conflicts('argsFile'))
  .option('--args-file <file>', "read the script's `args` from a JSON file")
  .addOption(new Option('--dry-run', 'show what it would do, with made-up answers and no model').conflicts('detach'))
  .action((file: string, flags: RunFlags) =>
    hold(flags, async () => (await import('./commands/run.ts')).run(file, flags)),
  )

withLoopOptions(withHoldOptions(program.command('ralph')))
  .description('work on an objective in rounds, with a fresh agent for each')
  .action((objective: string | undefined, flags: LoopFlags) =>
    hold(flags, async () => (await import('./commands/ralph.ts')).ralph(objective, flags)),
  )

withLoopOptions(withHoldOptions(program.command('goal')))
  .description('work on an objective in rounds, with one agent that keeps its conversation')
  .action((objective: string | undefined, flags: LoopFlags) =>
    hold(flags, async () => (await import('./commands/goal.ts')).goal(objective, flags)),
  )

withHostOptions(program.command('chat'))
  .description('talk to a coding agent that can run workflows')
  .argument('[message]', 'answer this and exit')
  .option('--budget <tokens>', 'stop each workflow, loop and goal at this many tokens: 500k, 2M or none', tokens)
  .action(async (message: string | undefined, flags: ChatFlags) =>
    finish((await import('./commands/chat.ts')).chat(message, flags)),
  )

program
  .command('workflows')
  .description('list the saved workflows that can be run here')
  .argument('[name]', "print this one's script")
  .option('--json', 'print them as JSON')
  .action(async (name: string | undefined, flags: { json?: boolean }) =>
    finish((await import('./commands/workflows.ts')).workflows(name, flags)),
  )

program
  .command('save')
  .description("save a run's script as a workflow of this project")
  .argument('<id>', "the run's id, or the start of it")
  .argument('[name]', 'by default, the name in its meta')
  .option('--user', 'save it in your home folder, for every project')
  .option('--force', 'take a name that another workflow has')
  .option('--json', 'print the outcome as one JSON object')
  .action(async (id: string, name: string | undefined, flags: SaveFlags) =>
    finish((await import('./commands/save.ts')).save(id, name, flags)),
  )

program
  .command('runs')
  .description('list runs, newest first')
  .option('--all', 'list every run, and not only the latest 20')
  .option('--json', 'print every run, as a JSON array')
  .action(async (flags: { json?: boolean; all?: boolean }) => finish((await import('./commands/runs.ts')).runs(flags)))

program
  .command('show')
  .description("show a run's state, spending and result")
  .argument('<id>', "the run's id, or the start of it")
  .option('--all', 'show every call and the whole value')
  .addOption(new Option('--follow', 'first watch it to its end, and exit as it does').conflicts(['script', 'html']))
  .option('--json', 'print all that is known, as one JSON object')
  .addOption(new Option('--script', "print only the run's script").conflicts('json'))
  .addOption(new Option('--html [file]', 'write one self-contained page to share').conflicts(['json', 'script']))
  .addOption(new Option('--transcripts', "put the agents' transcripts in that page too").implies({ html: true }))
  .action(async (id: string, flags: ShowFlags & { follow?: boolean; html?: string | true; transcripts?: boolean }) =>
    flags.html
      ? finish((await import('./commands/view.ts')).writeReport(id, flags.html, flags.transcripts))
      : finish(
          flags.follow
            ? (await import('./commands/follow.ts')).showToEnd(id, flags)
            : (await import('./commands/show.ts')).show(id, flags),
        ),
  )

program
  .command('view')
  .description('watch and steer runs in a browser')
  .argument('[id]', 'link straight to this run')
  .option('--port <n>', 'listen on this port of 127.0.0.1 (default: any free one)', positiveInteger)
  .action(async (id: string | undefined, flags: { port?: number }) =>
    finish((await import('./commands/view.ts')).view(id, flags)),
  )

program
  .command('stop')
  .description('cancel a run, in whatever process it is; it can be resumed')
  .argument('<id>', "the run's id, or the start of it")
  .option('--json', 'print the outcome as one JSON object')
  .action(async (id: string, flags: { json?: boolean }) => finish((await import('./commands/stop.ts')).stop(id, flags)))

withHoldOptions(program.command('resume'))
  .description('go on with a run, in its own folder and with the options that it began with')
  .argument('<id>', "the run's id, or the start of it")
  .option('--retry-failed', 'make the failed calls again, and those that depend on them')
  .option('--script <file>', 'go on with an edited script')
  .option('--max-rounds <n>', "a loop's new cap, counting the rounds already run", positiveInteger)
  .action(async (id: string, flags: ResumeFlags) =>
    hold(flags, await (await import('./commands/resume.ts')).prepareResume(id, flags)),
  )

addApplyCommands(program)

program
  .command('prune')
  .description("remove old, finished runs, with their saved results and their agents' transcripts")
  .argument('[ids...]', 'remove these runs instead, whatever their age and status')
  .addOption(new Option('--older-than <age>', 'such as 12h or 7d; 0 for any').argParser(age).default(age('30d'), '30d'))
  .option('--unfinished', 'also remove runs that could be resumed')
  .option('--dry-run', 'only list what would be removed')
  .option('--json', 'print the runs as a JSON array')
  .action(async (ids: string[], flags: PruneFlags) => finish((await import('./commands/prune.ts')).prune(ids, flags)))

program
  .command('trust')
  .description("allow what this project's .agents/rondo.yml asks for, until it changes")
  .option('--revoke', 'take that back')
  .option('--yes', 'do not ask first')
  .option('--json', 'print the outcome as one JSON object, and do not ask')
  .action(async (flags: TrustFlags) => finish((await import('./commands/trust.ts')).trust(flags)))

program
  .command('demo')
  .description('watch Rondo work on a sample project, with a scripted model')
  .argument('[name]', 'play only this demo')
  .action(async (name: string | undefined) => finish((await import('./commands/demo.ts')).demo(name)))

withClusterOptions(withSandboxOptions(withModelOptions(program.command('worker'))))
  .description('run the agents of `rondo run --temporal` on this machine, from a clone of the repository')
  .option('--concurrency <n>', 'agents at once', positiveInteger, 8)
  .option('--preset <name|file>', 'default, or a YAML file of plugins')
  .action(async (flags: WorkerFlags) => finish((await import('./commands/worker.ts')).worker(flags)))

withClusterOptions(withSandboxOptions(withModelOptions(program.command('doctor'))))
  .description('check that this machine has what Rondo needs, and say how to get what it lacks')
  .option('--agent <name|command>', 'check your own coding agent, in place of a model')
  .option('--temporal', 'check the Temporal server, its workers and --remote, in place of a model')
  .option('--ping', 'also send the model one small request')
  .option('--preset <name|file>', 'the preset whose sandbox is tried')
  .option('--dsh <program>', 'the dsh to check (default: the one on PATH)')
  .option('--json', 'print the findings as one JSON object')
  .action(async (flags: DoctorFlags) => finish((await import('./commands/doctor.ts')).doctor(flags)))

for (const [name, description, profiles] of [
  ['install', 'add Rondo to DeepSeek Harness (dsh), or bring it up to date there', 'web and headless'],
  ['uninstall', 'take Rondo out of dsh', 'all'],
] as const) {
  program
    .command(name)
    .description(description)
    .option('--profile <name>', `only this profile of dsh (default: ${profiles})`)
    .option('--dsh <program>', 'the dsh to use (default: the one on PATH)')
    .action(async (flags: InstallFlags) => finish((await import('./commands/install.ts'))[name](flags)))
}

async function hold({ detach, json = false }: HoldFlags, command: () => Promise<Status>): Promise<never> {
  return finish(detach ? (await import('./runs/detach.ts')).detach(command, json) : command())
}

async function finish(command: Status | Promise<Status>): Promise<never> {
  return exit(await command)
}

try {
  await program.parseAsync()
} catch (error) {
  const json = process.argv.includes('--json')
  if (!(error instanceof CommanderError)) await fail(error, json)
  else if (error.exitCode === 0) await exit('completed')
  else if (error.code === 'commander.help') await exit('refused')
  else await fail(badInput(`${error.message.replace(/^error: /, '')}\nSee \`rondo --help\`.`), json)
}
