import { hash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, until } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { watching } from '../../workspace/test/faults.ts'
import { branchPatch } from '../src/changes.ts'
import { holdFolder } from '../src/journal/lock.ts'
import { COMMIT, developer, dyingAt, HALF_WAY, LINES } from './developer.ts'
import { code } from './harness.ts'

const APPLIED = LINES.replace('1', 'A')
const outcomes = ({ branches }) => branches.map(({ outcome }) => outcome)

/** A run that has changed the first line of two files, one of which the user has edited since. */
function twoFiles() {
  const me = developer('seq 9 > z.txt')
  const { runId } = me.work({ A: 'sed -i 1s/1/A/ a.txt z.txt' })
  me.sh('echo mine >> a.txt')
  return { me, runId, before: me.view() }
}

/** Gives what `act` gives, and calls `interfere` just before the first of its writes that `at` matches. */
async function interrupted(at, interfere, act) {
  let [result, done] = []
  const hook = (_, write) => !done && (done = at.test(write)) && interfere()
  await watching(hook, async () => (result = await act()))
  return result
}

describe('an apply', () => {
  test('leaves out what failed its check or is unfinished, until it is named or asked for, and says how', async () => {
    const me = developer()
    const more = { B: { check: 'failed', finished: false }, C: { check: 'failed-merged' }, D: { finished: false } }
    const { runId, names } = me.work({ A: 'touch A', B: 'touch B', C: 'touch C', D: 'touch D' }, more)
    const first = await me.apply(runId.slice(0, 8))
    expect([first.status, outcomes(first), me.sh('ls [A-D]')]).toEqual([
      'partial',
      ['applied', 'held-back', 'held-back', 'skipped'],
      'A\n',
    ])
    expect(first.nextSteps).toMatchObject([
      { action: 'apply', runId, branches: [names[1], names[2]] },
      { action: 'apply', option: 'unfinished', branches: undefined },
      { action: 'undo' },
      { action: 'delete', branches: [names[0]] },
    ])
    expect(outcomes(await me.apply(runId, { unfinished: true }))).toEqual([
      'applied-before',
      'held-back',
      'held-back',
      'applied',
    ])
    await expect(me.apply(runId, { only: [names[1], 'nope'] })).rejects.toThrow(
      code('INVALID_ARGUMENT', new RegExp(`no branch "nope"[^]*${names[3]}`)),
    )
    expect((await me.apply(runId, { only: [names[1], 'c'] })).status).toBe('completed')
    expect(me.sh('ls [A-D]')).toBe('A\nB\nC\nD\n')
  })

  test('refuses a run that is held, and turns the worktree of one that crashed into a branch', async () => {
    const me = developer()
    const runId = await me.crash()
    const release = me.runs.store.hold(runId)
    await expect(me.apply(runId)).rejects.toThrow(code('RUN_LOCKED'))
    release()
    const { branches } = await me.apply(runId, { unfinished: true })
    expect(branches).toMatchObject([{ label: 'Half', finished: false, outcome: 'applied' }])
    expect([me.sh('cat half.txt'), readdirSync(join(me.home, 'worktrees'))]).toEqual(['half\n', []])
  })

  test('keeps a file’s mode and owner, also when it is renamed, and only the executable bit follows the branch', async () => {
    const owner = process.getuid() || 1234
    const me = developer(`for name in secret run stop; do echo $name > $name; done; seq 50 > old; chmod 750 stop`)
    const { runId } = me.work({ A: 'echo more >> secret; chmod +x run; chmod -x stop; mv old new' })
    me.sh(`chmod 600 secret old; chmod 640 run; chown ${owner} secret`)
    await me.apply(runId)
    expect(me.sh('stat -c %a secret run stop new; stat -c %u secret; cat secret')).toBe(
      `600\n750\n640\n600\n${owner}\nsecret\nmore\n`,
    )
  })

  test('that is cancelled changes nothing before the first file is replaced, and after that is finished', async () => {
    const { me, runId, before } = twoFiles()
    function cancelledAt(at) {
      const abort = new AbortController()
      return interrupted(
        at,
        () => abort.abort('no more'),
        () => me.apply(runId, { signal: abort.signal }),
      )
    }
    expect(await cancelledAt(/^writeFile \S+\.new/)).toMatchObject({
      status: 'cancelled',
      error: expect.stringContaining('no more'),
      warnings: [],
    })
    expect(me.view()).toBe(before)
    expect([(await cancelledAt(HALF_WAY)).status, me.sh('cat a.txt z.txt')]).toEqual([
      'completed',
      `${APPLIED}mine\n${APPLIED}`,
    ])
  })

  test('is stopped by an edit during the replacing, and takes in one during the merge', async () => {
    const { me, runId } = twoFiles()
    const stopped = await interrupted(
      HALF_WAY,
      () => me.sh('echo first >> z.txt'),
      () => me.apply(runId),
    )
    expect(stopped).toMatchObject({ status: 'error', error: expect.stringContaining('z.txt was changed meanwhile') })
    expect(me.sh('cat a.txt z.txt')).toBe(`${LINES}mine\n${LINES}first\n`)

    const bin = scratch()
    const edit = `case "$*" in *merge-tree*) mkdir ${bin}/once && echo second >> ${me.cwd}/z.txt;; esac`
    writeFileSync(join(bin, 'git'), `#!/bin/sh\n${edit}; exec ${me.sh('command -v git').trim()} "$@"`, { mode: 0o755 })
    me.env.PATH = `${bin}:${me.env.PATH}`
    expect([(await me.apply(runId)).status, me.sh('cat z.txt')]).toEqual(['completed', `${APPLIED}first\nsecond\n`])
  })

  test('that died half way is rolled back by an undo, and one that died once it was made is not made twice', async () => {
    const { me, runId, before } = twoFiles()
    await dyingAt(HALF_WAY, () => me.apply(runId))
    expect(me.sh('head -qn1 a.txt z.txt')).toBe('A\n1\n')
    expect(await me.undo(runId)).toMatchObject({ status: 'completed', recovered: [{ outcome: 'rolled-back' }] })
    expect([me.view(), me.notices]).toEqual([before, [expect.stringContaining('It is now rolled back.')]])

    await dyingAt(/^unlink \S+\.old/, () => me.apply(runId))
    const release = await holdFolder(join(me.home, 'applied', readdirSync(join(me.home, 'applied'))[0]))
    const waiting = me.apply(runId)
    await until(() => me.notices.at(-1).startsWith('Waiting for another apply'))
    release()
    expect(await waiting).toMatchObject({
      branches: [{ outcome: 'applied-before' }],
      recovered: [{ command: 'apply', outcome: 'finished' }],
    })
    expect(me.sh('git status -s')).toBe(' M a.txt\n?? z.txt\n')
  })
})

describe('an undo', () => {
  test('restores every byte, mode, link and folder after git gc, and the branch can be applied again', async () => {
    const outside = scratch({ x: 'outside' })
    const me = developer(`mkdir -p folder/deep private empty; printf '\\0\\1' > folder/deep/x; echo p > private/p
      echo f > file; ln -s ${outside} out; ln -s file link; echo odd > "$(printf '\\377\\n*')"
      git config core.autocrlf input; printf 'a\\r\\nb\\n' > mixed; ${COMMIT}; chmod 700 private; chmod 600 file mixed`)
    const before = me.view()
    const { runId } = me.work({
      A: `rm -r folder private file out; echo now > folder; mkdir -p file out empty new/er; ln -sfn mixed link
        touch file/x out/x empty/x new/er/x; echo c >> mixed; chmod +x mixed; echo more >> "$(printf '\\377\\n*')"`,
    })
    await me.apply(runId)
    expect(me.sh(`cat folder mixed ${outside}/x; readlink link; ls out/x new/er/x; test ! -e private`)).toBe(
      'now\na\nb\nc\noutsidemixed\nnew/er/x\nout/x\n',
    )
    const applied = me.view()
    me.sh('git gc -q --prune=now')
    expect([(await me.undo(runId)).status, me.view()]).toEqual(['completed', before])
    await expect(me.undo(runId)).rejects.toThrow('no recorded apply')
    await me.apply(runId)
    expect(me.view()).toBe(applied)
  })

  test('keeps later edits, changes nothing if they conflict, and takes back one apply at a time', async () => {
    const me = developer()
    const {
      runId,
      names: [a, b],
    } = me.work({ A: 'sed -i 1s/1/A/ a.txt', B: 'sed -i 5s/5/B/ a.txt; mkdir new; touch new/b' })
    for (const name of [a, b]) await me.apply(runId, { only: [name] })
    me.sh('sed -i s/B/mine/ a.txt; echo last >> a.txt; chmod 640 a.txt; touch new/mine')
    const edited = me.view()
    const {
      status,
      conflicts: [{ file, earlier }],
    } = await me.undo(runId)
    expect([status, file, readFileSync(earlier, 'utf8'), me.view()]).toEqual(['error', 'a.txt', APPLIED, edited])

    me.sh(`sed -i s/mine/B/ a.txt; git branch -qD ${b}`)
    expect(await me.undo(runId)).toMatchObject({
      branches: [b],
      files: ['a.txt', 'new/b'],
      remaining: 1,
      nextSteps: [{ action: 'undo' }],
    })
    expect(await me.undo(runId)).toMatchObject({ branches: [a], remaining: 0, nextSteps: [] })
    expect(me.sh('cat a.txt; stat -c %a a.txt; ls new')).toBe(`${LINES}last\n640\nmine\n`)
  })

  test("restores ignored and filtered files, and what the user wrote in them enters none of git's objects", async () => {
    const me = developer(`git config filter.up.clean 'tr a-z A-Z'; echo 'crypt filter=up' > .gitattributes
      seq 9 | tee crypt > env; ${COMMIT}`)
    const { runId } = me.work({ A: 'sed -i 1s/1/A/ crypt env' })
    me.sh('git rm -q --cached env; echo env > .gitignore; echo hunter2 | tee -a crypt env')
    const [before, objects] = [me.view(), me.sh('find .git -type f | sort')]
    await me.apply(runId)
    expect(me.sh('cat crypt env; find "$RONDO_HOME/applied" -mindepth 1 -perm /077')).toBe(
      `${APPLIED}hunter2\n`.repeat(2),
    )
    await me.undo(runId)
    expect([me.view(), me.sh('find .git -type f | sort')]).toEqual([before, objects])
  })

  test('that died, half way or once it was made, is completed by the next, which goes no further', async () => {
    const me = developer()
    const { runId } = me.work({ A: 'touch first', B: 'echo B | tee a.txt > z.txt' })
    await me.apply(runId, { only: ['a'] })
    const before = me.view()
    for (const [at, outcome] of [
      [HALF_WAY, 'rolled-back'],
      [/^rm \S+\.apply\/settled/, 'finished'],
    ]) {
      await me.apply(runId)
      await dyingAt(at, () => me.undo(runId))
      expect(await me.undo(runId)).toMatchObject({ recovered: [{ command: 'undo', outcome }], remaining: 1 })
      expect(me.view()).toBe(before)
    }
  })

  test('takes back an apply that 39a4a42 recorded, and one by release 0.1.0 goes on counting as applied', async () => {
    const me = developer()
    const {
      runId,
      names: [name],
    } = me.work({ A: 'echo A > a.txt' })
    const tip = me
      .sh(`git config branch.${name}.rondo-applied $(git rev-parse ${name}); echo A > a.txt; git rev-parse ${name}`)
      .trim()
    const side = { kind: 'file', mode: 0o644 }
    const record = {
      format: 1,
      id: '0badf00d',
      top: me.cwd,
      note: [{ name, tip }],
      steps: [{ name: 'a.txt', before: side, after: side }],
    }
    const folder = join(me.home, 'applied', hash('sha256', me.cwd).slice(0, 16), `1.${runId}.apply`)
    mkdirSync(folder, { recursive: true })
    for (const [file, text] of Object.entries({
      'settled.json': JSON.stringify(record),
      '0.before': LINES,
      '0.after': 'A\n',
    }))
      writeFileSync(join(folder, file), text)
    expect([(await me.undo(runId)).files, me.sh('cat a.txt')]).toEqual([['a.txt'], LINES])
    expect(outcomes(await me.apply(runId))).toEqual(['applied-before'])
  })
})

test('a branch’s patch is made by no program that the repository names, and a deleted branch has none', async () => {
  const me = developer(`echo '* diff=x' > .gitattributes; git config diff.x.textconv 'echo converted; :'`)
  const { runId, names } = me.work({ A: 'echo new > é.txt' })
  expect(await branchPatch(me.runs, runId, names[0])).toMatch(/^\+\+\+ b\/é.txt\n.*\n\+new\n$/m)
  await expect(branchPatch(me.runs, runId, 'main')).rejects.toThrow('has no branch "main"')
  me.sh(`git branch -qD ${names[0]}`)
  expect(await branchPatch(me.runs, runId, names[0])).toBeUndefined()
})
