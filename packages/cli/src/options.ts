// The options that several commands share.
import { type Command, Option } from 'commander'
import { budget, collect, count, deadline, filled, positiveInteger, waitSeconds } from './flags.ts'

/** For a command that boots a host: the flags of `HostFlags` and `--json`. */
export function withHostOptions(command: Command): Command {
  const name = command.name()
  // Goals and chat need an agent that lives in the host.
  if (['run', 'ralph', 'resume', 'say'].includes(name)) {
    command
      .optionsGroup('Model:')
      .option('--agent <name|command>', 'use your own claude, codex, gemini or opencode, or any ACP agent; or none')
  }
  if (name === 'run' || name === 'resume') withClusterOptions(command)
  withModelOptions(command)
    .optionsGroup('Model:')
    .option(
      '--fallback <provider/id>',
      'use this while the model is out of quota or down (repeatable); or none',
      collect,
    )
  return withSandboxOptions(command)
    .option('--json', 'print the outcome as one JSON object')
    .option('--concurrency <n>', 'agents at once in a run (default: 8 per core, up to 32)', positiveInteger)
    .option('--preset <name|file>', 'default, worker-thread, or a YAML file of plugins')
    .option('--yes', 'do not ask before a run that is projected to be large')
}

export function withSandboxOptions(command: Command): Command {
  command
    .optionsGroup('Sandbox:')
    .option('--allow-read <path>', 'let agents read this file or folder (repeatable)', collect)
    .option('--allow-write <path>', 'let agents change this file or folder (repeatable)', collect)
    .option('--allow-host <host[:port]>', "let agents reach this host, or '*' for all (repeatable)", collect)
    .option('--env <name>', 'give commands this variable (repeatable)', collect)
  if (command.name() !== 'doctor') {
    command.option('--setup <command>', "prepares a worktree or a worker's copy, in the sandbox", filled)
  }
  return command.optionsGroup('Options:')
}

export function withClusterOptions(command: Command): Command {
  const remote = new Option('--remote <name|url>', 'the git remote that carries files to workers and changes back')
  command.optionsGroup('Many machines:')
  if (command.name() === 'run') {
    command.addOption(new Option('--temporal', 'run the agents on `rondo worker` processes').conflicts('dryRun'))
  }
  if (command.name() !== 'worker')
    command.option(
      '--temporal-wait <seconds>',
      'how long a lost server or worker is waited for (default: 30)',
      waitSeconds,
    )
  return command
    .addOption(remote)
    .option('--queue <name>', 'the task queue (default: rondo)')
    .option('--temporal-address <host:port>', 'the server (default: TEMPORAL_ADDRESS, or localhost:7233)')
    .optionsGroup('Options:')
}

export function withModelOptions(command: Command): Command {
  return command
    .optionsGroup('Model:')
    .option(
      '--model <provider/id>',
      'deepseek/…, anthropic/…, openai/…, gemini/… or openrouter/… (default: by the key that is set)',
    )
    .option('--base-url <url>', 'Ollama or another OpenAI-compatible server; --model is then its id')
    .option('--context-window <tokens>', "the size of that server's context (default: what it tells)", positiveInteger)
    .option('--price <model=in,out>', "dollars for a million tokens, in place of the catalog's (repeatable)", collect)
    .optionsGroup('Options:')
}

/** @param stop what happens at a limit, in words. */
export function withLimitOptions(command: Command, stop: string): Command {
  return command
    .option('--budget <amount>', `${stop} at this many tokens or dollars: 500k, 2M, '$20' or none`, budget)
    .option('--deadline <time>', `${stop} after this long or at this time: 8h, 07:00 or none`, deadline)
}

/** For a command that holds one run from start to end: the flags of `HoldFlags`. */
export function withHoldOptions(command: Command): Command {
  return withLimitOptions(withHostOptions(command), 'stop, resumably,')
    .option('--detach', "go on in the background, and print the run's id")
    .option('--on-end <command>', 'gets the --json object on stdin when the run ends or needs you; or none', filled)
}

/** Gives `command` the objective and the options of `LoopFlags`. */
export function withLoopOptions(command: Command): Command {
  return command
    .argument('[objective]', 'what must be true at the end')
    .optionsGroup('Loop:')
    .option('--file <file>', 'read the objective from a file')
    .option('--check <command>', 'must exit with 0 for the work to count as complete (repeatable)', collect)
    .option('--protect <glob>', 'files whose change voids a completion; quote the glob (repeatable)', collect)
    .option('--judge', 'always ask a judge (default: only where the checks prove too little)')
    .option('--no-judge', "never ask a judge, and take the worker's word")
    .option('--check-timeout <seconds>', 'how long one check may run (default: 600)', positiveInteger)
    .option('--max-rounds <n>', 'stop after this many rounds (default: 64)', positiveInteger)
    .option('--stall-rounds <n>', 'stop after this many without progress, or 0 for never (default: 3)', count)
    .optionsGroup('Options:')
}
