// Files that other tools run by themselves. Editing one may be the very task, so a change stays, and is named.
import { createHash } from 'node:crypto'
import { dirname, relative, resolve } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { isInside, type SandboxNote } from '@rondo/workflow'
import { keyOf, parseConfig } from './git/config.ts'
import { findCheckout, type Site } from './project.ts'
import { linkTarget, list, read, readBytes, realPath, stat, toBytes, toText, walk } from './raw-files.ts'

/** Each reader with its files, at any depth. A folder stands for all below it, and `*` for any part of a name. */
const READERS = {
  direnv: '.envrc',
  mise: 'mise*.toml .mise*.toml .mise mise/config*.toml .config/mise*.toml .config/mise .rtx.toml',
  'Claude Code': '.claude/settings*.json .claude/hooks .claude/agents .claude/commands .claude/skills',
  Codex: '.codex/config.toml .codex/hooks* .codex/rules',
  'Gemini CLI': '.gemini/settings.json .gemini/hooks .gemini/commands .gemini/.env',
  Cursor: '.cursor/hooks* .cursor/mcp.json .cursor/environment.json .cursor/cli.json',
  OpenCode: 'opencode.json* .opencode/plugin* .opencode/tool* .opencode/opencode.json*',
  'A coding agent':
    '.mcp.json .aider.conf.yml .github/hooks .windsurf/hooks.json .kiro/hooks .kiro/settings .roo/mcp.json',
  Rondo: '.agents/rondo.yml',
  'VS Code': '.vscode/tasks.json .vscode/settings.json .vscode/launch.json .vscode/mcp.json *.code-workspace',
  'An editor':
    '.idea/*.xml .idea/runConfigurations .run .zed/tasks.json .zed/settings.json .exrc .nvim.lua .dir-locals.el',
  'A dev container': '.devcontainer .devcontainer.json',
  Git: '.husky .githooks .pre-commit-config.y*ml lefthook*.* .lefthook* .lintstagedrc* lint-staged.config.*',
  'A package manager': '.pnpmfile.*js .yarnrc.yml .yarn/plugins .cargo/config .cargo/config.toml',
  CI:
    '.github/workflows .github/actions .gitlab-ci.yml .circleci .buildkite .travis.yml Jenkinsfile ' +
    'azure-pipelines.yml bitbucket-pipelines.yml .forgejo/workflows .gitea/workflows',
}
/** Only at the top of a home folder. */
const HOME_READERS = {
  'Your shell':
    '.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .bashrc.d .zshenv .zprofile .zshrc .zlogin ' +
    '.zlogout .cshrc .tcshrc .kshrc .config/fish .config/direnv .direnvrc .tmux.conf .local/bin bin',
  'Your desktop':
    '.xprofile .xinitrc .xsession .pam_environment .config/autostart .config/systemd .config/environment.d ' +
    'Library/LaunchAgents',
  Git: '.gitconfig .config/git',
  SSH: '.ssh/config .ssh/rc .ssh/authorized_keys',
  'An editor': '.vimrc .vim/plugin .config/nvim .emacs .emacs.d/init.el',
}

const glob = (files: string) => files.replaceAll('.', '\\.').replaceAll('*', '[^/]*').replaceAll(' ', '|')
const anywhere = (files: string) => new RegExp(`(?:^|/)(?:${glob(files)})(?:/|$)`, 'i')
const PATTERNS = Object.entries(READERS).map(([reader, files]) => ({ reader, pattern: anywhere(files) }))
const ALL = Object.values(READERS).join(' ')
const ANY = anywhere(ALL)
/** A link in the place of one of these folders decides what is in it. */
const PARENT = new RegExp(`(?:^|/)(?:${glob((ALL.match(/(?<=^| )\.[^ /]+(?=\/)/g) ?? []).join(' '))})$`, 'i')

/** Other people's code and caches, where nobody opens a shell or an editor. */
const SKIPPED = new Set(['.git', 'node_modules', 'site-packages', '__pycache__', '.cache'])
const MAX_FOLDERS = 10_000
const MAX_NAMED_IN_FOLDER = 8
const MAX_HASHED_BYTES = 2 ** 20

function readerOf(file: string): string | undefined {
  return ANY.test(file) ? PATTERNS.find(({ pattern }) => pattern.test(file))?.reader : undefined
}

function noteOn(file: string, reader: string, happened = 'changed'): SandboxNote {
  const message = `${file} was ${happened}. ${reader} can run what it says, outside the sandbox, so review the change.`
  return { kind: 'autorun', subject: file, message }
}

/** A note for each of `files`, which are relative to the top of a checkout, that another tool runs by itself. */
export function autorunNotes(files: readonly string[]): SandboxNote[] {
  return files.flatMap(file => {
    const reader = readerOf(file)
    return reader ? [noteOn(file, reader)] : []
  })
}

type Homes = Pick<Site, 'userHome' | 'records'>

/** Looks at such files under `top`, ignored ones too. `changes()` names those that are no longer as they were. */
export async function watchAutorun(top: string, homes: Homes): Promise<{ changes(): Promise<SandboxNote[]> }> {
  const root = realPath(toBytes(top)) ?? toBytes(top)
  const since = Date.now()
  const before = await scan(root, homes)
  return {
    async changes() {
      const after = await scan(root, homes, before.files)
      const notes: SandboxNote[] = []
      for (const [path, { reader, state }] of after.files) {
        const old = before.files.get(path)?.state
        if (state === old) continue
        // The first look may have stopped short of it.
        if (!old && before.partial && (stat(path)?.ctimeMs ?? since) < since) continue
        notes.push(noteOn(toText(relative(root, path)), reader, !old ? 'added' : state ? 'changed' : 'deleted'))
      }
      return fold(notes).sort((a, b) => (a.subject < b.subject ? -1 : 1))
    },
  }
}

/** Makes one note of many on the same folder. */
function fold(notes: SandboxNote[]): SandboxNote[] {
  return [...Map.groupBy(notes, ({ subject }) => dirname(subject))].flatMap(([folder, inside]) => {
    if (folder === '.' || inside.length <= MAX_NAMED_IN_FOLDER) return inside
    const message = `${inside.length} files in ${folder} were changed. Other tools can run what they say, outside the sandbox, so review the change.`
    return { kind: 'autorun' as const, subject: folder, message }
  })
}

type Files = Map<string, { reader: string; state?: string }>

async function scan(top: string, homes: Homes, known: Files = new Map()): Promise<{ files: Files; partial: boolean }> {
  const files: Files = new Map()
  const seen = new Set<string>()
  const add = (path: string, reader: string): void => {
    if (seen.has(path) || seen.size > MAX_FOLDERS || !isInside(path, top) || path.includes('/.git/')) return
    seen.add(path)
    const stats = realPath(dirname(path)) === dirname(path) ? stat(path) : undefined
    if (stats?.isDirectory()) {
      for (const name of list(path).keys()) if (!SKIPPED.has(name)) add(`${path}/${name}`, reader)
    } else if (stats?.isSymbolicLink()) {
      files.set(path, { reader, state: `link ${linkTarget(path) ?? ''}` })
      const target = realPath(path)
      if (target && !isInside(path, target)) add(target, reader)
    } else if (stats) {
      const bytes = readBytes(path, MAX_HASHED_BYTES)
      const content = bytes ? createHash('sha256').update(bytes).digest('hex') : stats.ctimeMs
      files.set(path, { reader, state: `${stats.mode & 0o100} ${content}` })
    }
  }

  const home = toBytes(homes.userHome)
  for (const [reader, names] of Object.entries(HOME_READERS)) {
    if (isInside(home, top)) for (const name of names.split(' ')) add(`${home}/${name}`, reader)
  }
  for (const path of namedByGit(top, home)) add(path, 'Git')
  const records = toBytes(homes.records)
  let folders = 0
  for (const [folder, entries] of walk(top, MAX_FOLDERS, (path, name) => !SKIPPED.has(name) && path !== records)) {
    const prefix = folder.slice(top.length)
    for (const [name, kind] of entries) {
      if (kind === 'folder') continue
      const reader = readerOf(`${prefix}/${name}`) ?? (kind === 'link' && PARENT.test(name) && 'Another tool')
      if (reader) add(`${folder}/${name}`, reader)
    }
    if (++folders % 200 === 0) await breathe()
  }
  for (const [path, { reader }] of known) {
    add(path, reader)
    if (!files.has(path)) files.set(path, { reader })
  }
  return { files, partial: folders >= MAX_FOLDERS }
}

/** The real paths of what git's settings name as hooks, programs or further settings, and of what hooks link to. */
function namedByGit(top: string, home: string): string[] {
  const gitDirs = (findCheckout(toText(top))?.gitDirs ?? []).map(toBytes)
  const real = (path: string) => realPath(path) ?? path
  const pathOf = (folder: string, value: string) => real(resolve(folder, value.replace(/^~(?=\/)/, home)))
  const configs = new Set([
    ...[`${home}/.gitconfig`, `${home}/.config/git/config`].map(real),
    ...gitDirs.flatMap(folder => [`${folder}/config`, `${folder}/config.worktree`].map(real)),
  ])
  const named = gitDirs
    .map(folder => real(`${folder}/hooks`))
    .flatMap(hooks => [hooks, ...[...list(hooks).keys()].map(name => real(`${hooks}/${name}`))])
  for (const file of configs) {
    for (const setting of parseConfig(read(file) ?? '') ?? []) {
      const [key, value] = [keyOf(setting), setting.value]
      if (!value) continue
      if (/^include(if\.[^]*)?\.path$/.test(key)) configs.add(pathOf(dirname(file), value))
      else if (key === 'core.hookspath') named.push(pathOf(top, value))
      else if (/\.(fsmonitor|clean|smudge|process|textconv|command|external|driver|cmd)$/.test(key)) {
        const paths = value.split(/[\s"']+/).map(word => pathOf(top, word))
        named.push(...paths.filter(path => stat(path)?.isFile()))
      }
    }
  }
  return [...configs, ...named]
}
