// Scripts that stand in front of a tool which no setting can adapt to a box.
import { join } from 'node:path'
import { statOf } from './disk.ts'
import type { Additions, SurveyInput } from './survey.ts'
import { foldersOf } from './toolchains.ts'

const WRAPPERS = '.sandbox/wrappers'

export function isOnPath({ env }: SurveyInput, program: string): boolean {
  return foldersOf(env.PATH).some(folder => statOf(join(folder, program)))
}

/** Puts a Bash script first on PATH under the name of `program`, which it finds in `$real`. */
export function wrapper(input: SurveyInput, program: string, script: string | undefined): Additions {
  const path = join(WRAPPERS, program)
  if (script === undefined || !isOnPath(input, program)) return { files: [{ path }] }
  const find = `while IFS= read -r real && [[ $real -ef $0 ]]; do :; done <<<"$(type -aP ${program})"`
  return { files: [{ path, content: `#!/usr/bin/env bash\n${find}\n${script}\n` }], first: join(input.home, WRAPPERS) }
}
