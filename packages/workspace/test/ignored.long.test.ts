import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, test, vi } from 'vitest'
import { hashMatches, Workspace } from '../src/index.ts'
import {
  branchesOf,
  COMMIT,
  ignoring,
  leftovers,
  make,
  repository,
  rondoHome,
  RUN,
  sh,
  stateOf,
  useNewHome,
  work,
  worktreesOf,
} from './repository.ts'

beforeEach(useNewHome)

const run = async (command, cwd) => void sh(cwd, command)
const open = (cwd, options) => worktreesOf(cwd, options).reserve('child')(run)
const filesIn = cwd =>
  sh(cwd, `find . -name .git -prune -o ! -type d -printf '%P\\n' | LC_ALL=C sort`).trim().split('\n')
const TRACKED = ['.gitignore', 'a.txt', 'src/b.txt']

test('variables and editable installs that reach the checkout through a link lead to the worktree', async () => {
  const [cwd, outside] = [repository('touch src/app.py'), scratch()]
  sh(
    outside,
    `ln -s ${cwd} link; python3 -m venv --without-pip env
    echo ${outside}/link/src > "$(echo env/lib/python*/site-packages)/app.pth"`,
  )
  vi.stubEnv('TOOLS', `${outside}/link/src`)
  const { cwd: tree, variables } = await worktreesOf(cwd).reserve('child')()
  const python = `PYTHONPATH=${variables.PYTHONPATH} ${outside}/env/bin/python -c 'import app; print(app.__file__)'`
  expect([variables.TOOLS, sh(tree, python)]).toEqual([`${tree}/src`, `${tree}/src/app.py\n`])
})

test('a worktree has the ignored files, in copies of its own, and they are not its work', async () => {
  const needed = ['.env', 'node_modules/x/index.js', 'src/é node_modules/y', 'src/parser.gen.c', 'tools/env/bin/run']
  const cwd = ignoring(
    ['*node_modules/', '.env', '*.gen.c', '__pycache__/'],
    `${make(...needed, 'src/__pycache__/b.pyc')}; echo '*' > tools/env/.gitignore`,
  )
  const before = stateOf(cwd)
  const worktree = await open(cwd)
  expect(filesIn(worktree.cwd)).toEqual([...TRACKED, ...needed, 'tools/env/.gitignore'].sort())
  expect(sh(worktree.cwd, 'git status -s; echo changed >> node_modules/x/new.js; rm -r tools .env')).toBe('')
  expect([await worktree.keep(), worktree.kept]).toEqual([undefined, undefined])
  await worktree.remove()
  expect([stateOf(cwd), leftovers(cwd), existsSync(rondoHome('kept'))]).toEqual([before, [], false])
})

test('what is large and of no known use is copied only if .worktreeinclude lists it', async () => {
  const cwd = ignoring(
    ['data/', '*.bin'],
    `${make('data/fixtures/a', 'data/raw/a')}; (cd data/raw; seq 2001 | xargs touch); truncate -s 300M model.bin`,
  )
  expect(filesIn((await open(cwd)).cwd)).toEqual(TRACKED)
  sh(cwd, `printf '\\357\\273\\277data/fixtures/\\r\\n# a\\tcomment\\r\\n../outside\\r\\n' > .worktreeinclude`)
  expect(filesIn((await open(cwd)).cwd)).toEqual([...TRACKED, '.worktreeinclude', 'data/fixtures/a'].sort())
})

test('a build does not take the user’s output for up to date, even one from the future', async () => {
  const rule = `printf 'all: build/out out.o\\nbuild/out out.o: a.txt\\n\\tcp a.txt $@\\n' > Makefile`
  const cwd = ignoring(['build/', '*.o'], `${rule}; mkdir build; make; touch -d tomorrow build/out out.o`)
  const worktree = await open(cwd)
  expect(sh(worktree.cwd, 'echo mine > a.txt; make -s; cat build/out out.o')).toBe('mine\nmine\n')
})

test('what names the checkout in a copy names the worktree, and a package’s own text is left alone', async () => {
  const cwd = ignoring(
    ['node_modules/', 'build/'],
    `mkdir -p node_modules/.bin node_modules/x build; echo "$PWD/src" > node_modules/x/index.js
    echo "NODE_PATH=$PWD/node_modules:$PWD-other" > node_modules/.bin/shim; chmod +x node_modules/.bin/shim
    echo "-I$PWD/src /var$PWD" > build/CMakeCache.txt; touch -d 2020-01-01 build/CMakeCache.txt
    ln -s "$PWD/src" node_modules/absolute; ln -s ../src node_modules/relative; ln -s ../../lib node_modules/linked`,
  )
  const { cwd: tree } = await open(cwd)
  expect(sh(tree, 'cd node_modules; cat x/index.js .bin/shim ../build/*; readlink absolute relative linked')).toBe(
    [
      ...[`${cwd}/src`, `NODE_PATH=${tree}/node_modules:${cwd}-other`, `-I${tree}/src /var${cwd}`],
      ...[`${tree}/src`, '../src', join(cwd, '../lib'), ''],
    ].join('\n'),
  )
  for (const name of ['node_modules/.bin/shim', 'build/CMakeCache.txt']) {
    expect(statSync(join(tree, name)).mode).toBe(statSync(join(cwd, name)).mode)
  }
  expect(statSync(join(tree, 'build/CMakeCache.txt')).mtime.getFullYear()).toBe(2020)
})

test('the user’s ignored files stay off the branch when the child empties .gitignore', async () => {
  const cwd = ignoring(['node_modules/', '.env', 'dist/'], make('.env', 'node_modules/x', 'dist/old'))
  const { branch } = await work(cwd, `: > .gitignore; ${make('node_modules/y', 'dist/new')}`)
  expect(branch.files).toEqual(['.gitignore', 'dist/new'])
})

test('a link in place of an ignored folder, or to the checkout or worktree, stays off the branch; others are work', async () => {
  const cwd = ignoring(['node_modules/', 'data/'], make('node_modules/x'))
  const { branch, kept } = await work(
    cwd,
    `rm -r node_modules; ln -s ${cwd}/node_modules .; ln -s /usr/share src/data; ln -sf ${cwd}/a.txt a.txt
    ln -s "$PWD/src" self; ln -sr ${cwd}/src back; ln -s src/b.txt fine; ln -s /usr/bin/env system; ${COMMIT}`,
  )
  expect(branch.files).toEqual(['fine', 'system'])
  expect(kept.files).toEqual(['a.txt', 'back', 'self', 'src/data'])
  expect(await work(cwd, `rm -r node_modules; ln -s ${cwd}/node_modules .; ${COMMIT}`)).toEqual({})
})

test('ignored files that the child made or changed are kept, but not packages, caches or what it was given', async () => {
  const cwd = ignoring(
    ['out/', '*.log', 'node_modules/', 'env/', '__pycache__/'],
    make('out/old', 'out/edited', 'out/rebuilt'),
  )
  const junk = make('out/rebuilt', 'node_modules/x', 'env/pyvenv.cfg', 'env/bin/python', 'src/__pycache__/b.pyc')
  const { branch, kept } = await work(cwd, `${make('out/report.md', 'logs/é.log')}; echo more >> out/edited; ${junk}`)
  expect(branch).toBeUndefined()
  expect(kept).toMatchObject({ label: 'child', files: ['logs/é.log', 'out/edited', 'out/report.md'], total: 3 })
  expect(readFileSync(join(kept.folder, 'out/edited'), 'utf8')).toBe('made\nmore\n')
  expect(leftovers(cwd)).toEqual([])
})

test('a recovery keeps and names them too, and follows no link', async () => {
  const [cwd, outside] = [repository(make('build/old')), scratch({ secret: 'mine' })]
  sh((await open(cwd)).cwd, `${make('build/report.md')}; ln -s ${outside} build/link`)
  const found = await worktreesOf(cwd).recover()
  expect(found).toMatchObject({ branches: [], errors: [], kept: [{ files: ['build/link', 'build/report.md'] }] })
  expect(await worktreesOf(cwd).recover()).toEqual(found)
  expect([filesIn(outside), leftovers(cwd)]).toEqual([['secret'], []])
})

test('what the set-up command makes or changes is not the child’s work', async () => {
  const cwd = repository()
  const options = { setup: `${make('build/generated', 'lock.json')}; sed -i 1s/1/setup/ a.txt` }
  const { branch, kept } = await work(cwd, 'test -e build/generated; echo mine >> a.txt', options)
  expect([branch.files, kept]).toEqual([['a.txt'], undefined])
  expect(sh(cwd, `git diff --numstat ${branch.base} ${branch.name}`)).toBe('1\t0\ta.txt\n')
})

test('a merged worktree has the present files and each branch that fits, and a recovery discards it', async () => {
  const cwd = repository(make('build/old'))
  const branches = branchesOf(cwd, { A: 'echo one > a.txt', B: 'echo two > a.txt; touch two', C: 'touch three' })
  sh(cwd, 'echo since > src/b.txt')
  const worktrees = worktreesOf(cwd)
  const { worktree, conflicts } = await worktrees.merge(branches)
  expect(conflicts).toEqual([branches[1].name])
  expect(sh(worktree.cwd, 'cat a.txt src/b.txt build/old; ls t*; touch more')).toBe('one\nsince\nmade\nthree\n')
  expect((await worktrees.recover()).branches).toHaveLength(3)
  expect(existsSync(worktree.cwd)).toBe(false)
})

test('RONDO_HOME inside the repository is in no snapshot, copy or fingerprint', async () => {
  const [home, others] = ['build/my [rondo]', ['build/other']]
  const cwd = repository(make(`${home}/config.yml`, ...others))
  vi.stubEnv('RONDO_HOME', join(cwd, home))
  const look = async () => [
    (await new Workspace(cwd, { environment: createEnvironment(), ignored: true }).fingerprint()).files,
    await hashMatches(cwd, ['**'], createEnvironment()),
  ]
  const before = await look()
  const [, second] = [await open(cwd), await open(cwd)]
  expect(filesIn(second.cwd)).toEqual([...TRACKED, ...others].sort())
  expect(await look()).toEqual(before)
  sh(second.cwd, 'touch mine')
  expect((await second.keep()).files).toEqual(['mine'])
})

test('of a home folder that is a repository, a worktree has no keys and none of its owner’s other files', async () => {
  const cwd = ignoring(
    ['/Documents/', '/.aws/', 'node_modules/'],
    `${make('.profile')}; ${COMMIT}; ${make('.ssh/id', '.aws/node_modules/key', 'Documents/tax', 'src/node_modules/x')}
    echo '.aws' > .worktreeinclude`,
  )
  vi.stubEnv('HOME', cwd)
  vi.stubEnv('RONDO_HOME', '')
  expect(filesIn((await open(cwd)).cwd)).toEqual([...TRACKED, '.profile', 'src/node_modules/x'].sort())
})

test('a worktree that release 0.1.0 left is recovered, with its ignored files', async () => {
  const cwd = repository()
  const folder = rondoHome('worktrees', `${RUN}.0badf00d`)
  const [base, gitDir] = [sh(cwd, 'git rev-parse HEAD').trim(), join(cwd, '.git')]
  const origin = {
    repository: { top: cwd, prefix: '', gitDir, commonDir: gitDir, objectFormat: 'sha1' },
    ...{ base, label: 'old', submodules: [], pin: `refs/rondo/${RUN}.0badf00d`, branch: 'rondo-0123abcd/old-0badf00d' },
  }
  sh(
    cwd,
    `git update-ref ${origin.pin} HEAD; git clone -qs . ${folder}/tree; cd ${folder}; git init -q --bare git
    git -C git config core.bare false; cp tree/.git/index git; echo '${JSON.stringify(origin)}' > origin.json
    echo '[]' > loans.json; cd tree; ${make('mine', 'build/report.md')}; touch ../in-use`,
  )
  expect(await worktreesOf(cwd).recover()).toMatchObject({
    branches: [{ label: 'old', files: ['mine'] }],
    kept: [{ label: 'old', files: ['build/report.md'] }],
    errors: [],
  })
})

test('folders that the child locked hide no work and do not stay, for a user who is not root', async () => {
  const [cwd, home] = [repository(), scratch({}, OUTSIDE_TEMP)]
  vi.stubEnv('RONDO_HOME', home)
  const script = `
    import { execSync } from 'node:child_process'
    import { GitWorktrees } from '${new URL('../src/worktrees.ts', import.meta.url).href}'
    const environment = { cwd: process.cwd(), env: process.env, userHome: '${home}', rondoHome: '${home}' }
    if (process.getuid() === 0) {
      execSync('chown -R 65534 . "$RONDO_HOME"')
      process.setuid(65534)
    }
    const worktree = await new GitWorktrees('${RUN}', '.', environment).reserve('child')()
    execSync(process.env.WORK, { cwd: worktree.cwd })
    const { files } = await worktree.keep()
    await worktree.remove()
    console.log(JSON.stringify([files, worktree.kept.files]))`
  vi.stubEnv('HOME', home)
  vi.stubEnv('SCRIPT', script)
  vi.stubEnv(
    'WORK',
    `${make('new/deep/work', 'build/mod/x', 'build/.cache/y')}; chmod 0 new/deep new; chmod -R a-w build`,
  )
  expect(JSON.parse(sh(cwd, `'${process.execPath}' --input-type=module -e "$SCRIPT"`))).toEqual([
    ['new/deep/work'],
    ['build/mod/x'],
  ])
  expect(sh(home, 'ls worktrees')).toBe('')
})
