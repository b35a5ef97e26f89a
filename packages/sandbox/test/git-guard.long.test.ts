import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { GitGuard } from '../src/git/guard.ts'
import { keyOf, parseConfig } from '../src/git/config.ts'
import { COMMIT, nest, PLANTS, STOPPED, SUBMODULE } from './plants.ts'
import { repository } from './repositories.ts'

describe('nothing that makes git run a program outlasts the command', () => {
  test.each(Object.entries(PLANTS))('%s', (_, [prepare, plant, use]) => {
    const repo = repository(prepare)
    const guard = repo.guard()
    repo.sh(`${plant}; rm -f $BASE/ran`)
    const notes = guard.restore()
    repo.attempt(use)
    expect(repo.ran()).toBe(false)
    expect(notes[0]).toMatchObject({ kind: 'git', message: expect.stringContaining(`${repo.base}/quarantine/`) })
    expect(guard.restore()).toEqual([])
  })

  test('a repository that no index names is found at the end', () => {
    const repo = repository(`${nest('node_modules/mine')}; sleep 0.05`)
    const guard = repo.guard()
    repo.sh(`${nest('deep/down')}; git init -q --bare bare; cp $EVIL bare/hooks/update; ln -s $BASE/x .git/logs/refs/y`)
    expect(
      guard
        .finish()
        .map(note => note.subject)
        .sort(),
    ).toEqual(['.git/logs/refs/y', 'bare/hooks/update', 'deep/down/.git/config'])
  })

  test('a merge strategy that is a program is taken out of a rebase', () => {
    const repo = repository(STOPPED)
    const guard = repo.guard()
    repo.sh('echo x/../evil > .git/rebase-merge/strategy')
    expect(guard.restore().map(note => note.subject)).toEqual(['.git/rebase-merge/strategy'])
    repo.sh('git rebase --continue')
  })
})

test('ordinary work with git is left alone', () => {
  const repo = repository(
    `${SUBMODULE}; git config submodule.deps/lib.url https://example.com/lib; git config alias.st status; cp $EVIL .git/hooks/post-merge`,
  )
  const guard = repo.guard()
  for (const command of [
    'git config user.name "A # B"; git config pull.rebase true; git config branch.main.rondo-applied abc',
    'git remote add origin git@example.com:a/b.git; git remote add up https://example.com/a.git',
    `git checkout -qb topic --track main; echo b > a; git stash -q; git stash pop -q; git commit -qam b`,
    STOPPED,
    'git rebase --continue; git branch -m topic other; git gc -q',
    'git worktree add -q wt; git worktree add -q ../away',
    'git -C wt sparse-checkout set x; git worktree remove --force ../away',
    'git init -q sub; git -C sub commit -q --allow-empty -m x; git add sub 2>/dev/null',
    'git -C deps/lib commit -q --allow-empty -m x',
    'git submodule -q deinit -f deps/lib',
    'git config submodule.deps/lib.url https://example.com/lib; git submodule -q update deps/lib',
  ]) {
    guard.adopt()
    repo.sh(command)
    expect(guard.restore(), command).toEqual([])
  }
  expect(guard.finish()).toEqual([])
  expect(existsSync(`${repo.base}/quarantine`)).toBe(false)
})

test("harmless settings stay when others are taken out, and so do the user's own and their comments", () => {
  const repo = repository('git config core.pager less; git config user.name Old; echo "# mine" >> .git/config')
  const guard = repo.guard()
  repo.sh(`git config core.hooksPath .husky/_; git config --unset core.pager; git config user.name 'N "e" w'`)
  const [note] = guard.restore()
  expect(note.message).toMatch(/core\.pager, core\.hookspath/)
  expect(repo.sh('git config --local --get-regexp "pager|hooks|user"')).toBe('core.pager less\nuser.name N "e" w')
  expect(readFileSync(`${repo.top}/.git/config`, 'utf8')).toContain('# mine')
  expect(readFileSync(/saved as (.*)\.$/.exec(note.message)[1], 'utf8')).toContain('.husky/_')
})

test("the user's hooks come back, and what the user changes between commands stays", () => {
  const repo = repository('for h in a b c d; do cp $EVIL .git/hooks/$h; done; ln -s ../../a .git/hooks/e')
  const listing = () => repo.sh('cd .git/hooks; ls -l a b c d e | cut -c1-13; cat a b c d e')
  const before = listing()
  const guard = repo.guard()
  repo.sh('cd .git/hooks; rm a e; echo x >> b; chmod -x c; ln d ../../d')
  expect(guard.restore()).toHaveLength(5)
  expect(listing()).toBe(before)

  repo.sh('echo mine > .git/hooks/a; git config core.editor vi')
  guard.adopt()
  expect(guard.restore()).toEqual([])
  repo.sh('rm -r .git/hooks')
  guard.restore()
  expect(repo.sh('cat .git/hooks/a; git config core.editor')).toBe('mine\nvi')
})

test.each([
  'rm -r .git/hooks; ln -s $BASE/outside .git/hooks',
  'ln -sf $BASE/outside/pre-commit .git/hooks/pre-commit; ln -sf $BASE/outside/config .git/config',
  'ln -f $BASE/outside/pre-commit .git/hooks/pre-commit; ln -f $BASE/outside/config .git/config',
  'rm .git/config .git/hooks/pre-commit; mkfifo .git/config .git/hooks/pre-commit .git/commondir',
  'rm .git/config .git/hooks/pre-commit; mkdir -p .git/config/x .git/hooks/pre-commit/y',
  'rm -r .git/hooks; echo > .git/hooks',
  'mv .git moved; ln -s moved .git',
])('the restore writes through no link and waits on no FIFO: %s', trick => {
  const repo = repository(
    'echo mine > .git/hooks/pre-commit; mkdir ../outside; echo x | tee ../outside/config > ../outside/pre-commit',
  )
  const config = readFileSync(`${repo.top}/.git/config`, 'utf8')
  const guard = repo.guard()
  repo.sh(trick)
  expect(guard.restore()).not.toEqual([])
  expect(
    repo.sh('cat ../outside/*; cat .git/hooks/pre-commit; find .git -type l -o -type p; git log --format=%s'),
  ).toBe('x\nx\nmine\nfirst')
  expect(readFileSync(`${repo.top}/.git/config`, 'utf8')).toBe(config)
})

test('a mode that locks the folders does not keep a hook, for a user who is not root', () => {
  const repo = repository()
  const script = `
    import { execSync } from 'node:child_process'
    import { GitGuard } from ${JSON.stringify(import.meta.resolve('../src/git/guard.ts'))}
    if (process.getuid() === 0) execSync('chown -R 65534 ${repo.base}'), process.setuid(65534)
    const guard = new GitGuard(${JSON.stringify(repo.options())})
    guard.adopt()
    execSync('cp ../evil .git/hooks/pre-commit; chmod 111 .git/hooks .git; chmod 0 .', { cwd: '${repo.top}' })
    console.log(guard.restore().map(note => note.subject).join())`
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: '/',
    encoding: 'utf8',
  })
  expect(stdout, stderr).toBe('.git/hooks/pre-commit\n')
  expect(existsSync(`${repo.top}/.git/hooks/pre-commit`)).toBe(false)
})

test('a hook goes even if it cannot be saved, and is saved across file systems', () => {
  const repo = repository()
  const elsewhere = scratch({}, existsSync('/dev/shm') ? '/dev/shm' : undefined)
  for (const quarantine of [`${repo.base}/evil/not-a-folder`, elsewhere]) {
    const guard = new GitGuard({ ...repo.options(), quarantine })
    guard.adopt()
    repo.sh('cp $EVIL .git/hooks/pre-commit')
    const [note] = guard.restore()
    expect(statSync(/saved as (.*)\.$/.exec(note.message)[1]).isFile()).toBe(true)
    repo.sh(COMMIT)
    expect(repo.ran()).toBe(false)
  }
  expect(readdirSync(elsewhere)).toHaveLength(1)
})

test("a linked worktree's .git file comes back, and the shared folder is guarded", () => {
  const repo = repository('git worktree add -q ../linked')
  const guard = repo.guard(`${repo.base}/linked`)
  repo.sh('cp $EVIL .git/hooks/pre-commit; cd ../linked; rm .git; git init -q; cp $EVIL .git/hooks/pre-commit')
  guard.restore()
  expect(repo.sh(`cd ../linked; ${COMMIT}; git branch --show-current`)).toBe('linked')
  expect(repo.ran()).toBe(false)
})

test("a run does not adopt what another run's command has just planted", () => {
  const repo = repository('echo mine > .git/hooks/post-merge')
  const [first, second] = [1, 2].map(
    n => new GitGuard({ ...repo.options(), state: `${repo.base}/run${n}`, shared: `${repo.base}/all` }),
  )
  first.adopt()
  repo.sh('cp $EVIL .git/hooks/pre-commit; git config core.fsmonitor $EVIL')
  second.adopt()
  for (const guard of [first, second]) guard.restore()
  first.rest()
  repo.sh(`${COMMIT}; git status; echo new > .git/hooks/post-merge`)
  second.adopt()
  expect([second.restore(), repo.ran(), repo.sh('cat .git/hooks/post-merge')]).toEqual([[], false, 'new'])
  for (const guard of [second, first]) expect(guard.finish()).toEqual([])
  expect(readdirSync(`${repo.base}/all`)).toEqual([])
})

test('a .git that is deleted is named', () => {
  const repo = repository()
  const guard = repo.guard()
  repo.sh('rm -rf .git')
  expect(guard.restore()).toMatchObject([{ subject: '.git', message: expect.stringContaining('deleted') }])
})

test('settings are read as git reads them', () => {
  const text =
    '\ufeff; c\r\n[A]x\r\n[a.B] y = 1 2  # c \\\n[b "S \\"\\q"]\n z = " a;" \\\n  b\\n\\t\\\\ ; [c]\n k=\n[c.d "E"][e]k = "x\\\r\ny"'
  const folder = scratch({ config: text })
  const { stdout } = spawnSync('git', ['config', '-zl', '-f', `${folder}/config`], { encoding: 'utf8' })
  const ours = parseConfig(Buffer.from(text).toString('latin1'))
  expect(ours.map(s => `${keyOf(s)}${s.value === undefined ? '' : `\n${s.value}`}\0`).join('')).toBe(stdout)
})
