import { execFile, execFileSync, spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { callTool, CLI, never, NODE, scratch, testNeeding, until } from '@rondo/testkit'
import { user } from './user.ts'

const SCRIPT = `return parallel(Object.entries(args).map(([label, command]) => () => agent(command, { label, isolation: 'worktree' })))`
export const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n'
export const COMMIT = 'git add -A; git -c user.name=t -c user.email=t@example.com commit -qm c'
/** Every name outside .git, with its kind, mode, owner and content. */
export const VIEW = `{ find . -name .git -prune -o -printf '%p %y %m %U %l\\n'; find . -name .git -prune -o -type f -exec cksum {} +; } | sort`
/** The command, as a user who is not root and owns the test's files. */
export const AS_USER = 'unshare --map-user=1000 --map-group=1000 "$NODE" "$CLI"'

export const testInNamespace = testNeeding(
  'user namespaces',
  spawnSync('unshare', ['-rm', 'true']).status !== 0 && "They need Linux, and util-linux's unshare.",
)

/** Someone in a repository, whose children run their prompts as commands, and then hang for as long as `hang` is set. */
export async function developer(setUp = 'echo one > a.txt') {
  const me = await user({ 'w.js': SCRIPT }, ({ prompt, exchanges }) => {
    if (exchanges.length === 0) return callTool('bash', { command: prompt, description: 'Do it' })
    return state.hang ? never() : 'done'
  })
  const env = { PATH: process.env.PATH, RONDO_HOME: me.home, NODE, CLI }
  const sh = command => execFileSync('sh', ['-ec', command], { cwd: me.cwd, env, encoding: 'latin1', stdio: 'pipe' })
  const state = {
    ...me,
    hang: false,
    sh,
    view: () => sh(VIEW),
    /** Runs one isolated child for each command. */
    work: commands => me.json('run', 'w.js', '--args', JSON.stringify(commands)),
    /** Starts a run, and waits until its child has written `half.txt`. */
    async halfDone() {
      const requests = me.model.requests.length
      state.hang = true
      const running = me.start(['run', 'w.js', '--json', '--args', '{"Half":"echo half > half.txt"}'])
      await until(() => me.model.requests.length === requests + 2)
      state.hang = false
      return { running, runId: me.store.list()[0].runId }
    },
    /** Runs the command with a fault, as fault.cjs has it. */
    faulty(at, action, ...args) {
      const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, 'fault.cjs'))}`
      return me.start(args, { env: { NODE_OPTIONS, FAULT_AT: at.source, FAULT_DO: action } }).exit
    },
    /** Runs the command, and a shell command just before the first git that has `word` in it. $PPID is the former. */
    beforeGit(word, action, ...args) {
      const bin = scratch()
      const shim = `case "$*" in *${word}*) mkdir ${bin}/once && ${action};; esac; exec ${sh('command -v git').trim()} "$@"`
      writeFileSync(join(bin, 'git'), `#!/bin/sh\n${shim}`, { mode: 0o755 })
      return me.start(args, { env: { PATH: `${bin}:${process.env.PATH}` } }).exit
    },
    /** Gives the output of a script for which `folder` is on a small disk. `fill N` leaves N kB of that free. */
    async onSmallDisk(folder, script) {
      const prelude = `exec 2>&1; disk=$1; copy=$(mktemp -d); cp -a "$disk/." "$copy"
        mount -t tmpfs -o size=4m tmpfs "$disk"; cp -a "$copy/." "$disk"; rm -rf "$copy"; cd "$PWD"; set +e
        rondo() { "$NODE" "$CLI" "$@"; echo "exit $?"; }
        view() { ${VIEW} | grep -v filler; }
        fill() { cat /dev/zero > "$disk/filler" 2> /dev/null; truncate -s "-$1K" "$disk/filler"; }`
      const args = ['-rm', 'sh', '-ec', `${prelude}\n${script}`, 'sh', folder]
      return (await promisify(execFile)('unshare', args, { cwd: me.cwd, env })).stdout
    },
  }
  sh(`git init -q; ${setUp}`)
  return state
}
