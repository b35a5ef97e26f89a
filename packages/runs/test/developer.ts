import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { GitWorktrees } from '@rondo/workspace/worktrees'
import { fail } from '../../workspace/test/faults.ts'
import { branchesOf, repository, sh } from '../../workspace/test/repository.ts'
import { applyRun } from '../src/changes.ts'
import { RunFolder } from '../src/journal/folder.ts'
import { Encoder } from '../src/journal/lines.ts'
import { pruneRuns } from '../src/prune.ts'
import { StoredRuns } from '../src/stored.ts'
import { undoRun } from '../src/undo.ts'

export { COMMIT, LINES } from '../../workspace/test/repository.ts'

/** Every name outside .git, with its kind, mode, owner and content. */
export const VIEW = `{ find . -name .git -prune -o -printf '%p %y %m %U %l\\n'; find . -name .git -prune -o -type f -exec cksum {} +; } | sort`
/** When a.txt has been replaced and z.txt has not. */
export const HALF_WAY = /^rename \S+\/z.txt /

/** Runs `act` as a process that dies at the first write that `at` matches. */
export const dyingAt = (at, act) => fail((_, write) => at.test(write), act, { dies: true })

/** Someone with a repository and a home, whose runs are written straight to disk. */
export function developer(setUp) {
  const [cwd, home, notices] = [repository(setUp), scratch(), []]
  const env = { PATH: process.env.PATH, HOME: home, RONDO_HOME: home }
  const runs = new StoredRuns(createEnvironment(cwd, env))
  const onNotice = text => notices.push(text)

  /** Without a `status`, the run has crashed. */
  function store({ runId = randomUUID(), status, records = [], ...header } = {}) {
    const [folder, at] = [new RunFolder(runs.store.root, runId), Date.now()]
    const run = {
      kind: 'workflow',
      meta: { name: 'w', description: 'd' },
      script: '',
      cwd,
      sessionId: runId,
      ...header,
    }
    const entries = [
      { type: 'header', format: 2, runId, createdAt: at, origin: { at, spent: 0, budget: null }, seed: 1, ...run },
      { type: 'open', at, budget: null },
      ...records,
      ...(status ? [{ type: 'end', at, status, value: null, failures: [] }] : []),
    ]
    mkdirSync(folder.path, { recursive: true })
    const encoder = new Encoder(folder, json => json)
    writeFileSync(folder.journal, entries.map(entry => encoder.encode(entry)).join(''))
    return runId
  }

  return {
    ...{ cwd, home, env, runs, notices, store },
    sh: command => sh(cwd, `export RONDO_HOME='${home}'; ${command}`),
    view: () => sh(cwd, VIEW),
    apply: (runId, options) => applyRun(runs, runId, { onNotice, ...options }),
    undo: runId => undoRun(runs, runId, { onNotice }),
    prune: options => pruneRuns(runs, { olderThan: 0, unfinished: true, onNotice, ...options }),
    /** A completed run in which, by label, one isolated child ran each command. `more` adds to their branches. */
    work(commands, more = {}) {
      const runId = randomUUID()
      const branches = branchesOf(cwd, commands, runId).map(branch => ({ ...branch, ...more[branch.label] }))
      store({ runId, status: 'completed', records: branches.map(branch => ({ type: 'branch', branch })) })
      return { runId, branches, names: branches.map(({ name }) => name) }
    },
    /** A run that was killed when its child, Half, had run `command` in its worktree. */
    async crash(command = 'echo half > half.txt') {
      const runId = store()
      sh((await new GitWorktrees(runId, cwd, runs.environment).reserve('Half')()).cwd, command)
      return runId
    },
    /** Stores a transcript as dsh does. */
    transcript(id, parentSession) {
      mkdirSync(join(home, 'sessions/project', id), { recursive: true })
      writeFileSync(join(home, 'sessions/project', id, 'session.jsonl'), `${JSON.stringify({ id, parentSession })}\n`)
    },
  }
}
