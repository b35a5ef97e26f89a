# dsh's rows that Rondo replaces. A patch cannot rename a row, so ours are new ones.
- { id: workflow-worker-thread, disabled: true }
- { id: tool-workflow, disabled: true }
- { id: tool-ralph, disabled: true }
- { id: goal-round-driver, disabled: true }

- insert:
    - id: rondo-check
      name: dsh-rondo/check

    - id: rondo-ptc-runtime
      name: dsh-rondo/ptc-runtime-node

    - id: rondo-journal
      name: dsh-rondo/workflow-journal

    - id: rondo-worktrees
      name: dsh-rondo/workspace

    - id: rondo-verifier
      name: dsh-rondo/verifier

    - id: rondo-goal-round-driver
      name: dsh-rondo/goal-round-driver

    - id: rondo-library
      name: dsh-rondo/workflow-library
      config:
        # What a script's model aliases mean. A tier that costs more than the run's own model is not used.
        tiers:
          deepseek-official:
            { haiku: deepseek-v4-flash, sonnet: deepseek-v4-pro, opus: deepseek-v4-pro, fable: deepseek-v4-pro }

    # In a profile with agent presets, such as `web`, tools belong to the presets. One mounted here would reach them all.
    - id: rondo-workflow-engine
      name: dsh-rondo/workflow-ptc
      disabled: &presets !!js ctx[Symbol.for('cordis.entry')].parent.data.some(row => row.id === 'agent-presets')

    - id: rondo-tool-workflow
      name: dsh-rondo/tool-workflow
      disabled: *presets
      config:
        # Leaves room for a list of failures under 50,000 bytes, where dsh would cut the result a second time.
        maxResultChars: 40000

    - id: rondo-tool-ralph
      name: dsh-rondo/tool-ralph
      disabled: *presets
      config:
        maxRounds: 64
