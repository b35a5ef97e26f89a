// The records of a journal, one to a line. docs/journal.md describes the format; a change here is a change to it.
import { z } from 'zod'
import { BudgetShape } from './budget.ts'
import { ERROR_CODES } from './error.ts'
import { FailureShape } from './failure.ts'
import { ParsedJson } from './json-shape.ts'
import { Meta } from './meta.ts'
import { AgentStateShape, RejectionShape } from './agent-state.ts'
import { ChangesShape } from './changes.ts'
import { HaltShape, RoundShape, WrittenShape } from './rounds.ts'
import { SandboxNoteShape } from './sandbox.ts'
import { DefinitionShape, TouchShape } from './stale.ts'
import { RUN_STATUSES } from './status.ts'
import { SayShape, TalkRecord } from './talk.ts'
import { UsageShape } from './usage.ts'
import { BaselineShape } from './verdicts.ts'
import { BranchShape, KeptFilesShape } from './worktrees.ts'

export const JOURNAL_FORMAT = 2

export const Fault = z.object({ code: z.enum(ERROR_CODES), message: z.string() })
export type Fault = z.infer<typeof Fault>

const text = z.string()
const time = z.number()

/** What makes a call the same call in another attempt at the run. */
const CallKey = z.object({
  /** The id of the outcome last delivered to the script, or 0. */
  cause: z.int(),
  /** A hash of what was asked. */
  digest: text,
  /** How many calls of that digest came before it under that cause. */
  ordinal: z.int(),
})
export type CallKey = z.infer<typeof CallKey>
export const keyText = ({ cause, digest, ordinal }: CallKey): string => `${cause} ${digest} ${ordinal}`

/**
 * The hooks that ask the host. `merge` is `checkMerged()`; `workflow` only fetches a saved script; `host` is one of the
 * holder's; `timer` waits; `ask` asks a person.
 */
export const Hook = z.enum(['agent', 'exec', 'merge', 'workflow', 'host', 'timer', 'ask'])

const call = { key: CallKey, hook: Hook, label: text, phase: text.optional() }

const CallResult = z.union([
  /** The script got null. */
  z.object({ failure: z.object({ code: text, reason: text }) }),
  /** The hook threw. A call that was `refused` never began. */
  z.object({ error: Fault, refused: z.literal(true).optional() }),
  z.object({ value: ParsedJson }),
])
export type CallResult = z.infer<typeof CallResult>

/** What a script can read of the world between two outcomes: the clock, and the budget if it is in tokens. */
const Moment = z.object({ at: time, spent: z.number(), budget: z.number().nullable() })
export type Moment = z.infer<typeof Moment>

/** What one attempt at a call cost. If it is `itemized`, `usage` records have counted it already. */
const spent = { usage: UsageShape.optional(), itemized: z.literal(true).optional() }

/** A definition, with a hash of it as it was when a call used it. */
const DefinitionUse = DefinitionShape.extend({ digest: text })
export type DefinitionUse = z.infer<typeof DefinitionUse>

/** Paths, each with an id of its content or null for no file. */
const fileIds = z.array(z.tuple([text, text.nullable()]))

const Outcome = z.object({
  ...call,
  id: z.int(),
  /** A hash of the set of workspace-changing outcomes that had been delivered when the call was made. */
  seen: z.number(),
  moment: Moment,
  result: CallResult,
  /** False if it is known not to have changed the workspace. A later `workspace` record may say so instead. */
  changed: z.boolean(),
  /** What an agent read, searched or wrote. A call without it could have seen any file. */
  touched: z.array(TouchShape).optional(),
  definition: DefinitionUse.optional(),
  /** For a call that a fork made again: the id under which the earlier outcome counted in `seen`, or 0 if it did not. */
  countsAs: z.int().optional(),
  ...spent,
  childId: text.optional(),
  /** What an isolated child changed. */
  branch: BranchShape.optional(),
  /** The answers of an agent that were sent back to it. */
  rejected: z.array(RejectionShape).optional(),
})
export type RecordedOutcome = z.infer<typeof Outcome>

const SavedAgent = AgentStateShape.extend({
  type: z.literal('agent'),
  /** The same in every attempt and fork, where the key may not be. Of the records with one id, the latest stands. */
  id: text,
  key: CallKey,
  seen: z.number(),
  label: text,
  /** The subagent provider that has its conversation. */
  route: text,
  /** What `RunWorktrees.reopen` takes. */
  worktree: text.optional(),
})
/** What it takes to go on with an agent whose call has no outcome yet. */
export type SavedAgent = z.infer<typeof SavedAgent>

const TouchRecord = z.object({
  type: z.literal('touch'),
  key: CallKey,
  touch: TouchShape.optional(),
  /** Set if that may change files in the run's folder. */
  writes: z.literal(true).optional(),
  definition: DefinitionUse.optional(),
})
/** An agent at work is about to use some files, or has been given an agent type. */
export type TouchRecord = z.infer<typeof TouchRecord>

const Accepted = z.object({
  /** A person `kept` the outcomes, or `applied` the run's own branches. Nobody has been asked about `unused` ones yet. */
  why: z.enum(['kept', 'applied', 'unused']),
  ids: z.array(z.int()),
  /** As they were before the change. */
  files: fileIds,
})
/** Outcomes that stand although files which they could have seen have changed. */
export type Accepted = z.infer<typeof Accepted>

const OutsideRecord = z.object({
  type: z.literal('outside'),
  /** Some of the files that have been changed between attempts, the latest first. */
  files: z.array(text),
  accepted: z.array(Accepted),
  /** Set if a loop's completion is void, and is to be verified again. */
  reopened: z.literal(true).optional(),
})
/** What a resume made of the changes outside the run. The latest stands. */
export type OutsideRecord = z.infer<typeof OutsideRecord>

/** The schema of {@link RunControlCommand}. */
export const ControlShape = z.discriminatedUnion('type', [
  /** Cancels the run. It can be resumed. */
  z.strictObject({ type: z.literal('stop') }),
  /** Ends the child that `agent-start` gave this `seq`. Its call gives null, and the run goes on. */
  z.strictObject({ type: z.literal('stop-agent'), seq: z.int() }),
])
/** What stops a run, or an agent of it. */
export type RunControlCommand = z.infer<typeof ControlShape>

/** The schema of {@link RunCommand}. */
export const CommandShape = z.discriminatedUnion('type', [
  ...ControlShape.options,
  SayShape.extend({ type: z.literal('say') }),
])
/** What can be sent to a run's inbox, from any process. */
export type RunCommand = z.infer<typeof CommandShape>

export const JournalHeader = z.object({
  type: z.literal('header'),
  format: z.literal(JOURNAL_FORMAT),
  runId: text,
  createdAt: time,
  /** `workflow`, or what the holder of a fixed script or a loop calls it. */
  kind: text,
  meta: Meta,
  script: text,
  args: ParsedJson.optional(),
  lenient: z.boolean().optional(),
  maxTotalAgents: z.int().optional(),
  cwd: text.optional(),
  /** The subagent provider. */
  route: text.optional(),
  /** The model of the calling agent, as `provider/id`. */
  model: text.optional(),
  /** The session that began the run. A fork keeps its parent's. */
  sessionId: text,
  /** Present for a loop. `maxRounds` is the cap that it began with. */
  loop: z.object({ objective: text, maxRounds: z.int() }).optional(),
  /** Present if the work is done in that session. A `shared` one is a person's chat, which outlasts the run. */
  conversation: z.enum(['own', 'shared']).optional(),
  /** The moment before any outcome, and the seed of `Math.random()`. A fork keeps its parent's, but for the budget. */
  origin: Moment,
  seed: z.int(),
  /** In a fork, what it carries over besides the `inherited` records. */
  parent: z
    .object({ runId: text, usage: UsageShape, lastId: z.int(), interrupted: z.array(text), workspace: text.optional() })
    .optional(),
})
export type JournalHeader = z.infer<typeof JournalHeader>

export const JournalRecord = z.discriminatedUnion('type', [
  /** An outcome of the parent that this fork may use. One marked `retry` only says that its call is to be made again. */
  Outcome.extend({ type: z.literal('inherited'), retry: z.literal(true).optional() }),
  /** A process began or resumed the run. `holder` is what its holder needs in order to resume it. */
  z.object({
    type: z.literal('open'),
    at: time,
    budget: BudgetShape.nullable(),
    deadline: time.optional(),
    holder: ParsedJson.optional(),
  }),
  z.object({
    type: z.literal('start'),
    ...call,
    /** Its place among this attempt's calls of its hook. */
    seq: z.int().optional(),
    askedAt: time.optional(),
    at: time,
    prompt: text.optional(),
    model: text.optional(),
  }),
  Outcome.extend({ type: z.literal('outcome') }),
  /** The inherited outcome `id` was given to this call. */
  z.object({ type: z.literal('reuse'), ...call, id: z.int(), seen: z.number(), moment: Moment }),
  /** The call was stopped and has no outcome. */
  z.object({
    type: z.literal('stopped'),
    key: CallKey,
    at: time,
    ...spent,
    childId: text.optional(),
  }),
  /**
   * What an isolated child had changed when it was stopped, or its host died. Or else a finished branch once more, since
   * it failed when merged with others.
   */
  z.object({ type: z.literal('branch'), branch: BranchShape }),
  SavedAgent,
  /** An agent went back into its worktree, so earlier records of this branch and this folder of kept files are void. */
  z.object({ type: z.literal('reopened'), branch: text.optional(), kept: text.optional() }),
  /** Where the ignored files are that an isolated child made. */
  z.object({ type: z.literal('kept'), kept: KeptFilesShape }),
  /** What the sandbox denied or saw. It is recorded at once, so that a resume after a crash still says it. */
  z.object({ type: z.literal('sandbox'), note: SandboxNoteShape }),
  /** With `open`, an attempt begins to write in the run's folder. Otherwise it has ended, and this is what they all did. */
  z.object({ type: z.literal('changes'), open: z.literal(true).optional(), changes: ChangesShape.optional() }),
  /** A fingerprint of the workspace. */
  z.object({
    type: z.literal('workspace'),
    digest: text,
    /** The outcome that it was taken after: one whose call left the workspace as it was, or one that did not. */
    unchangedBy: z.int().optional(),
    changedBy: z.int().optional(),
    /** Set if no call was at work. */
    idle: z.literal(true).optional(),
    /** The files that differ from what the earlier records list. The writer adds them. */
    files: fileIds.optional(),
  }),
  TouchRecord,
  OutsideRecord,
  BaselineShape.extend({ type: z.literal('baseline') }),
  RoundShape.extend({ type: z.literal('round'), at: time }),
  /** So that after a crash the worker's files can still be told from a person's. */
  z.object({ type: z.literal('written'), files: WrittenShape }),
  /** What one model request cost, and the call that it was made for, if any. */
  z.object({ type: z.literal('usage'), key: CallKey.optional(), usage: UsageShape }),
  /** The holder took this from the run's inbox. */
  z.object({ type: z.literal('command'), at: time, command: ControlShape }),
  ...TalkRecord.options,
  z.object({ type: z.literal('fork'), runId: text }),
  z.object({
    type: z.literal('end'),
    at: time,
    status: z.enum(RUN_STATUSES),
    value: ParsedJson,
    error: text.optional(),
    errorCode: z.enum(ERROR_CODES).optional(),
    /** The least budget, in the unit of the run's, with which a resume could send the request that was refused. */
    budgetNeeded: z.number().optional(),
    halt: HaltShape.optional(),
    /** A loop's ending in words. */
    text: text.optional(),
    agentsStarted: z.int().optional(),
    agentsReused: z.int().optional(),
    failures: z.array(FailureShape),
    sandbox: z.array(SandboxNoteShape).optional(),
  }),
])
export type JournalRecord = z.infer<typeof JournalRecord>
