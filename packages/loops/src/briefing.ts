// What a worker is told of its loop, whether that is Ralph or a goal.
import { nameCheck, showCheck } from '@rondo/children'
import type { WorkerLimits } from '@rondo/dsh-host/worker-limits'
import { type Baseline, count, duration, oneLine, type Round } from '@rondo/workflow'
import { describeMoment } from './describe-round.ts'
import { listPaths } from './describe-verdict.ts'
import type { Plan } from './plan.ts'
import { type Breach, breachAfter, REPAIR_ROUNDS } from './ratchet.ts'

/** At about 3.5 characters to a token, this is a seventh of the window. */
const CHARS_PER_WINDOW_TOKEN = 0.5
const MAX_ROOM = 48_000

/** How many characters a round's prompt may spend on what earlier rounds did. */
export const roomIn = ({ contextWindow = Infinity }: WorkerLimits): number =>
  Math.min(MAX_ROOM, contextWindow * CHARS_PER_WINDOW_TOKEN)

const nameChecks = (commands: string[]) => commands.map(nameCheck).join(' and ')
const indent = (text: string) => text.trimEnd().replace(/^/gm, '    ')

/** What holds in every round. */
export function explainRules(
  { checks, checkTimeoutMs }: Plan,
  { commandMs, inGit, deadline }: WorkerLimits & { inGit: boolean; deadline: number | undefined },
): string {
  const rules = [
    checks.length > 0 &&
      `The host runs the checks after each round that changes files, for ${duration(checkTimeoutMs)} each at most. ` +
        `If one that passed then fails, and ${REPAIR_ROUNDS} more rounds do not repair it, that work is taken back.`,
    commandMs &&
      `A command is ended after ${duration(commandMs.usual)}, unless you pass a timeoutMs, which may be up to ${duration(commandMs.most)}.`,
    deadline === undefined
      ? 'A round has no time limit.'
      : `The loop is stopped at ${new Date(deadline).toISOString().slice(0, 16)}Z, also in the middle of a round.`,
    inGit &&
      "The host saves the files after each round, so commit only if the objective, the project's instructions or a " +
        'person asks for it. Never reset, stash or clean away changes that you did not make.',
  ]
  return rules.filter(Boolean).join(' ')
}

/** How the checks last stood, and what the next round must do about that. Some of the texts may be empty. */
export function explainStanding(baseline: Baseline, rounds: readonly Round[]): string[] {
  const last = rounds.findLast(({ checks, findings, wentBack }) => checks ?? findings ?? wentBack)
  if (!last) return [baseline.findings]
  if (last.wentBack) return explainGoingBack(last.wentBack, rounds.slice(0, rounds.indexOf(last) + 1))
  const breach = breachAfter(baseline, rounds)
  const checks = last.findings ?? `After round ${last.round}:\n${(last.checks ?? []).map(showCheck).join('\n')}`
  return [checks, breach ? explainBreach(breach) : '', last.stayed ?? '']
}

function explainBreach({ checks, good, since, tried }: Breach): string {
  const left = Math.max(1, REPAIR_ROUNDS + 1 - tried.length)
  const diff = since.broke?.diff ? ` This is what had changed when it first failed:\n${indent(since.broke.diff)}` : ''
  return (
    `Round ${since.round} broke ${nameChecks(checks)}, which passed ${describeMoment(good.round)}. Repair that first. ` +
    `If it is not repaired within ${count(left, 'round')}, this one included, the host goes ` +
    `back to the files as they were then. To have it do so at once, stop and begin your summary with "Go back:".${diff}`
  )
}

function explainGoingBack({ round, left }: NonNullable<Round['wentBack']>, rounds: readonly Round[]): string[] {
  const tried = rounds.slice(rounds.findLastIndex(({ broke }) => broke))
  const { checks = [], diff = '' } = tried[0]?.broke ?? {}
  const told = [
    `The host has put the files back as they were ${describeMoment(round)}, because ${nameChecks(checks)} had broken ` +
      'and was not repaired. Whatever a report says, that work is gone from the files, though its commits stay. Take another way than these:',
    ...tried.map(each => `- Round ${each.round}: ${oneLine(each.summary, 300)}`),
    ...(left.length > 0
      ? [`These stay as they were found, since a person may have edited them: ${listPaths(left)}`]
      : []),
  ]
  return [told.join('\n'), diff && `The change that broke it:\n${indent(diff)}`]
}
