import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { Fleet, git } from '@rondo/testkit/fleet'
import { expect, onTestFinished, test, vi } from 'vitest'
import { GitRemote, locateRemote } from '../src/remote.ts'
import { repositoryOf } from './repository.ts'

function setUp() {
  const fleet = new Fleet({ 'src/a.txt': 'a\n' })
  const [userConfig, mark, runId] = [join(fleet.folder, 'gitconfig'), join(fleet.folder, 'mark'), randomUUID()]
  vi.stubEnv('RONDO_HOME', scratch())
  vi.stubEnv('GIT_CONFIG_GLOBAL', userConfig)
  onTestFinished(() => (vi.unstubAllEnvs(), fleet.close()))
  const open = (cwd, url = fleet.remote) => new GitRemote(repositoryOf(cwd), url, runId)
  async function send(remote, text = 'ü') {
    const parcel = { runId, commit: await remote.wrap(text), tag: 'task' }
    await remote.send(parcel)
    return parcel
  }
  return { fleet, userConfig, mark, runId, open, send }
}

test("nothing that an agent could put in a repository's or a local remote's config or hooks is used", async () => {
  const { fleet, mark, runId, open, send } = setUp()
  const [cwd, touch] = [fleet.clone(), `touch '${mark}'`]
  git(cwd, 'config', `url.${scratch()}.insteadOf`, fleet.remote)
  git(cwd, 'config', `remote.${fleet.remote}.receivepack`, touch)
  git(fleet.remote, 'config', 'core.alternateRefsCommand', touch)
  writeFileSync(join(fleet.remote, 'objects/info/alternates'), join(cwd, '.git/objects'))
  for (const hook of [join(cwd, '.git/hooks/pre-push'), join(fleet.remote, 'hooks/pre-receive')]) {
    writeFileSync(hook, `#!/bin/sh\n${touch}\n`, { mode: 0o755 })
  }
  const parcel = await send(open(cwd))
  expect(await open(cwd).list(runId)).toEqual([parcel])
  expect(existsSync(mark)).toBe(false)
})

test("the user's own transport settings are used", async () => {
  const { fleet, userConfig, mark, open, send } = setUp()
  const [cwd, other] = [fleet.clone(), fleet.clone()]
  // It stands in for ssh, and runs git's command on this machine.
  const ssh = join(scratch({ ssh: `for last; do :; done; echo user >> '${mark}'; exec sh -c "$last"` }), 'ssh')
  git(cwd, 'config', '--file', userConfig, 'core.sshCommand', `sh ${ssh}`)
  git(cwd, 'config', 'core.sshCommand', `echo planted >> '${mark}'`)
  const url = `example.invalid:${fleet.remote}`
  const parcel = await send(open(cwd, url))
  const receiver = open(other, url)
  expect(await receiver.receive(parcel)).toBe(true)
  expect(await receiver.unwrap(parcel.commit)).toBe('ü')
  expect(readFileSync(mark, 'utf8')).toMatch(/^(user\n)+$/)
})

test('a fetch never cleans up the repository, whose refs it cannot see', async () => {
  const { fleet, userConfig, open, send } = setUp()
  const [cwd, other] = [fleet.clone(), fleet.clone()]
  writeFileSync(
    userConfig,
    '[gc]\nautoPackLimit = 1\nautoDetach = false\npruneExpire = now\n[fetch]\nunpackLimit = 1\n',
  )
  git(other, 'branch', 'side', git(other, 'commit-tree', '-m', 'Side', 'HEAD^{tree}'))
  await open(other).receive(await send(open(cwd)))
  expect(git(other, 'log', '--format=%s', 'side')).toBe('Side')
})

test('what is not on the remote is told from a remote that is not there', async () => {
  const { fleet, runId, open } = setUp()
  const [cwd, parcel] = [fleet.clone(), { runId, commit: 'a'.repeat(40), tag: 'files' }]
  expect(await open(cwd).receive(parcel)).toBe(false)
  await expect(open(cwd, scratch()).receive(parcel)).rejects.toThrow('git fetch failed')
})

test("a folder that was sent is used only if it is one of the commit's", async () => {
  const { fleet, open } = setUp()
  const cwd = fleet.clone()
  const arrive = prefix => open(cwd).snapshotOf({ base: git(cwd, 'rev-parse', 'HEAD'), prefix })
  expect((await arrive('src')).repository.prefix).toBe('src')
  for (const prefix of ['..', '/etc', 'src/a.txt', '.git'])
    await expect(arrive(prefix)).rejects.toThrow('holds no file')
})

test('a remote is a name, a path or a URL without credentials', async () => {
  const { fleet } = setUp()
  const cwd = fleet.clone()
  const locate = given => locateRemote(repositoryOf(join(cwd, 'src')), given)
  git(cwd, 'remote', 'add', 'near', '../remote.git')
  git(cwd, 'remote', 'add', 'planted', 'ext::sh -c true')
  for (const given of ['origin', 'near', '../../remote.git']) expect(await locate(given)).toBe(fleet.remote)
  for (const url of ['git@example.invalid:a/b.git', 'ssh://git@example.invalid/b', 'https://example.invalid/b']) {
    expect(await locate(url)).toBe(url)
  }
  await expect(locate('absent')).rejects.toThrow('has no remote "absent"')
  await expect(locate('https://token@example.invalid/b')).rejects.toThrow('credential helper')
  for (const given of ['planted', '-oProxyCommand=x:y']) await expect(locate(given)).rejects.toThrow('must be a path')
})
