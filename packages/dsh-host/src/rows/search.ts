// dsh's `glob` and `grep` tools, with their ripgrep started in the caller's box.
import type { Context } from '@deepseek-ai/cordis'
import type { SubprocessCollect, SubprocessHandle, SubprocessSpawnSpec } from '@deepseek-ai/dsh-subprocess'
import * as search from '@deepseek-ai/dsh-tool-fs-search'
import type { Box } from '@rondo/sandbox'
import { callersBox } from '../sandbox/caller.ts'
import { Output } from '../sandbox/output.ts'
import { needNames } from './needs.ts'

export const name = 'search'
export const inject = [...search.inject, 'sandboxPolicy', 'confinement']

/** Its keys are those of dsh's plugin. */
export function apply(ctx: Context, config: search.Config): Promise<void> {
  // If it came to start ripgrep in another way, that would run outside the sandbox.
  needNames({ 'tool-fs-search': 'ctx.subprocess.spawn(' })
  const spawn = (spec: SubprocessSpawnSpec) => {
    const box = callersBox(ctx)
    return box ? spawnIn(box, spec) : ctx.subprocess.spawn(spec)
  }
  return search.apply(ctx.extend({ subprocess: { spawn } }), search.Config(config))
}

function spawnIn(
  box: Box,
  { argv, cwd, stdio, signal, graceMs }: SubprocessSpawnSpec,
): Pick<SubprocessHandle, 'done' | 'collected'> {
  const collect = (mode: unknown) => new Output((mode as SubprocessCollect).maxBytes)
  const collected = { stdout: collect(stdio.stdout), stderr: collect(stdio.stderr) }
  const { done } = box.run({ argv, cwd, signal, graceMs, hear: (stream, chunk) => collected[stream].add(chunk) })
  return {
    collected,
    done: done.then(end => {
      for (const { message } of end.notes) collected.stderr.addLine(message)
      return end
    }),
  }
}
