// Finding the withheld variables that a project reads, before a check has skipped itself for want of one.
import { execFile } from 'node:child_process'
import { type Environment, trustedPath } from '@rondo/workflow'
import { MODEL_KEY } from './variables.ts'

type Needed = Record<'name' | 'where', string>
type Project = Omit<Environment, 'rondoHome'>

/** About the user's desktop, terminal or shell. Programs read them, and do well without. */
const AMBIENT =
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|EDITOR|VISUAL|PAGER|BROWSER|LESS\w*|LS_?COLORS|COLUMNS|LINES|HOST(NAME)?|USERNAME|MAIL|PS\d|HIST\w+|MANPATH|INFOPATH|INIT_CWD|NODE|COLOR|DEBUG|TMUX\w*|STY|WINDOWID|GO(PATH|BIN|CACHE|MODCACHE)|(TERM|XDG|SSH|DBUS|GPG|GIT|VSCODE|ITERM|KITTY|WT|WSL|SUDO|ZSH|BASH|RONDO|npm|pnpm|PNPM)_\w+)$/
const NOT_CODE = ['*.md', '*.rst', '*.txt', '*.lock', '*-lock.*', '*.min.js', '*.map', '*Dockerfile*', '*compose*.y*ml']
const NOT_RUN_HERE = ['.github/**', '.gitlab-ci.yml', '.circleci/**', 'node_modules/**', 'vendor/**', '.venv/**']
const SEARCH_MS = 3000

/** How shells, make and the common languages read a variable, in the syntax that git and JavaScript share. */
function readOf(names: string): string {
  const quoted = `(env|ENV|Env|environ|EnvironmentVariable|env::var|var_os)[a-zA-Z_.!]*[[( ] *["'\`](${names})["'\`]`
  const member = `(env\\??\\.|ENV\\{|[$][{(]?)(${names})([^A-Za-z0-9_]|$)`
  const tested = `["'](${names})["'] +(not +)?in +(os\\.environ|process\\.env)`
  const destructured = `[{, ](${names})([ ,:=][^}]*)?\\} *= *process\\.env`
  return [quoted, member, tested, destructured].join('|')
}

/** The names in `withheld` that `commands`, or the files below the project's `cwd`, are seen to read, and `where`. Never rejects. */
export async function findNeededVariables(project: Project, commands: string[], withheld: string[]): Promise<Needed[]> {
  const names = withheld.filter(name => /^[A-Za-z_]\w+$/.test(name) && !AMBIENT.test(name) && !MODEL_KEY.test(name))
  if (names.length === 0) return []
  const places = commands.map(text => ({ text, where: `\`${text}\`` }))
  for (const [, file = '', line = '', text = ''] of (await search(project, names)).matchAll(/(.*)\0(\d+)\0(.*)\n/g)) {
    if (!/^\s*(#|\/\/|\*)/.test(text)) places.push({ text, where: `${file}:${line}` })
  }
  return names.flatMap(name => {
    const read = new RegExp(readOf(name))
    const place = places.find(({ text }) => text.includes(name) && read.test(text))
    return place ? [{ name, where: place.where }] : []
  })
}

/** The lines that hold a name, or as many as were found in time. With no index, git runs no monitor and no filter. */
function search(project: Project, names: string[]): Promise<string> {
  const args = ['-c', 'core.fsmonitor=', 'grep', '--no-index', '--exclude-standard', '--no-textconv', '--no-color']
  args.push('--no-column', '-IFnwz', ...names.flatMap(name => ['-e', name]), '--')
  args.push(...[...NOT_CODE, ...NOT_RUN_HERE].map(pattern => `:(exclude,glob)**/${pattern}`))
  const options = { cwd: project.cwd, env: { PATH: trustedPath(project) }, timeout: SEARCH_MS, maxBuffer: 16 << 20 }
  return new Promise<string>(resolve => execFile('git', args, options, (_, stdout) => resolve(stdout))).catch(() => '')
}
