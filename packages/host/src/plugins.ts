/** Rondo's plugins, by the names that presets use. The imports are spelled out so that a bundler finds them. */
export const PLUGINS = new Map<string, () => Promise<unknown>>([
  ['@rondo/child-prompt', () => import('@rondo/dsh-host/rows/child-prompt')],
  ['@rondo/fallback', () => import('@rondo/children/fallback')],
  ['@rondo/files', () => import('@rondo/dsh-host/rows/files')],
  ['@rondo/first-sibling', () => import('@rondo/dsh-host/rows/first-sibling')],
  ['@rondo/goal-round-driver', () => import('@rondo/goal-round-driver')],
  ['@rondo/instructions', () => import('@rondo/dsh-host/rows/instructions')],
  ['@rondo/ptc-runtime-node', () => import('@rondo/ptc-runtime-node')],
  ['@rondo/sandbox', () => import('@rondo/dsh-host/rows/sandbox')],
  ['@rondo/search', () => import('@rondo/dsh-host/rows/search')],
  ['@rondo/sessions', () => import('@rondo/dsh-host/rows/sessions')],
  ['@rondo/shell', () => import('@rondo/dsh-host/rows/shell')],
  ['@rondo/subagent-acp', () => import('@rondo/subagent-acp')],
  ['@rondo/subagent-temporal', () => import('@rondo/subagent-temporal')],
  ['@rondo/tool-ralph', () => import('@rondo/tool-ralph')],
  ['@rondo/tool-workflow', () => import('@rondo/tool-workflow')],
  ['@rondo/verifier', () => import('@rondo/loops')],
  ['@rondo/workflow-journal', () => import('@rondo/runs/journal/plugin')],
  ['@rondo/workflow-library', () => import('@rondo/workflow-library')],
  ['@rondo/workflow-ptc', () => import('@rondo/workflow-ptc')],
  ['@rondo/workflow-worker-thread', () => import('@rondo/workflow-worker-thread')],
  ['@rondo/workspace', () => import('@rondo/workspace')],
])

/** dsh's plugins that a host has to adapt, each with what is mounted in its place. */
export const ADAPTED = new Map<string, () => Promise<unknown>>([
  ['@deepseek-ai/dsh-compaction-basic', () => import('@rondo/dsh-host/rows/compaction')],
  ['@deepseek-ai/dsh-llm-pi-ai', () => import('@rondo/dsh-host/rows/pi-ai')],
  ['@deepseek-ai/dsh-llm-deepseek', () => import('@rondo/dsh-host/rows/deepseek')],
  ['@deepseek-ai/dsh-subprocess-local', () => import('@rondo/dsh-host/rows/subprocesses')],
])

/** The plugins that provide `ctx.workflowEngine`. */
export const ENGINES = ['@rondo/workflow-ptc', '@rondo/workflow-worker-thread']
