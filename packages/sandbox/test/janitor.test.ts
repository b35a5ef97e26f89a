import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { scratch, sleep, until } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { Janitor } from '../src/janitor.ts'
import { repository } from './repositories.ts'

/** A host with a guard and a janitor, which then runs `more` and waits to be killed. */
async function startHost(repo, more) {
  const script = `
    import { GitGuard } from ${JSON.stringify(import.meta.resolve('../src/git/guard.ts'))}
    import { Janitor } from ${JSON.stringify(import.meta.resolve('../src/janitor.ts'))}
    const janitor = new Janitor(${JSON.stringify(`${repo.base}/run`)})
    const guard = new GitGuard(${JSON.stringify(repo.options())})
    guard.adopt()
    ${more}
    console.log('ready')
    process.stdin.resume()`
  const host = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => void host.kill('SIGKILL'))
  await once(host.stdout, 'data')
  return host
}

test("when the host is killed, git is put right once the commands are gone, and the run's folder goes", async () => {
  const repo = repository('echo mine > .git/hooks/post-merge')
  const command = spawn('sh', ['-c', 'read go; cp ../evil .git/hooks/pre-commit'], { cwd: repo.top })
  onTestFinished(() => void command.kill('SIGKILL'))
  const host = await startHost(repo, `janitor.waitFor(${command.pid})`)
  repo.sh('rm .git/hooks/post-merge; mkdir -p ../run/tmp/a/b; ln -s $PWD ../run/tmp/link; chmod 0 ../run/tmp/a')
  host.kill('SIGKILL')
  await sleep(300)
  expect(existsSync(`${repo.base}/run`)).toBe(true)
  command.stdin.end('\n')
  await until(() => !existsSync(`${repo.base}/run`))
  expect(repo.sh('ls .git/hooks | grep -v sample')).toBe('post-merge')
  expect(readFileSync(`${repo.base}/quarantine/notes.txt`, 'utf8')).toContain('.git/hooks/pre-commit')
})

test('what the user changed while nothing ran stays when the host is killed', async () => {
  const repo = repository()
  const host = await startHost(repo, 'guard.restore(), guard.rest()')
  repo.sh('echo mine > .git/hooks/pre-commit')
  host.kill('SIGKILL')
  await until(() => !existsSync(`${repo.base}/run`))
  expect(repo.sh('cat .git/hooks/pre-commit')).toBe('mine')
})

test('an orderly end deletes the folder', async () => {
  const folder = `${scratch({ 'run/tmp/a': '' })}/run`
  await new Janitor(folder).close()
  expect(existsSync(folder)).toBe(false)
})
