/** When the tool may be used. It goes in the system prompt. */
export const policy = (toolName: string): string =>
  `The ${toolName} tool can start hundreds of agents, and the user pays for each. Use it only when the user has ` +
  'explicitly asked for a workflow or for large multi-agent orchestration. Hand one or two tasks to a plain ' +
  'subagent, or do them yourself. When a run reports failures, tell the user which part of the work is missing.'

/** The tool's description: all that a model is told about writing a script. */
export const DESCRIPTION = `Run a JavaScript program that directs many agents, and wait for what it returns. Only the returned value enters your context.

The script is the body of an async function: plain JavaScript with top-level await and return, and no types, import or export. It has no Node APIs, timers or network. It reaches the world through these globals alone:

- await agent(prompt, options?): a new agent works in this folder with the usual tools, and you get its final text. It sees nothing of this conversation or of other agents, so put every path, fact and the form of the answer in the prompt. Options: schema, label (a short name for progress and failures), phase, timeoutMs, maxTurns and maxTokens (at either limit it ends and gives null), effort ("low", "medium", "high", "max"), agentType ("Explore" or "Plan" for an agent that cannot change files, or one that the project defines), and model and provider (leave them out unless the user named one).
  With schema, a JSON Schema whose root has type "object", you get a validated object instead of text. Use one whenever the script reads the answer. Wrap a list in a property.
- await exec(command, options?): runs a shell command in your sandbox and gives { exitCode, stdout, stderr, timedOut }. A non-zero exit does not throw. Options: cwd, timeoutMs (there is no limit without it), label, phase. It costs no tokens, so prefer it to an agent for listing files and running tests. Quote what you interpolate.
- await ask(question, options?): asks the user, and gives the answer: text, one of the option choices (a list of strings), or a value that fits the option schema. With nobody there, or after timeoutMs, it gives the option default; without one the run stops until the user answers. Only the user can answer, so ask only for a decision that depends on what the run finds.
- await pipeline(items, ...stages): takes each item through every stage at its own pace, and gives the last results in the items' order. A stage is (previous, item, index) => value; for the first, previous is the item. Prefer this for work in several steps.
- await parallel(thunks): takes functions such as () => agent(…), not promises, and gives all their results in order. It waits for the slowest, so use it between steps only when the next needs every result, as merging or ranking does.
- phase(title) groups the calls that follow in the progress display; inside a stage, use the phase option instead. log(text) reports progress to the user.
- await workflow(name, args?): runs a saved workflow inside this run, and gives what it returns.
- args and meta: the values that you passed.

Failure:
- An agent that fails or times out gives null, and a later stage receives that null. A throw in a stage or thunk makes that item null and skips its remaining stages. Check for null, and never read it as "nothing found". The result lists every such loss.
- Misuse is fatal and ends the run from inside pipeline and parallel too: a bad argument, an unknown option, an invalid schema, or passing a cap (by default 1,000 agents in a run and 4,096 items in a call).
- When a result says that its run can be resumed, resume it and do not start again: finished calls are kept, even if you correct the script, and interrupted agents go on where they were.

Start all the work at once: calls queue for a free slot. Await every call, since those still running at return are stopped. Give each loop a bound. Return compact JSON data, with no undefined, NaN, Date, Map or Set in it.

Editing: agents share one folder, so never let two edit the same file at a time, unless each has the option isolation: "worktree". In a git repository that gives an agent its own copy of the files; use relative paths in its prompt. No other agent sees its changes, which come back as a branch. With isolation, add the option check, a command such as "npm test": the host runs it in that copy, sends a failure back to the same agent a few times, and gives null if it still fails. Never take an agent's word that tests pass or that a file changed. branches() gives { name, label, files, finished, check } for each branch so far, and await checkMerged(command) runs a command on the finished ones together and gives { passed, output, conflicts }. Branches that fail either check are held back.

Example:
const files = (await exec("git ls-files src")).stdout.split("\\n").filter(Boolean)
const schema = { type: "object", required: ["bugs"], properties: { bugs: { type: "array", items: { type: "string" } } } }
const reviews = await pipeline(
  files,
  file => agent(\`Read \${file} and list its bugs. Change nothing.\`, { schema, label: file, phase: "Find" }),
  (found, file) => found && parallel(found.bugs.map(bug => () =>
    agent(\`Try to disprove this claim about \${file}, then give your verdict in one line: \${bug}\`, { phase: "Verify" }))),
)
return files.map((file, i) => ({ file, verdicts: reviews[i] }))`
