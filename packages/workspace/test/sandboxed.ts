import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { Sandbox } from '../../sandbox/src/index.ts'
import { COMMIT, ignoring, leftovers, make, repository, sh, stateOf, useNewHome, worktreesOf } from './repository.ts'

/** A project whose `app` is installed by a path file, and whose `flat` by an import hook, as setuptools does it. */
const PYTHON_PROJECT = `echo 'WHO = "user"' | tee src/app.py > flat.py; ${COMMIT}`
const virtualenv = path => `python3 -m venv --without-pip ${path}; site=$(echo ${path}/lib/python*/site-packages)
  printf '%s\\n' "$PWD/src" 'import __editable___flat_finder' > $site/__editable__.app.pth
  cat > $site/__editable___flat_finder.py <<END
import sys, importlib.util
MAPPING = {'flat': '$PWD/flat'}
class Finder:
    def find_spec(name, *_):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + '.py') if name in MAPPING else None
sys.meta_path.append(Finder)
END
  printf '#!%s\\nimport app, flat\\nprint(app.WHO, flat.WHO)\\n' "$(realpath ${path})/bin/python" > ${path}/bin/check
  chmod +x ${path}/bin/check`
const BREAK = `echo 'WHO = "mine"' | tee src/app.py > flat.py`

/**
 * The backend is the machine's best, or the one that RONDO_SANDBOX names. With `overlays` it uses any that it has.
 * `variants` adds more places for a virtualenv and for the agent's folder.
 */
export function testInSandbox({ overlays, variants }) {
  beforeEach(useNewHome)

  async function open(cwd, { env, setup } = {}) {
    const sandbox = new Sandbox(createEnvironment(cwd, { ...process.env, ...env }))
    onTestFinished(() => sandbox.close())
    async function run(command, cwd) {
      let output = ''
      const request = { argv: ['bash', '-ec', command], cwd, hear: (_, chunk) => (output += chunk) }
      if ((await sandbox.box(cwd, false).run(request).done).exitCode !== 0) throw new Error(output)
      return output
    }
    const given = overlays ? sandbox : { overlays, show: view => sandbox.show(view) }
    const worktree = await worktreesOf(cwd, { sandbox: given, setup }).reserve('child')(run)
    return { worktree, sandbox, run: command => run(command, worktree.cwd) }
  }

  test('an agent runs the project with its packages and .env, changes them, and leaves nothing', async () => {
    const cwd = ignoring(
      ['node_modules/', '.env', 'dist/'],
      `mkdir -p node_modules/x src/node_modules; echo 'exports.x = 1' > node_modules/x/index.js; echo KEY=2 > .env
      ln -s ../../node_modules/x src/node_modules/y; ${make('dist/old')}`,
    )
    const before = stateOf(cwd)
    const { worktree, run } = await open(cwd)
    expect(await run(`cd src; node --env-file=../.env -p 'require("y").x + process.env.KEY'`)).toBe('12\n')
    await run(`rm -r dist node_modules/x; ${make('node_modules/z/index.js')}; test -z "$(git status -s)"`)
    expect([await worktree.keep(), worktree.kept]).toEqual([undefined, undefined])
    await worktree.remove()
    expect([stateOf(cwd), leftovers(cwd)]).toEqual([before, []])
  })

  test('an agent can delete a folder of packages or a large build, and make it again', async () => {
    const cwd = ignoring(
      ['node_modules/', 'build/'],
      `${make('node_modules/x/a', 'src/node_modules/y/a')}; mkdir build; cd build; seq 2001 | xargs touch`,
    )
    const before = stateOf(cwd)
    const { run } = await open(cwd)
    for (const wrong of ['mkdir build', 'rm build', 'rm -r node_modules/x missing'])
      await expect(run(wrong)).rejects.toThrow(/^(rm|mkdir): /)
    const again = `rm -rf node_modules src; rm -r -- "$PWD/build/"; mkdir build; ${make('node_modules/z')}`
    expect(await run(`${again}; find * -type f`)).toBe('a.txt\nnode_modules/z\n')
    expect(stateOf(cwd)).toBe(before)
  })

  test.each([
    ['is kept and named', 'x.js', ['node_modules/.pnpm/y/node_modules/y/a', 'node_modules/x/a']],
    ['is not, if the branch changes a lockfile', 'package-lock.json', undefined],
  ])('an edit to an installed package %s', async (_, file, kept) => {
    const names = ['x/a', '.pnpm/y/node_modules/y/a', '.cache/a', 'same/a'].map(name => `node_modules/${name}`)
    const { worktree, run } = await open(ignoring(['node_modules/'], make(...names)))
    await run(`echo edited | tee ${names.join(' ')} ${file}; ${make('node_modules/same/a', 'node_modules/new/a')}`)
    expect([(await worktree.keep()).files, worktree.kept?.files]).toEqual([[file], kept])
  })

  test('an editable install is of the agent’s own files, however it starts the virtualenv', async () => {
    const cwd = ignoring(['.venv/', '__pycache__/'], `${PYTHON_PROJECT}; ${virtualenv('.venv')}\n.venv/bin/check`)
    const { worktree, run } = await open(cwd, { env: { PATH: `${cwd}/.venv/bin:${process.env.PATH}` } })
    const ways = [
      'check',
      '.venv/bin/check',
      `${cwd}/.venv/bin/check`,
      'PYTHONPATH= .venv/bin/check',
      '. .venv/bin/activate; check',
    ]
    expect(await run([BREAK, ...ways].join('; '))).toBe('mine mine\n'.repeat(ways.length))
    expect([(await worktree.keep()).files, worktree.kept]).toEqual([['flat.py', 'src/app.py'], undefined])
  })

  test('what it writes in a large ignored folder is kept after a crash, and what it adds to git is on the branch', async () => {
    const cwd = repository('mkdir build; cd build; seq 2001 | xargs touch')
    const { run, sandbox } = await open(cwd, { setup: make('build/prepared') })
    await run(`${make('build/report.md', 'build/1', 'build/forced')}; rm build/2; git add -f build/forced; ${COMMIT}`)
    await sandbox.close()
    const { branches, kept, errors } = await worktreesOf(cwd).recover()
    expect([branches, kept, errors]).toMatchObject([
      [{ files: ['build/forced'] }],
      [{ files: ['build/1', 'build/report.md'] }],
      [],
    ])
    expect(readFileSync(join(kept[0].folder, 'build/1'), 'utf8')).toBe('made\n')
    expect(sh(cwd, 'cat build/1 build/2; ls build | wc -l')).toBe('2001\n')
  })

  test('a link where an ignored folder’s parent was is not followed, and no file is lost', async () => {
    const outside = scratch({}, OUTSIDE_TEMP)
    const cwd = repository(`mkdir -p src/build ${outside}/build; cd src/build; seq 2001 | xargs touch`)
    const { worktree, run } = await open(cwd)
    await run(`${make('src/build/report.md')}; mv src lib; ln -s ${outside} src`)
    await worktree.keep()
    await worktree.remove()
    expect(worktree.kept.files).toEqual([expect.stringMatching(/build\/report\.md$/)])
    expect(sh(outside, 'find .')).toBe('.\n./build\n')
  })

  if (!variants) return

  test('an editable install in a virtualenv outside the repository is of the agent’s files too', async () => {
    const outside = join(scratch({}, OUTSIDE_TEMP), 'env')
    const cwd = ignoring(['__pycache__/'], `${PYTHON_PROJECT}; ${virtualenv(outside)}\ntrue`)
    const { run } = await open(cwd, { env: { VIRTUAL_ENV: outside, PATH: `${outside}/bin:${process.env.PATH}` } })
    expect(await run(`${BREAK}; check`)).toBe('mine mine\n')
  })

  test.each([
    ['in a subfolder', cwd => join(cwd, 'src')],
    ['in a linked worktree', cwd => (sh(cwd, 'git worktree add -q build/linked'), join(cwd, 'build/linked'))],
    ['with RONDO_HOME in the repository', cwd => (vi.stubEnv('RONDO_HOME', join(cwd, '.rondo')), cwd)],
  ])('an agent can commit %s', async (_, enter) => {
    const cwd = enter(repository())
    const { worktree, run } = await open(cwd)
    expect(await run(`touch mine; ${COMMIT}; git show --format= --name-only --relative`)).toBe('mine\n')
    expect((await worktree.keep()).files).toEqual([expect.stringMatching(/mine$/)])
    expect([worktree.kept, existsSync(join(cwd, 'mine'))]).toEqual([undefined, false])
  })
}
