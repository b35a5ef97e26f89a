// What an agent type asks for, in Claude Code's words, as the tools and settings of this host.
import { EFFORTS } from '@rondo/children'
import { type ChildProfile, oneLine } from '@rondo/workflow'

const LOOKING_TOOLS = ['Read', 'Glob', 'Grep', 'Bash', 'PowerShell', 'WebFetch', 'WebSearch', 'Skill']
const LIST_CHARS = 300
/** Claude Code's names for tools, in lower case, with the host's tools that do the same and no more. */
const HOST_NAMES = new Map(
  Object.entries({
    read: ['read', 'read_image'],
    write: ['write'],
    edit: ['edit'],
    multiedit: ['edit'],
    glob: ['glob'],
    ls: ['glob'],
    grep: ['grep'],
    bash: ['bash', 'job_output', 'job_list', 'job_kill'],
    powershell: ['pwsh'],
    bashoutput: ['job_output'],
    taskoutput: ['job_output'],
    killshell: ['job_kill'],
    killbash: ['job_kill'],
    taskstop: ['job_kill'],
    webfetch: ['web_fetch'],
    websearch: ['web_search'],
    skill: ['skill'],
    todowrite: ['todo_write'],
    agent: ['subagent'],
    task: ['subagent'],
    askuserquestion: ['ask_user_question'],
  }),
)
/** Other tools of the host by which an agent could do what it has been denied. */
const DETOURS = new Map(
  Object.entries({
    read: ['str_replace_editor'],
    write: ['str_replace_editor'],
    edit: ['str_replace_editor'],
    bash: ['pwsh'],
    subagent: ['subagent_fork'],
  }),
)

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
  maxTurns?: number
  maxTokens?: number
  ignored?: string[]
}

/**
 * What a kind of agent comes to on a host that has `tools`, but for its model, and what its user should hear of that.
 * Whatever cannot be done exactly is done more narrowly.
 */
export function profileOf(type: AgentType, tools: string[]): { profile: ChildProfile; notes: string[] } {
  const { instructions, isolation, readOnly, maxTurns, maxTokens, disallowedTools = [], ignored = [] } = type
  const allow = (rules: string[], among: string[]) => [...new Set(rules.flatMap(rule => allowedBy(rule, among)))]
  const listed = type.tools && allow(type.tools, tools)
  const effort = EFFORTS.find(level => level === type.effort?.toLowerCase())
  const profile = {
    instructions,
    isolation,
    effort,
    readOnly,
    maxTurns,
    maxTokens,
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

/** The rules in a list or in text such as `Read, Bash(git diff:*, git log:*)`. */
export function splitRules(written: string | string[]): string[] {
  // A YAML list is joined again, because YAML splits `[Bash(a, b)]` inside the brackets.
  const text = [written]
    .flat()
    .join(',')
    .replace(/\s+/g, space => (space.includes('\n') ? '\n' : ' '))
    .replace(/^\s*\[|\]\s*$|^\s*-\s|["']/gm, '')
  const rules = ['']
  let depth = 0
  for (const character of text) {
    depth = Math.max(0, depth + Number(character === '(') - Number(character === ')'))
    if (depth === 0 && /[,\n]/.test(character)) rules.push('')
    else rules.push(`${rules.pop() ?? ''}${character}`)
  }
  return rules.flatMap(rule => splitAtSpaces(rule.trim()))
}

/** `Read Grep` is two rules, but `all except Write` is not three. */
function splitAtSpaces(rule: string): string[] {
  const words = rule.match(/[^\s(]+(?:\s*\([^]*?\)(?=\s|$))?/g) ?? []
  const isTool = (word: string) => HOST_NAMES.has(nameIn(word).toLowerCase()) || word.startsWith('mcp__')
  return words.every(isTool) && words.join(' ') === rule.replaceAll('\n', ' ') ? words : [rule]
}

/** Those of the host's `tools` that a rule allows. A rule for only some uses of a tool allows none, since it cannot be held. */
function allowedBy(rule: string, tools: string[]): string[] {
  return isPartial(rule) ? [] : matching(nameIn(rule), tools)
}

/** Those of the host's `tools` that a rule denies. A rule against some uses of a tool denies them all. */
function deniedBy(rule: string, tools: string[]): string[] {
  const named = nameIn(rule)
    .split(/\s+/)
    .flatMap(name => matching(name, tools))
  return [...named, ...named.flatMap(name => DETOURS.get(name) ?? [])]
}

const isPartial = (rule: string): boolean => rule.includes('(') && !/^[^(]+\(\*\)$/.test(rule)

const nameIn = (rule: string) => rule.replace(/\s*\([^]*/, '')

function matching(name: string, tools: string[]): string[] {
  const wildcard = name.endsWith('*') ? name.slice(0, -1) : undefined
  const prefix = wildcard ?? (/^mcp__(?!.*__)/.test(name) ? `${name}__` : undefined)
  const names = HOST_NAMES.get(name.toLowerCase()) ?? [name]
  return tools.filter(tool => (prefix === undefined ? names.includes(tool) : tool.startsWith(prefix)))
}
