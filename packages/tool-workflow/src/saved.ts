import type { Shortcuts } from '@rondo/dsh-host/slash-commands'
import { oneLine, type WorkflowLibrary } from '@rondo/workflow'
import { sketchArgs } from '@rondo/workflow-library'

const DESCRIBED = 25
const NAME_CHARS = 80
const SUMMARY_CHARS = 240
const OTHERS_CHARS = 2000

/** The saved workflows of a session, for its model and as slash commands. The note is bounded however many there are. */
export function savedShortcuts(toolName: string, saved: ReturnType<WorkflowLibrary['list']>): Shortcuts {
  const lines = saved.slice(0, DESCRIBED).map(({ name, meta }) => {
    const summary = oneLine([meta.description, meta.whenToUse].filter(Boolean).join('. '), SUMMARY_CHARS)
    return `- ${oneLine(name, NAME_CHARS)}: ${summary}${meta.args ? ` (args: ${sketchArgs(meta)})` : ''}`
  })
  const others = saved.slice(DESCRIBED).map(({ name }) => name)
  if (others.length > 0) lines.push(`- also: ${oneLine(others.join(', '), OTHERS_CHARS)}`)
  return {
    note: [`Saved workflows, which the ${toolName} tool runs by name if the user asks for one:`, ...lines].join('\n'),
    commands: saved.map(({ name, meta }) => ({
      name,
      description: oneLine(meta.description, SUMMARY_CHARS) || name,
      hint: sketchArgs(meta) || 'text or JSON',
      arguments: args => ({ name, ...(args && { args }) }),
    })),
  }
}
