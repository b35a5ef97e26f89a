import { EFFORTS } from '@rondo/children'
import { type ChildProfile, oneLine } from '@rondo/workflow'
import { allowedBy, deniedBy, isPartial } from './tool-names.ts'

const LOOKING_TOOLS = ['Read', 'Glob', 'Grep', 'Bash', 'PowerShell', 'WebFetch', 'WebSearch', 'Skill']
const LIST_CHARS = 300

/** A kind of agent, in the words of its author. */
export interface AgentType {
  name?: string
  instructions?: string
  model?: string
  effort?: string
  isolation?: 'worktree'
  /** Absent for every tool. */
  tools?: string[]
  disallowedTools?: string[]
  readOnly?: boolean
  ignored?: string[]
}

/**
 * What a kind of agent comes to on a host that has `tools`, but for its model, and what its user should hear of that.
 * Whatever cannot be done exactly is done more narrowly.
 */
export function profileOf(type: AgentType, tools: string[]): { profile: ChildProfile; notes: string[] } {
  const { instructions, isolation, readOnly, disallowedTools = [], ignored = [] } = type
  const allow = (rules: string[], among: string[]) => [...new Set(rules.flatMap(rule => allowedBy(rule, among)))]
  const listed = type.tools && allow(type.tools, tools)
  const effort = EFFORTS.find(level => level === type.effort?.toLowerCase())
  const profile = {
    instructions,
    isolation,
    effort,
    readOnly,
    tools: readOnly ? allow(LOOKING_TOOLS, listed ?? tools) : listed,
    deniedTools: disallowedTools.flatMap(rule => deniedBy(rule, tools)),
  }

  const dropped = type.tools?.filter(rule => allowedBy(rule, tools).length === 0) ?? []
  const note = (items: string[], words: (list: string) => string) =>
    items.length > 0 ? words(oneLine(items.join(', '), LIST_CHARS)) : []
  const notes = [
    note(
      dropped.filter(rule => !isPartial(rule)),
      list => `goes without ${list}, which this host lacks`,
    ),
    note(dropped.filter(isPartial), list => `goes without ${list}, since a tool cannot be allowed in part`),
    note(
      disallowedTools.filter(isPartial),
      list => `loses the whole tool for ${list}, since it cannot be denied in part`,
    ),
    note(type.effort && !effort ? [...ignored, 'effort'] : ignored, list => `has settings that are ignored: ${list}`),
    profile.tools?.length === 0 && dropped.length > 0 ? 'is left with no tools' : [],
  ]
  return { profile, notes: notes.flat() }
}
