import type { SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { describeAgent } from '@rondo/dsh-host/describe-agent'
import { inFolder } from '@rondo/dsh-host/own-folder'
import { asReadOnly } from '@rondo/dsh-host/read-only'
import { WORKING_DIRECTORY } from '@rondo/dsh-host/start-request'
import { explainCheck } from './child-check.ts'
import type { ChildSpec, Launch } from './child-spec.ts'

type Mutable<T> = { -readonly [K in keyof T]: T[K] }

/** A child's spec, in the terms of dsh's seam. */
export function startRequest(
  spec: ChildSpec,
  { parent, takesPersona, external }: Launch,
  withheld: readonly string[],
  signal: AbortSignal,
): SubagentStartRequest {
  const { label, provider, model, schema, instructions, cwd, readOnly, check } = spec
  const prompt = check ? `${spec.prompt}\n\n${explainCheck(check)}` : spec.prompt
  const placed = cwd ? inFolder(parent, cwd) : parent
  // dsh reads a persona as a template, and has no way to escape its braces.
  const asPersona = instructions && takesPersona && !instructions.includes('{{')
  const text = instructions && !asPersona ? `${instructions}\n\nYour task:\n${prompt}` : prompt
  // Assigned and not spread: this is on the path of every call, where conditional spreads show in a profile.
  const request: Mutable<SubagentStartRequest> = {
    parent: readOnly && !external ? asReadOnly(placed) : placed,
    label,
    prompt: [{ type: 'text', text }],
    signal,
  }
  if (provider || model) request.agentOptions = { ...(provider && { provider }), ...(model && { model }) }
  if (asPersona) request.persona = describeAgent(parent).cwd ? `${instructions}\n\n${WORKING_DIRECTORY}` : instructions
  if (schema) request.outputSchema = schema.forHost
  if (withheld.length > 0) request.toolFilter = { deny: withheld }
  return request
}
