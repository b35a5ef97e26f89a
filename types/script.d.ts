// The globals of a workflow script, for editors. docs/scripts.md has the whole reference.
/* eslint-disable @typescript-eslint/no-explicit-any -- scripts are untyped, and their data has whatever shape they gave it */

declare namespace Rondo {
  interface Meta {
    name: string
    description: string
    whenToUse?: string
    /** Labels for progress. They schedule nothing. */
    phases?: (string | { title: string; detail?: string; provider?: string; model?: string })[]
    /** A JSON Schema that `args` must fit. */
    args?: object
  }

  interface CallOptions {
    /** A short name for progress and failures. */
    label?: string
    /** In place of the latest `phase()`. */
    phase?: string
    timeoutMs?: number
  }

  interface AgentOptions extends CallOptions {
    /** A JSON Schema whose root is an object. The answer is then such an object. */
    schema?: object
    /** `general-purpose`, `Explore`, `Plan`, or the name of an agent file. */
    agentType?: 'general-purpose' | 'Explore' | 'Plan' | (string & {})
    /** An alias, or an id of the provider. By default the run's model. */
    model?: 'haiku' | 'sonnet' | 'opus' | 'fable' | 'inherit' | (string & {})
    provider?: string
    /** A hint. The model's nearest level is used. */
    effort?: 'off' | 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max'
    /** The agent works in its own copy of the files, and its changes come back as a git branch. */
    isolation?: 'worktree'
    /**
     * With `isolation`, a command that the host runs on the agent's work. A failure goes back to the same agent, three
     * times at most. If it still fails, the call gives null and the branch is held back.
     */
    check?: string
    /** How long one run of the check may take. Ten minutes by default. */
    checkTimeoutMs?: number
    disallowedTools?: string[]
    /** How long the agent may be silent. */
    stallMs?: number
    /** How many times a model may answer it, over all resumes. If it has not finished by then, the call gives null. */
    maxTurns?: number
    /** The same, in tokens. It may go over by one request. */
    maxTokens?: number
  }

  interface AskOptions<Default> extends CallOptions {
    /** What the call gives with nobody there, or after `timeoutMs`. Without one the run stops, and can be resumed. */
    default?: Default
  }

  interface ExecResult {
    /** Null if a signal ended the command, as after a timeout. */
    exitCode: number | null
    stdout: string
    stderr: string
    timedOut: boolean
  }

  /** What an isolated agent changed, as git has it. */
  interface Branch {
    name: string
    /** That of the `agent()` call. */
    label: string
    /** Added, edited or deleted, from the top of the repository. */
    files: string[]
    /** False if the call gave null. */
    finished: boolean
    /** How the agent's own check went, if it came to one. */
    check?: 'passed' | 'failed'
  }

  interface MergedCheck {
    passed: boolean
    /** In words: `failed with exit code 1`. */
    outcome: string
    /** The start and the end of what it printed. Empty if it passed. */
    output: string
    /** The names of the branches that it was run on. */
    merged: string[]
    /** The names of those that were left out, since they conflict with the caller's files or an earlier branch. */
    conflicts: string[]
  }

  type Stage<Previous, Item, Next> = (previous: Previous, item: Item, index: number) => Next
}

/** Starts an agent that sees nothing but `prompt`, and gives its answer. Null if the agent fails. */
declare function agent(
  prompt: string,
  options: Rondo.AgentOptions & { schema: object },
): Promise<Record<string, any> | null>
declare function agent(prompt: string, options?: Rondo.AgentOptions): Promise<string | null>

/** Runs a shell command in the sandbox. A non-zero exit does not throw. The run lists a timeout as a failure. */
declare function exec(command: string, options?: Rondo.CallOptions & { cwd?: string }): Promise<Rondo.ExecResult>

/** Asks the user. The answer is text, one of `choices`, or a value that fits `schema`. It is never asked for twice. */
declare function ask<const Choice extends string, const Default extends string | null = never>(
  question: string,
  options: Rondo.AskOptions<Default> & { choices: readonly Choice[] },
): Promise<Choice | Default>
declare function ask(question: string, options: Rondo.AskOptions<unknown> & { schema: object }): Promise<any>
declare function ask<Default extends string | null = never>(
  question: string,
  options?: Rondo.AskOptions<Default>,
): Promise<string | Default>

/** The branches that this script's agents have left so far. An agent that changed nothing has none. */
declare function branches(): Rondo.Branch[]

/**
 * Runs a check in a throwaway worktree that has branches merged in, by default the finished ones of `branches()`. If it
 * fails, the run lists that, and those branches are held back.
 */
declare function checkMerged(
  command: string,
  options?: Rondo.CallOptions & { branches?: string[] },
): Promise<Rondo.MergedCheck>

/** Calls every function at once and waits for all. One that throws gives null. */
declare function parallel<T>(thunks: readonly (() => T)[]): Promise<(Awaited<T> | null)[]>

/** Takes each item through every stage at its own pace. A throw makes that item null; a returned null is passed on. */
declare function pipeline<I, A>(items: readonly I[], a: Rondo.Stage<I, I, A>): Promise<(Awaited<A> | null)[]>
declare function pipeline<I, A, B>(
  items: readonly I[],
  a: Rondo.Stage<I, I, A>,
  b: Rondo.Stage<Awaited<A>, I, B>,
): Promise<(Awaited<B> | null)[]>
declare function pipeline<I>(items: readonly I[], ...stages: Rondo.Stage<any, I, unknown>[]): Promise<any[]>

/** Runs a saved workflow or a script file inside this run, and gives what it returns. */
declare function workflow(name: string | { scriptPath: string }, args?: unknown): Promise<any>

/** Groups the calls that follow in the progress display. */
declare function phase(title: string): void

/** Tells the user something. Without a header, a script may pass only one string. */
declare function log(...values: unknown[]): void

/** Any JSON value or plain text. Undefined if none was given. */
declare const args: any

/** In tokens. */
declare const budget: {
  /** Null if the run has no budget in tokens. */
  readonly total: number | null
  spent(): number
  /** Infinity if the run has no budget. */
  remaining(): number
}
