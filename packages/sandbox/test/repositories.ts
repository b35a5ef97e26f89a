import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { GitGuard } from '../src/git/guard.ts'
import { findCheckout } from '../src/project.ts'

/** A repository with one commit in `repo`, and a program `$EVIL` that records that it ran. */
export function repository(prepare = '') {
  const base = scratch({
    'home/.gitconfig':
      '[user]\nname = T\nemail = t@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
  })
  const env = { PATH: process.env.PATH, HOME: `${base}/home`, BASE: base, EVIL: `${base}/evil`, GIT_EDITOR: 'true' }
  const attempt = (script, cwd = `${base}/repo`) => spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' })
  const sh = (script, cwd?) => {
    const { status, stdout, stderr } = attempt(`set -e\n${script}`, cwd)
    if (status !== 0) throw new Error(`${script}\n${stderr}`)
    return stdout.trim()
  }
  sh(
    `printf '#!/bin/sh\\ntouch %s/ran\\n' "$BASE" > evil; chmod +x evil
    git init -q repo; cd repo; echo a > a; git add a; git commit -qm first\n${prepare}`,
    base,
  )
  const options = (top = `${base}/repo`) => ({
    top,
    gitDirs: findCheckout(top)?.gitDirs ?? [],
    state: `${base}/run/git-1`,
    quarantine: `${base}/quarantine`,
  })
  const guard = (top?) => {
    const made = new GitGuard(options(top))
    made.adopt()
    return made
  }
  return { base, top: `${base}/repo`, sh, attempt, options, guard, ran: () => existsSync(`${base}/ran`) }
}
