import type { Names } from './needs.ts'

/** The events, tools, codes and members of dsh that the ports know by name. A test sees that no event is left out. */
export const NAMES: Names = {
  agent: 'agent/created agent/disposed',
  'agent-loop': `agent/pre-step agent/request agent/request-error agent/turn-stopping agent/status
    agent/inbox/inserted agent/inbox/discarded agent/session-start agent/error
    assistant/chunk assistant/message user/message tool/call tool/result step/start step/end turn/start turn/end max-tokens cwd runMaintenance(`,
  'compaction-basic': 'compaction compaction/start compaction/summary compaction/end',
  commands: 'command/run',
  goal: 'goal/changed goal/change',
  llm: `llm/stream QUOTA INVALID_CREDENTIAL RATE_LIMIT SERVER TIMEOUT TRANSPORT EMPTY_RESPONSE CONTEXT_WINDOW_EXCEEDED`,
  'llm-deepseek': 'AUTH MISSING_CREDENTIAL STREAM_CLOSED MALFORMED_RESPONSE',
  session: `session/created session/disposed session/event sandbox/mode subagent/descriptor
    session/end-seed approval/policy TOOL_NOT_STARTED
    tool-workflow/run-start tool-workflow/agent-start tool-workflow/agent-end tool-workflow/run-end`,
  subagent: 'subagent subagent/start subagent/end .localAgent',
  'subagent-in-process-driver': 'structured_output .ctx.agents.create',
  'system-prompt': 'system-prompt/assemble {{',
  'tool-bash': 'bash',
  'tool-goal': 'create_goal update_goal get_goal',
  tools: 'tools/pre-execute tools/execute tools/post-execute tools/result ABORTED_BEFORE_DISPATCH',
  'user-approval': 'approval/request',
  'user-questions': 'NO_PROVIDER DELEGATED_CALLER CALLER_NOT_LIVE',
}
