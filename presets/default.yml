# Rondo's default composition: a coding agent made of dsh's host plugins, with scripts in a confined process.
# The command line adds the row of the chosen model adapter. docs/cli.md shows how to build on this file.

# The agent
- { id: llm, name: '@deepseek-ai/dsh-llm' }
- { id: llm-retry, name: '@deepseek-ai/dsh-llm-retry' }
- { id: agent, name: '@deepseek-ai/dsh-agent' }
- { id: tools, name: '@deepseek-ai/dsh-tools' }
- { id: commands, name: '@deepseek-ai/dsh-commands' }
- { id: token-meter, name: '@deepseek-ai/dsh-token-meter' }
- { id: compaction-basic, name: '@deepseek-ai/dsh-compaction-basic' }
- { id: user-approval, name: '@deepseek-ai/dsh-user-approval' }
- { id: user-questions, name: '@deepseek-ai/dsh-user-questions' }
- id: agent-loop
  name: '@deepseek-ai/dsh-agent-loop'
  config: { agents: [] }
- id: system-prompt
  name: '@deepseek-ai/dsh-system-prompt'
  config:
    includeHarnessIdentity: false
    persona: >-
      You are a software engineer. Look at the code before you judge or change it, keep to the task that you were given,
      and follow the conventions that you find. Other agents may be working in your folder, so leave alone the changes
      that you did not make. Check your work by running it where you can. Answer briefly, and say plainly what failed
      and what you did not check.
- { id: agent-instructions, name: '@rondo/instructions' }
- { id: child-prompt, name: '@rondo/child-prompt' }
- { id: first-sibling, name: '@rondo/first-sibling' }

# Sessions
- { id: session, name: '@deepseek-ai/dsh-session' }
- { id: session-checkpoint-policy, name: '@deepseek-ai/dsh-session-checkpoint-policy' }
- id: session-persistence
  name: '@rondo/sessions'
  config:
    root: !!js process.env.RONDO_HOME + '/sessions'

# Files and commands, in the sandbox of docs/security.md
- { id: subprocess-local, name: '@deepseek-ai/dsh-subprocess-local' }
- { id: sandbox-local, name: '@deepseek-ai/dsh-sandbox-local' }
- id: sandbox-policy
  name: '@deepseek-ai/dsh-sandbox-policy'
  config:
    mode: workspace-write
    workspaceRoot: !!js process.cwd()
- { id: sandbox, name: '@rondo/sandbox' }
- { id: bash-sandbox, name: '@rondo/shell' }
- { id: shell-env, name: '@deepseek-ai/dsh-shell-env' }
- { id: tool-bash, name: '@deepseek-ai/dsh-tool-bash' }
- { id: fs-sandbox, name: '@rondo/files' }
- { id: fs-observation-policy, name: '@deepseek-ai/dsh-fs-observation-policy' }
- { id: tool-fs, name: '@deepseek-ai/dsh-tool-fs' }
- id: tool-fs-search
  name: '@rondo/search'
  config: { sampleOverCapGlobResults: false }
- { id: jobs-local, name: '@deepseek-ai/dsh-jobs-local' }
- { id: tool-jobs, name: '@deepseek-ai/dsh-tool-jobs' }

# Workflows
- { id: subagent, name: '@deepseek-ai/dsh-subagent' }
- id: subagent-spawn
  name: '@deepseek-ai/dsh-subagent-spawn-in-process'
  config: { providerName: spawn }
- { id: worktrees, name: '@rondo/workspace' }
- { id: ptc-runtime, name: '@rondo/ptc-runtime-node', inject: [confinement] }
- { id: workflow-journal, name: '@rondo/workflow-journal' }
- id: workflow-library
  name: '@rondo/workflow-library'
  config:
    # What a script's model aliases mean. A tier that costs more than the run's own model is not used.
    tiers:
      deepseek-official:
        { haiku: deepseek-v4-flash, sonnet: deepseek-v4-pro, opus: deepseek-v4-pro, fable: deepseek-v4-pro }
      anthropic: { haiku: claude-haiku-4-5, sonnet: claude-sonnet-5, opus: claude-opus-5, fable: claude-fable-5 }
      openai: { haiku: gpt-5.4-mini, sonnet: gpt-5.4, opus: gpt-5.5, fable: gpt-5.5 }
      google:
        {
          haiku: gemini-3.5-flash-lite,
          sonnet: gemini-3.5-flash,
          opus: gemini-3.1-pro-preview,
          fable: gemini-3.1-pro-preview,
        }
- { id: workflow-engine, name: '@rondo/workflow-ptc' }
- { id: tool-workflow, name: '@rondo/tool-workflow' }

# Loops
- { id: verifier, name: '@rondo/verifier' }
- id: tool-ralph
  name: '@rondo/tool-ralph'
  config: { maxRounds: 64 }
- id: goal
  name: '@deepseek-ai/dsh-goal'
  config: { defaultMaxGoalRounds: 64 }
- { id: tool-goal, name: '@deepseek-ai/dsh-tool-goal' }
- { id: command-goal, name: '@deepseek-ai/dsh-command-goal' }
- { id: goal-round-driver, name: '@rondo/goal-round-driver' }
