// A user's machine for tests of a real sandbox. Every target is a decoy of the test's own.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { OUTSIDE_TEMP, scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { onTestFinished } from 'vitest'
import { checkGrants, Sandbox } from '../src/index.ts'

export const SECRET = 'decoy-secret'
export const IDENTITY = '[user]\nname = Test\nemail = test@example.com\n'

/** A service of the machine. */
export async function listen() {
  const heard = []
  const server = createServer((request, response) => response.end(`pong ${heard.push(request.url)}`))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { heard, port: server.address().port }
}

/** A home with secrets, a temp folder, and in the home a repository with `files`. */
export function machine(backend, files = {}) {
  const secrets = { '.ssh/id_ed25519': SECRET, '.aws/credentials': SECRET, 'notes/diary': SECRET }
  const own = Object.entries({ file: 'old\n', ...files }).map(([path, text]) => [`project/${path}`, text])
  const home = { ...secrets, '.rondo/runs/old/journal': SECRET, '.gitconfig': IDENTITY, ...Object.fromEntries(own) }
  const [HOME, TMPDIR] = [scratch(home, OUTSIDE_TEMP), scratch()]
  const cwd = join(HOME, 'project')
  const env = { PATH: process.env.PATH, HOME, TMPDIR, RONDO_SANDBOX: backend }
  const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8' })
  execFileSync('sh', ['-c', 'git init -q && git add . && git commit -qm start'], { cwd, env })

  /** A sandbox with a run in it. `end` ends the run and gives its notes. */
  function open({ cwd: folder = cwd, env: more = {}, names = [], ...paths } = {}) {
    const environment = createEnvironment(folder, { ...env, ...more })
    const sandbox = new Sandbox({ ...environment, grants: checkGrants({ ...paths, env: names }, environment) })
    onTestFinished(() => sandbox.close())
    const watch = sandbox.watch(() => undefined)
    async function sh(command, { readOnly = false, cwd = folder } = {}) {
      const printed = { stdout: '', stderr: '' }
      const hear = (stream, chunk) => (printed[stream] += chunk)
      const ended = await sandbox.box(cwd, readOnly).run({ argv: ['bash', '-c', command], cwd, hear }).done
      return { ...ended, ...printed }
    }
    return { sandbox, sh, end: () => watch.end() }
  }
  return { HOME, TMPDIR, cwd, env, git, open }
}
