import { readFileSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { COMMIT, developer, LINES } from './developer.ts'

test('undo restores every byte, mode, link and folder after git gc, and the branch can be applied again', async () => {
  const outside = scratch({ x: 'outside' })
  const me = await developer(`mkdir -p folder/deep private empty; printf '\\0\\1' > folder/deep/x; echo p > private/p
    echo f > file; ln -s ${outside} out; ln -s file link; echo odd > "$(printf '\\377\\n*')"
    git config core.autocrlf input; printf 'a\\r\\nb\\n' > mixed; ${COMMIT}; chmod 700 private; chmod 600 file mixed`)
  const before = me.view()
  const { runId } = await me.work({
    A: `rm -r folder private file out; echo now > folder; mkdir -p file out empty new/er; ln -sfn mixed link
      touch file/x out/x empty/x new/er/x; echo c >> mixed; chmod +x mixed; echo more >> "$(printf '\\377\\n*')"`,
  })
  expect((await me.rondo('apply', runId)).stderr).toContain(`rondo undo ${runId}`)
  expect(me.sh(`cat folder mixed ${outside}/x; readlink link; ls out/x new/er/x; test ! -e private`)).toBe(
    'now\na\nb\nc\noutsidemixed\nnew/er/x\nout/x\n',
  )
  const applied = me.view()
  me.sh('git gc -q --prune=now')
  expect((await me.rondo('undo', runId)).code).toBe(0)
  expect(me.view()).toBe(before)
  expect(await me.json('undo', runId)).toMatchObject({
    status: 'refused',
    error: expect.stringContaining('no recorded apply'),
  })
  expect((await me.rondo('apply', runId)).code).toBe(0)
  expect(me.view()).toBe(applied)
})

test('undo keeps later edits, changes nothing if they conflict, and takes back one apply at a time', async () => {
  const me = await developer(`seq 9 > a.txt; ${COMMIT}`)
  const { runId, branches } = await me.work({
    A: 'sed -i 1s/1/A/ a.txt',
    B: 'sed -i 5s/5/B/ a.txt; mkdir new; touch new/b',
  })
  const [a, b] = branches.map(({ name }) => name).sort()
  for (const name of [a, b]) await me.rondo('apply', runId, name)
  me.sh('sed -i s/B/mine/ a.txt; echo last >> a.txt; chmod 640 a.txt; touch new/mine')
  const edited = me.view()
  const { code, stdout, stderr } = await me.rondo('undo', runId, '--json')
  const [{ file, earlier }] = JSON.parse(stdout).conflicts
  expect([code, file, readFileSync(earlier, 'utf8'), me.view()]).toEqual([1, 'a.txt', LINES.replace('1', 'A'), edited])
  expect(stderr).toContain('No file was changed.\n  a.txt')

  me.sh(`sed -i s/mine/B/ a.txt; git branch -qD ${b}`)
  expect(await me.json('undo', runId)).toMatchObject({
    status: 'completed',
    branches: [b],
    files: ['a.txt', 'new/b'],
    remaining: 1,
  })
  expect(await me.json('undo', runId)).toMatchObject({ branches: [a], remaining: 0 })
  expect(me.sh('cat a.txt; stat -c %a a.txt; ls new')).toBe(`${LINES}last\n640\nmine\n`)
})

test("ignored and filtered files are restored, and what the user wrote in them enters none of git's objects", async () => {
  const me = await developer(`git config filter.up.clean 'tr a-z A-Z'; echo 'crypt filter=up' > .gitattributes
    seq 9 | tee crypt > env; ${COMMIT}`)
  const { runId } = await me.work({ A: 'sed -i 1s/1/A/ crypt env' })
  me.sh('git rm -q --cached env; echo env > .gitignore; echo hunter2 | tee -a crypt env')
  const [before, objects] = [me.view(), me.sh('find .git -type f | sort')]
  await me.rondo('apply', runId)
  expect(me.sh('cat crypt env')).toBe(`${LINES.replace('1', 'A')}hunter2\n`.repeat(2))
  expect(me.sh('find "$RONDO_HOME/applied" -mindepth 1 -perm /077')).toBe('')
  await me.rondo('undo', runId)
  expect([me.view(), me.sh('find .git -type f | sort')]).toEqual([before, objects])
})

test.each([
  ['half way', /^renameSync \S+\/z.txt /, 'rolled-back'],
  ['once it is made', /^rmSync \S+\.apply\/settled/, 'finished'],
])('an undo that is killed %s is completed by the next, which goes no further', async (_, at, outcome) => {
  const me = await developer()
  const { runId, branches } = await me.work({ A: 'touch first', B: 'echo B | tee a.txt > z.txt' })
  await me.rondo('apply', runId, branches.find(({ label }) => label === 'A').name)
  const before = me.view()
  await me.rondo('apply', runId)
  expect((await me.faulty(at, 'kill -KILL $PPID', 'undo', runId)).code).toBeNull()
  expect(await me.json('undo', runId)).toMatchObject({ recovered: [{ command: 'undo', outcome }], remaining: 1 })
  expect(me.view()).toBe(before)
})

test('a branch that release 0.1.0 applied still counts as applied, also after a second apply of it is undone', async () => {
  const me = await developer()
  const { runId, branches } = await me.work({ A: 'touch unwanted' })
  me.sh(`git config branch.${branches[0].name}.rondo-applied $(git rev-parse ${branches[0].name})`)
  expect((await me.json('apply', runId, '--again')).branches).toMatchObject([{ outcome: 'applied' }])
  expect((await me.json('undo', runId)).files).toEqual(['unwanted'])
  expect((await me.json('apply', runId)).branches).toMatchObject([{ outcome: 'applied-before' }])
})
