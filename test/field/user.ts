// Someone with a home folder of their own and this machine's toolchains, who works in a shell and with Rondo.
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  writeFileSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { callTool, CLI, OUTSIDE_TEMP, startModel } from '../../packages/testkit/src/index.ts'
import { expect } from 'vitest'
import { ROOT, run, succeed } from '../support/command.ts'

export const DECOY = 'decoy-of-a-secret'
const FILES = {
  '.gitconfig': '[user]\nname = Field Suite\nemail = field@example.com\n[init]\ndefaultBranch = main\n',
  '.ssh/id_ed25519': DECOY,
  '.cargo/credentials.toml': `[registry]\ntoken = "${DECOY}"\n`,
}
/** How this machine reaches the registries. */
const SHARED = ['.npmrc', '.config/pip', '.pip', '.condarc', '.mambarc']

export function newUser() {
  const home = realpathSync(mkdtempSync(join(OUTSIDE_TEMP, 'rondo-field-')))
  const place = path => {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    return join(home, path)
  }
  for (const [path, text] of Object.entries(FILES)) writeFileSync(place(path), text)
  for (const path of SHARED)
    if (existsSync(join(homedir(), path)))
      cpSync(join(homedir(), path), place(path), { recursive: true, dereference: true })

  const isThisRun = name => /^(XDG_|VITEST|NODE_(ENV|PATH)$|(CARGO|PNPM|RONDO)_HOME$|MAMBA_ROOT_PREFIX$)/.test(name)
  const env = {
    ...Object.fromEntries(
      Object.keys(process.env)
        .filter(isThisRun)
        .map(name => [name, undefined]),
    ),
    // A project must not find Rondo's own `tsc` or `eslint`.
    PATH: process.env.PATH.split(':')
      .filter(folder => folder !== join(ROOT, 'node_modules/.bin'))
      .join(':'),
    HOME: home,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    DATABASE_URL: `postgres://me:${DECOY}@localhost/app`,
  }

  return {
    home,
    env,
    /** The path of a file in the home folder, whose folder is made. */
    place,
    /** Types a command that has to work, and gives its output. */
    type: async (command, cwd) => (await succeed('bash', ['-ec', command], { cwd, env })).trim(),
    passes: async (command, cwd) => (await run('bash', ['-c', command], { cwd, env })).code === 0,

    /**
     * Runs the built command, with `script` as its model, and gives what `--json` prints. The run has to complete,
     * unless it `mayFallShort`, with nothing denied, show the model no secret, and change nothing in the home folder but the projects.
     */
    async rondo(args, cwd, script = () => 'Nothing', { judge, mayFallShort = false } = {}) {
      const mistakes = []
      const model = await startModel(request => {
        try {
          return script(request)
        } catch (error) {
          mistakes.push(error.message)
          throw error
        }
      }, judge)
      const before = listOutsideWork(home)
      const { code, stdout, stderr } = await run(process.execPath, [CLI, ...args, '--json'], {
        cwd,
        env: { ...env, DEEPSEEK_API_KEY: DECOY, DEEPSEEK_BASE_URL: model.url },
      })
      if (mistakes.length > 0) throw new Error(mistakes.join('\n\n'))
      expect(mayFallShort ? [0, 3] : [0], stdout + stderr).toContain(code)
      const result = JSON.parse(stdout)
      expect((result.sandbox ?? []).filter(({ kind }) => !mayFallShort || kind !== 'installed')).toEqual([])
      expect(
        [...model.requests, ...model.judged].filter(({ sent }) => sent.includes(DECOY)).map(({ last }) => last.text),
      ).toEqual([])
      expect(listOutsideWork(home)).toEqual(before)
      return result
    },

    // Go and some builds leave folders that cannot be written.
    leave: () => succeed('sh', ['-c', 'chmod -R u+rwX "$0"; rm -rf "$0"', home]),
  }
}

function listOutsideWork(home) {
  const list = path => {
    const stats = lstatSync(path)
    return stats.isDirectory()
      ? [path, ...readdirSync(path).flatMap(name => list(join(path, name)))]
      : [`${path} ${stats.size} ${stats.mtimeMs}`]
  }
  return readdirSync(home).flatMap(name => (name === 'work' || name === '.rondo' ? [] : list(join(home, name))))
}

/** A step in which the model runs a command, which has to work unless it `fails`, and to print what it `shows`. */
export const bash = (command, { fails = false, shows = '' } = {}) => ({
  tool: 'bash',
  args: { command, description: 'Work', timeoutMs: 600_000 },
  holds: result => /\[exit code: [1-9]/.test(result) === fails && !result.startsWith('Error') && result.includes(shows),
})

/** The steps in which the model changes a file with its file tools. */
export const edit = (file_path, old_string, new_string) => [
  { tool: 'read', args: { file_path }, holds: result => !result.startsWith('Error') },
  { tool: 'edit', args: { file_path, old_string, new_string }, holds: result => !result.startsWith('Error') },
]

export const answer = args => ({ tool: 'structured_output', args, holds: () => true })

/** The model's next reply when it takes `steps` in turn. It throws if the last one went otherwise than it should. */
export function follow(steps, { exchanges, last }) {
  const done = exchanges.at(-1)
  if (done && !steps[exchanges.length - 1].holds(done.result)) {
    throw new Error(`${done.name} ${JSON.stringify(done.args)} gave:\n${done.result}`)
  }
  const next = steps[exchanges.length]
  if (!next) throw new Error(`The model had finished, and was told:\n${last.text}`)
  return callTool(next.tool, next.args)
}

/** Has Ralph's worker take `steps`, after which `check` has to pass in the first round, and a judge is asked if it is `judged`. */
export async function ralph(user, cwd, { objective, check, steps, judged = false }) {
  const report = answer({ status: 'complete', summary: 'Done', evidence: [check], nextSteps: [], blocker: '' })
  const { value } = await user.rondo(['ralph', objective, '--check', check], cwd, request => {
    if (/round:? 2\b/i.test(request.prompt)) throw new Error(`Round 1 was not verified:\n${request.prompt}`)
    return follow([...steps, report], request)
  })
  const verifiedBy = [`the check \`${check}\``, ...(judged ? ['the judge'] : [])]
  expect(value, value.verification?.doubts.join()).toMatchObject({ status: 'complete', roundsStarted: 1, verifiedBy })
}
