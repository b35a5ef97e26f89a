export const meta = {
  name: 'migrate',
  description: 'Make one kind of change in many files, each batch in its own git worktree, for `rondo apply` to merge',
  whenToUse: 'For a repetitive change that needs judgement in each file',
  phases: [
    { title: 'Plan', detail: 'find the files, and write one recipe for all' },
    { title: 'Change', detail: 'one agent for each batch, in a worktree' },
    { title: 'Merge', detail: 'check all the batches together' },
  ],
  args: {
    type: ['object', 'string'],
    description: 'Plain text is the task',
    minLength: 1,
    required: ['task'],
    additionalProperties: false,
    properties: {
      task: { type: 'string', minLength: 1, description: 'The change to make' },
      files: { type: 'array', minItems: 1, items: { type: 'string' }, description: 'By default, an agent finds them' },
      check: {
        type: 'string',
        pattern: '\\S',
        description: 'A command that must pass on each batch, and on all merged',
      },
      checkTimeoutMs: { type: 'integer', minimum: 1, description: 'For one run of the check; ten minutes by default' },
      filesPerAgent: { type: 'integer', minimum: 1, maximum: 50, description: '5 by default' },
      maxFiles: { type: 'integer', minimum: 1, description: 'More is refused before any change; 200 by default' },
    },
  },
}

const {
  task,
  files: given,
  check,
  checkTimeoutMs,
  filesPerAgent = 5,
  maxFiles = 200,
} = typeof args === 'string' ? { task: args } : args

const PLAN = {
  type: 'object',
  required: ['recipe', 'files'],
  properties: {
    recipe: { type: 'string', description: 'The rules, with one example of before and after, and the hard cases' },
    // An absolute path would lead an agent out of its worktree.
    files: { type: 'array', items: { type: 'string', pattern: '^[^/]', description: 'Relative to this folder' } },
  },
}
const reportOn = files => ({
  type: 'object',
  required: ['files'],
  properties: {
    files: {
      type: 'array',
      items: {
        type: 'object',
        required: ['file', 'outcome', 'note'],
        properties: {
          file: { enum: files },
          outcome: { enum: ['changed', 'unneeded', 'blocked'] },
          note: { type: 'string', description: 'Why, or what a reviewer should know' },
        },
      },
    },
  },
})

const tidy = path =>
  path
    .split('/')
    .filter(part => part && part !== '.')
    .join('/') || '.'

const outside = given?.find(file => /^\/|(^|\/)\.\.(\/|$)/.test(file))
if (outside) throw new Error(`files must be relative paths below this folder, and ${outside} is not.`)
const place = await exec('git rev-parse --show-prefix', { label: 'look for git' })
if (place.exitCode !== 0) {
  throw new Error('This folder is not in a git repository, and the changes would come back as branches.')
}

phase('Plan')
const plan = await agent(
  `Several agents will make this change side by side, each in a few files and blind to the others: ${task}\n` +
    `Write the recipe that they will all follow, so that their work agrees. ` +
    (given
      ? `Look at some of these files first, and leave your own list of files empty.\n\n${given.join('\n')}`
      : 'List every file that needs the change. Search in more than one way, since a file that you miss stays as it is.'),
  { label: 'plan', agentType: 'Plan', schema: PLAN },
)
if (!plan) throw new Error('The planner failed, so nothing was changed.')
const files = [...new Set((given ?? plan.files).map(tidy))].sort()
if (files.length > maxFiles) {
  throw new Error(`${files.length} files need the change and maxFiles is ${maxFiles}. Pass files, or raise maxFiles.`)
}
const batches = Object.values(Object.groupBy(files, (_, index) => Math.floor(index / filesPerAgent)))

const labelOf = batch => `${batch[0]}…`

phase('Change')
const reports = await pipeline(batches, batch =>
  agent(
    `Make this change in the files below: ${task}\n\nThe recipe:\n${plan.recipe}\n\n` +
      `Other agents have the other files, so edit only yours. If one cannot be done without another, leave it and ` +
      `report it as blocked. Do not commit.\n\nYour files:\n${batch.join('\n')}`,
    { label: labelOf(batch), isolation: 'worktree', schema: reportOn(batch), ...(check && { check, checkTimeoutMs }) },
  ),
)

const finished = branches().filter(branch => branch.finished)
const touched = finished.flatMap(branch => branch.files)
// Without a check there is still a merge to try, if two branches have changed one file.
const command = check ?? (new Set(touched).size < touched.length ? 'true' : undefined)
let merged
if (command && finished.length > 0) {
  phase('Merge')
  merged = await checkMerged(command, { label: 'all batches merged', timeoutMs: checkTimeoutMs })
}

/** Why nothing of a batch will be applied, or undefined. */
function setback(report, branch) {
  if (branch?.check === 'failed') return 'Its batch failed the check.'
  if (!report) return 'Its agent failed.'
  if (merged?.conflicts.includes(branch?.name)) return 'Its batch conflicts with another, or with your own edits.'
  if (branch && merged?.passed === false) return 'Its batch passed the check alone, but the batches fail it together.'
}

// A branch names its files from the top of the repository.
const here = place.stdout.replace(/\n$/, '').split('/').slice(0, -1)
function fromHere(path) {
  const parts = path.split('/')
  const differsAt = here.findIndex((part, at) => part !== parts[at])
  const shared = differsAt < 0 ? here.length : differsAt
  return [...here.slice(shared).map(() => '..'), ...parts.slice(shared)].join('/')
}
const isIn = (path, file) => (file === '.' ? !path.startsWith('../') : path === file || path.startsWith(`${file}/`))

// What changed is read from the branches. An agent's report only explains it.
const result = { recipe: plan.recipe, notDone: [], changed: [], unneeded: [], outsideBatch: [] }
for (const [index, batch] of batches.entries()) {
  const branch = branches().find(({ label }) => label === labelOf(batch))
  const paths = branch?.files.map(fromHere) ?? []
  const problem = setback(reports[index], branch)
  for (const file of batch) {
    const { outcome, note = 'Its agent did not report on it.' } =
      reports[index]?.files.find(each => each.file === file) ?? {}
    const differs = paths.some(path => isIn(path, file))
    if (outcome === 'unneeded' && !differs) result.unneeded.push(file)
    else if (outcome === 'blocked') result.notDone.push({ file, note: differs ? `Changed in part: ${note}` : note })
    else if (problem) result.notDone.push({ file, note: problem })
    else if (differs) result.changed.push({ file, note, ...(check && { check: branch.check }) })
    else result.notDone.push({ file, note: outcome ? 'Its agent reported a change, and there is none.' : note })
  }
  for (const file of paths.filter(path => !batch.some(file => isIn(path, file)))) {
    result.outsideBatch.push({ file, branch: branch.name })
  }
}

if (!merged) return result
const { passed, output, conflicts } = merged
return {
  ...result,
  merged: { ...(check && { check: passed ? 'passed' : 'failed' }), ...(output && { output }), conflicts },
}
