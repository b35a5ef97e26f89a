// Only the parser is loaded up front, so that `--help` and a mistyped flag answer at once.
import { Command, CommanderError, Option } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { badInput, fail, type Status, written } from './exit.ts'
import { age, positiveInteger, QUOTE_DOLLARS } from './flags.ts'
import {
  withClusterOptions,
  withHoldOptions,
  withHostOptions,
  withLimitOptions,
  withLoopOptions,
  withModelOptions,
  withSandboxOptions,
} from './options.ts'

export { EXIT_CODES } from './exit.ts'

const ID = ['<id>', "the run's id, or the start of it"] as const
const JSON_FLAG = ['--json', 'print the outcome as one JSON object'] as const
const roundOption = () => new Option('--round <n>', 'only this round of a loop').argParser(positiveInteger)
const afterOption = () =>
  new Option('--after <n>', 'only what came after this round').argParser(positiveInteger).conflicts('round')

/** Gets the command's arguments, and then its flags. */
type Handler = (...given: never[]) => Status | Promise<Status>

/** Runs one command line to its end, with all its output written. */
export async function runCommand(argv: string[]): Promise<Status> {
  let status: Status = 'completed'
  const program = createProgram(load => async (...given) => {
    // Commander passes the command itself last.
    status = await (await load())(...(given.slice(0, -1) as never[]))
  })
  try {
    await program.parseAsync(argv, { from: 'user' })
  } catch (error) {
    const json = argv.includes('--json')
    if (!(error instanceof CommanderError)) status = fail(error, json)
    else if (error.code === 'commander.help' && error.exitCode !== 0) status = 'refused'
    else if (error.exitCode !== 0) {
      const hint = /--budget.* argument missing/.test(error.message) ? `. ${QUOTE_DOLLARS}` : ''
      status = fail(badInput(`${error.message.replace(/^error: /, '')}${hint}\nSee \`rondo --help\`.`), json)
    }
  }
  return written(status)
}

function createProgram(action: (load: () => Promise<Handler>) => (...given: unknown[]) => Promise<void>): Command {
  const program = new Command('rondo')
    .description('Multi-agent workflows that lose no work and tell the truth about failure.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText('after', '\nNew here? `rondo demo` needs no key and no network.')

  withHoldOptions(program.command('run'))
    .description('run a workflow script in the current folder')
    .argument('<file|name>', 'a script file, or a saved workflow')
    .addOption(new Option('--args <json>', "the script's `args`: JSON, or plain text").conflicts('argsFile'))
    .option('--args-file <file>', "read the script's `args` from a JSON file")
    .addOption(new Option('--dry-run', 'show what it would do, with made-up answers and no model').conflicts('detach'))
    .action(action(async () => (await import('./commands/start.ts')).run))

  for (const [kind, worker] of [
    ['ralph', 'a fresh agent for each'],
    ['goal', 'one agent that keeps its conversation'],
  ] as const) {
    withLoopOptions(withHoldOptions(program.command(kind)))
      .description(`work on an objective in rounds, with ${worker}`)
      .action(action(async () => (await import('./commands/start.ts')).loop.bind(null, kind)))
  }

  withLimitOptions(withHostOptions(program.command('chat')), 'stop each workflow, loop and goal')
    .description('talk to a coding agent that can run workflows')
    .argument('[message]', 'answer this and exit')
    .action(action(async () => (await import('./commands/chat.ts')).chat))

  program
    .command('workflows')
    .description('list the saved workflows that can be run here')
    .argument('[name]', "print this one's script")
    .option('--json', 'print them as JSON')
    .action(action(async () => (await import('./commands/workflows.ts')).workflows))

  program
    .command('save')
    .description("save a run's script as a workflow of this project")
    .argument(...ID)
    .argument('[name]', 'by default, the name in its meta')
    .option('--user', 'save it in your home folder, for every project')
    .option('--force', 'take a name that another workflow has')
    .option(...JSON_FLAG)
    .action(action(async () => (await import('./commands/workflows.ts')).save))

  program
    .command('runs')
    .description('list runs, newest first')
    .option('--all', 'list every run, and not only the latest 20')
    .option('--json', 'print every run, as a JSON array')
    .action(action(async () => (await import('./commands/runs.ts')).runs))

  program
    .command('show')
    .description("show a run's state, spending and result")
    .argument(...ID)
    .option('--all', 'show every call and the whole value')
    .addOption(new Option('--follow', 'first watch it to its end, and exit as it does').conflicts(['script', 'html']))
    .option('--json', 'print all that is known, as one JSON object')
    .addOption(new Option('--script', "print only the run's script").conflicts('json'))
    .addOption(new Option('--html [file]', 'write one self-contained page to share').conflicts(['json', 'script']))
    .addOption(new Option('--transcripts', "put the agents' transcripts in that page too").implies({ html: true }))
    .action(action(async () => (await import('./commands/show.ts')).show))

  program
    .command('view')
    .description('watch and steer runs in a browser')
    .argument('[id]', 'link straight to this run')
    .option('--port <n>', 'listen on this port of 127.0.0.1 (default: any free one)', positiveInteger)
    .action(action(async () => (await import('./commands/view.ts')).view))

  program
    .command('stop')
    .description('cancel a run, in whatever process it is; it can be resumed')
    .argument(...ID)
    .option(...JSON_FLAG)
    .action(action(async () => (await import('./commands/runs.ts')).stop))

  withHoldOptions(
    program
      .command('say')
      .description("send a run's agents a message, or answer its question; a run that had stopped for that goes on")
      .argument(...ID)
      .argument('<text...>', 'what to say')
      .addOption(new Option('--question <id>', 'answer this question, and not the oldest').conflicts('message'))
      .option('--message', 'send a message, although a question is open')
      .option('--no-resume', 'leave a stopped run stopped'),
  ).action(action(async () => (await import('./commands/say.ts')).say))

  withHoldOptions(program.command('resume'))
    .description('go on with a run, in its own folder and with the options that it began with')
    .argument(...ID)
    .option('--retry-failed', 'make the failed calls again, and those that depend on them')
    .addOption(new Option('--recheck', 'if files have changed, run again what could have seen them').conflicts('keep'))
    .option('--keep', 'if files have changed, reuse every outcome all the same, and mark the result')
    .option('--script <file>', 'go on with an edited script')
    .option('--max-rounds <n>', "a loop's new cap, counting the rounds already run", positiveInteger)
    .action(action(async () => (await import('./commands/start.ts')).resume))

  program
    .command('apply')
    .description("merge the branches of a run's isolated agents into your files, without committing")
    .argument(...ID)
    .argument('[branches...]', 'merge only these, even if they are unfinished or failed their check')
    .option('--unfinished', 'also merge the work of agents that failed or were stopped')
    .option('--again', 'also merge the branches that were applied before')
    .option(...JSON_FLAG)
    .action(action(async () => (await import('./commands/apply.ts')).apply))

  program
    .command('diff')
    .description('show what a run has changed in your files')
    .argument(...ID)
    .argument('[paths...]', "only these files and folders, from the run's folder")
    .addOption(roundOption())
    .addOption(afterOption())
    .option('--stat', 'only list the files')
    .option('--ignored', 'also show the lines of files that git ignores')
    .option(...JSON_FLAG)
    .action(action(async () => (await import('./commands/diff.ts')).diff))

  program
    .command('undo')
    .description("take back a run's changes or its last apply, and keep the edits that you have made since")
    .argument(...ID)
    .addOption(roundOption())
    .addOption(afterOption())
    .option('--force', 'also replace the files whose later edits conflict')
    .addOption(new Option('--redo', 'take back the last undo').conflicts(['round', 'after']))
    .option(...JSON_FLAG)
    .action(action(async () => (await import('./commands/apply.ts')).undo))

  program
    .command('prune')
    .description("remove old, finished runs, with their saved results, checkpoints and agents' transcripts")
    .argument('[ids...]', 'remove these runs instead, whatever their age and status')
    .addOption(
      new Option('--older-than <age>', 'such as 12h or 7d; 0 for any').argParser(age).default(age('30d'), '30d'),
    )
    .option('--unfinished', 'also remove runs that could be resumed')
    .option('--dry-run', 'only list what would be removed')
    .option('--json', 'print the runs as a JSON array')
    .action(action(async () => (await import('./commands/apply.ts')).prune))

  program
    .command('trust')
    .description("allow what this project's .agents/rondo.yml asks for, until it changes")
    .option('--revoke', 'take that back')
    .option('--yes', 'do not ask first')
    .option('--json', 'print the outcome as one JSON object, and do not ask')
    .action(action(async () => (await import('./commands/trust.ts')).trust))

  program
    .command('demo')
    .description('watch Rondo work on a sample project, with a scripted model')
    .argument('[name]', 'play only this demo')
    .action(action(async () => (await import('./commands/demo.ts')).demo))

  withClusterOptions(withSandboxOptions(withModelOptions(program.command('worker'))))
    .description('run the agents of `rondo run --temporal` on this machine, from a clone of the repository')
    .option('--concurrency <n>', 'agents at once (default: 8)', positiveInteger)
    .option('--preset <name|file>', 'default, or a YAML file of plugins')
    .action(action(async () => (await import('./commands/worker.ts')).worker))

  withClusterOptions(withSandboxOptions(withModelOptions(program.command('doctor'))))
    .description('check that this machine has what Rondo needs, and say how to get what it lacks')
    .option('--agent <name|command>', 'check your own coding agent, in place of a model')
    .option('--temporal', 'check the Temporal server, its workers and --remote, in place of a model')
    .option('--ping', 'also send the model one small request')
    .option('--preset <name|file>', 'the preset whose sandbox is tried')
    .option('--dsh <program>', 'the dsh to check (default: the one on PATH)')
    .option('--json', 'print the findings as one JSON object')
    .action(action(async () => (await import('./commands/doctor.ts')).doctor))

  for (const [name, description, profiles] of [
    ['install', 'add Rondo to DeepSeek Harness (dsh), or bring it up to date there', 'web and headless'],
    ['uninstall', 'take Rondo out of dsh', 'all'],
  ] as const) {
    program
      .command(name)
      .description(description)
      .option('--profile <name>', `only this profile of dsh (default: ${profiles})`)
      .option('--dsh <program>', 'the dsh to use (default: the one on PATH)')
      .action(action(async () => (await import('./commands/install.ts'))[name]))
  }
  return program
}
