import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { describe, expect, test, vi } from 'vitest'
import { changedFiles, hashMatches, Workspace } from '../src/index.ts'
import { COMMIT, repository, sh } from './repository.ts'

const environment = createEnvironment()

function folder(setup) {
  const cwd = scratch({ 'a.txt': 'a', 'src/b.txt': 'b', '.gitignore': 'build/\n' })
  sh(cwd, setup)
  return cwd
}

/** The files that `command` changes, or null if the digest stays the same. */
async function effectOf(cwd, command, workspace = new Workspace(cwd, { environment })) {
  const before = await workspace.fingerprint()
  sh(cwd, command)
  const after = await workspace.fingerprint()
  expect((await new Workspace(cwd, { environment }).fingerprint()).digest).toBe(after.digest)
  return before.digest === after.digest ? null : changedFiles(before.files, after.files)
}

describe.each([
  ['in git, before the first commit', 'git init -q && git add a.txt'],
  ['outside git', 'true'],
])('%s', (_, setup) => {
  test('edits of the same size, new files, deletions, modes and links are changes', async () => {
    const cwd = folder(setup)
    const workspace = new Workspace(cwd, { environment })
    expect(await effectOf(cwd, 'printf x > a.txt; echo c > src/c.txt; rm src/b.txt', workspace)).toEqual([
      'a.txt',
      'src/b.txt',
      'src/c.txt',
    ])
    expect(await effectOf(cwd, 'chmod +x a.txt; ln -s nowhere link', workspace)).toEqual(['a.txt', 'link'])
  })

  test('writing the same bytes again is no change', async () => {
    expect(await effectOf(folder(setup), 'rm a.txt; printf a > a.txt; touch src/b.txt')).toBeNull()
  })

  test('any file name is seen', async () => {
    const cwd = folder(setup)
    const names = ['-x y', 'line\nbreak', 'é"日本'].sort()
    const raw = Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from([0xff])])
    const workspace = new Workspace(cwd, { environment })
    for (const content of ['1', '2']) {
      const before = await workspace.fingerprint()
      for (const name of names) writeFileSync(`${cwd}/${name}`, content)
      if (process.platform === 'linux') writeFileSync(raw, content)
      const changed = changedFiles(before.files, (await workspace.fingerprint()).files)
      expect(changed).toEqual(process.platform === 'linux' ? [...names, '\ufffd'] : names)
    }
  })

  test('a pipe is not opened', async () => {
    expect(await effectOf(folder(setup), 'rm a.txt; mkfifo a.txt')).toEqual(['a.txt'])
  })
})

test('ignored files and staging are no change, and a commit is one', async () => {
  const cwd = folder(`git init -q && ${COMMIT} && echo new > new.txt`)
  expect(await effectOf(cwd, 'mkdir build; echo x > build/out; git add new.txt')).toBeNull()
  expect(await effectOf(cwd, COMMIT)).toEqual([])
  expect(await effectOf(cwd, `echo more >> a.txt && ${COMMIT}`)).toEqual(['a.txt'])
})

test('an edit is seen though git was told to overlook it and its time was put back', async () => {
  const cwd = folder(`git init -q && ${COMMIT} && git update-index --assume-unchanged a.txt && cp -p a.txt .git/ref`)
  vi.setSystemTime(Date.now() + 60_000)
  const changed = await effectOf(cwd, 'printf z > a.txt; touch -r .git/ref a.txt').finally(() => vi.useRealTimers())
  expect(changed).toEqual(['a.txt'])
})

test('a subfolder sees only itself, even one that the repository ignores', async () => {
  const cwd = folder(`git init -q && ${COMMIT} && mkdir build`)
  expect(await effectOf(`${cwd}/src`, 'echo x > ../a.txt; echo x > b.txt')).toEqual(['b.txt'])
  expect(await effectOf(`${cwd}/build`, 'echo x > out')).toEqual(['out'])
})

test('a repository inside the repository is seen', async () => {
  const cwd = folder(`git init -q && git init -q inner && (cd inner && echo 1 > f && ${COMMIT})`)
  expect(await effectOf(cwd, 'echo 2 > inner/f')).toEqual(['inner/f'])
})

test("the repository's config runs nothing, and its index is left alone", async () => {
  const cwd = folder(`git init -q && ${COMMIT}`)
  const marker = `${scratch()}/ran`
  writeFileSync(`${cwd}/.git/mark`, `#!/bin/sh\ntouch ${marker}\ncat\n`, { mode: 0o755 })
  sh(cwd, `cp .git/mark .git/hooks/post-index-change; echo '* filter=f' > .gitattributes; touch .git/index.lock`)
  sh(cwd, `git config core.fsmonitor ${cwd}/.git/mark; git config filter.f.clean ${cwd}/.git/mark`)
  utimesSync(`${cwd}/a.txt`, 1, 1)
  const index = readFileSync(`${cwd}/.git/index`)
  expect(await effectOf(cwd, 'mkdir build; echo x > build/out; printf z > src/b.txt')).toEqual(['src/b.txt'])
  expect(existsSync(marker)).toBe(false)
  expect(readFileSync(`${cwd}/.git/index`)).toEqual(index)
})

test('a caller who waits for a scan sees what changed while it ran', async () => {
  const cwd = folder('true')
  const workspace = new Workspace(cwd, { environment })
  const first = workspace.fingerprint()
  await new Promise(setImmediate)
  writeFileSync(`${cwd}/late.txt`, '')
  const second = workspace.fingerprint()
  const third = workspace.fingerprint()
  await first
  expect((await second).files.map(([path]) => path)).toContain('late.txt')
  expect(await third).toBe(await second)
})

test('globs match ignored, hidden and linked files, and generated folders only by name', async () => {
  const cwd = folder('git init -q; mkdir -p build node_modules/x; touch build/c.txt .d.txt node_modules/x/e.txt')
  sh(cwd, 'ln -s a.txt link.txt')
  const paths = async (...globs) => (await hashMatches(cwd, globs, environment)).map(([path]) => path)
  expect(await paths('**/*.txt', '!src')).toEqual(['.d.txt', 'a.txt', 'build/c.txt', 'link.txt'])
  expect(await paths('node_modules/x', './src/', `${cwd}/a.txt`)).toEqual([
    'a.txt',
    'node_modules/x/e.txt',
    'src/b.txt',
  ])
})

async function changesBy(command, cwd, options) {
  const workspace = new Workspace(cwd, { environment, ...options })
  const before = await workspace.fingerprint()
  sh(cwd, command)
  return changedFiles(before.files, (await workspace.fingerprint()).files)
}

test('a submodule that is not checked out is a folder like any other', async () => {
  const cwd = repository(`git clone -q . sub; ${COMMIT}; rm -rf sub; mkdir sub`)
  expect(await changesBy('touch sub/x', cwd, { ignored: true })).toEqual(['sub/x'])
})

test('ignored files can be watched, without dependencies and large folders', async () => {
  const cwd = repository(`printf '*.log\\nnode_modules\\ntarget\\n' >> .gitignore; mkdir build node_modules target
    cd target; seq 1001 | xargs touch`)
  const work = 'echo $$ | tee build/plan.md src/a.log node_modules/x target/1'
  expect(await changesBy(work, cwd, { ignored: true })).toEqual(['build/plan.md', 'src/a.log'])
  expect(await changesBy(work, cwd)).toEqual([])
})

test('a digest is what earlier releases stored in their journals for the same files', async () => {
  const cwd = folder('git init -q; mkdir build; printf x > build/out; ln -s a.txt link; chmod +x a.txt')
  expect((await new Workspace(cwd, { environment, ignored: true }).fingerprint()).digest).toBe(
    '5458677e6b10596d4fecd2ff302aa4fd8c36a1d9',
  )
})
