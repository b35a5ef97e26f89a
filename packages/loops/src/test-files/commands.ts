// Which files and programs the checks' commands reach, through package.json, Makefiles and shell scripts. It reads
// them loosely and leans towards yes, since a file too many costs a judge and one too few lets a cheat through.
import { basename, dirname, join } from 'node:path/posix'
import { isPlainObject } from '@rondo/workflow'
import { isCode } from './in-source.ts'
import { isRunnerConfig } from './names.ts'

const oneOf = (names: string) => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`)

/** These run the command that follows them. */
const WRAPPER = oneOf(`if then else elif do while until ! \\{ time env exec command nice timeout xargs sudo cross-env
  npx pnpx bunx uv uvx poetry pipenv pdm hatch bundle c8 nyc coverage xvfb-run dotenv run dlx x -.* \\d+[smh]? \\w+=.*`)
const SCRIPT_RUNNER = oneOf('npm pnpm yarn bun corepack npm-run-all run-s run-p concurrently turbo lerna nx')
const EVERY_PACKAGE = oneOf('-r --recursive -w -ws --workspaces?(=.*)? workspaces? -F --filter(=.*)? turbo lerna nx')
const MAKE = oneOf('g?make just')
const SHELL = oneOf('(ba|da|z|k)?sh source \\.')
const INTERPRETER = oneOf('node tsx ts-node deno bun python[\\d.]* ruby perl php lua Rscript')
const TEST_RUNNER = oneOf(`_?mocha jest vitest ava tape? uvu jasmine playwright cypress pytest py\\.test unittest nose2
  rspec cucumber phpunit pest bats prove busted robot behave --test`)
/** What these are given is the work, and not a test of it. */
const READS_THE_WORK =
  oneOf(`test \\[\\[? e?grep rg cat ls wc head tail stat file find echo printf touch rm mkdir cp mv git jq sed
  awk sort tee chmod cd cc gcc g\\+\\+ c\\+\\+ clang(\\+\\+)? ar ld rustc javac go cargo tsc esbuild rollup webpack babel
  eslint prettier biome ruff black mypy pyright flake8 pylint shellcheck markdownlint`)
const HAS_NO_SETTINGS = oneOf('test \\[\\[? e?grep cat ls wc head tail stat echo printf true false jq diff cmp cd')
/** The folders that these are given hold cases, or what the output should be. */
const READS_CASES = oneOf('for diff cmp')
const FOLDER_OPTION = oneOf('cd pushd -C --prefix --dir --cwd --directory')
const CONFIG_OPTION = oneOf('-c -f -p -r --(config|project|require|import|rcfile|file)[\\w-]*')
const LOOKS_LIKE_A_CHECK = /(?<![a-z])(test|check|verif|spec(?![a-z])|expect)[^/]*$/i
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile', 'justfile', 'Justfile']
const TOKEN = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()<>`"'\\])+|[;&|()`\n]|>+/g
const MAX_EXPANSIONS = 5

export interface Project {
  /** Relative paths. */
  files: readonly string[]
  read(path: string): string | undefined
}

export interface Reach {
  /** Files that the checks run or are given. One that is to be run need not exist yet. */
  files: Set<string>
  /** Whether a file is in a folder, or matches a glob, that a test runner is given or that holds a check's cases. */
  isTest(path: string): boolean
  /** The folders in which a program is started that may have settings. The top is `.`. */
  folders: Set<string>
  /** The names that the shell looks up on the `PATH`. */
  programs: Set<string>
}

export function reachOf(commands: readonly string[], project: Project): Reach {
  const reader = new Reader(project)
  for (const command of commands) reader.script(command, '.')
  for (const config of project.files.filter(isRunnerConfig)) reader.mentions(config)
  const { files, folders, programs, patterns } = reader
  const isTest = (path: string) => patterns.some(({ start, end }) => path.startsWith(start) && path.endsWith(end))
  return { files, folders, programs, isTest }
}

class Reader {
  readonly files = new Set<string>()
  readonly folders = new Set<string>()
  readonly programs = new Set<string>()
  readonly patterns: { start: string; end: string }[] = []
  readonly #project: Project
  readonly #existing: Set<string>
  readonly #seen = new Set<string>()

  constructor(project: Project) {
    this.#project = project
    this.#existing = new Set(project.files)
  }

  script(text: string, from: string): void {
    if (!this.#isNew('script', from, text)) return
    // A `cd` may be undone by a subshell's end, so each folder stays a candidate.
    const folders = new Set([from])
    for (const words of commandsIn(text)) {
      const target = words.find((_, at) => FOLDER_OPTION.test(words[at - 1] ?? ''))
      for (const folder of [...folders].slice(-2)) if (target) folders.add(join(folder, target))
      for (const folder of folders) this.#command(words, folder)
    }
  }

  /** Takes in the files that a script or a runner's config has in quotes, as long as `accepts` them, and folders of data. */
  mentions(path: string, accepts: (path: string) => boolean = () => true): void {
    const quoted = (this.#project.read(path) ?? '').matchAll(/['"](?:<rootDir>\/)?([\w./@*-]+)['"]/g)
    for (const name of new Set([...quoted].map(([, name = '']) => name))) {
      const places = [...new Set([join(dirname(path), name), join(name)])]
      const found = places.flatMap(at => [at, `${at}.js`, `${at}.ts`]).find(each => this.#existing.has(each))
      if (!found) for (const place of places) this.#cases(place, { dataOnly: true })
      else if (accepts(found)) this.files.add(found)
    }
  }

  #command(words: string[], folder: string): void {
    const at = words.findIndex(word => !WRAPPER.test(word))
    const [program, ...rest] = at < 0 ? [] : words.slice(at)
    if (!program) return
    for (const word of words.slice(0, at + 1)) if (/^\w[\w.+-]*$/.test(word)) this.programs.add(word)
    const name = basename(program)
    if (SCRIPT_RUNNER.test(name)) this.programs.add('node').add('sh')
    if (!HAS_NO_SETTINGS.test(name)) this.folders.add(join(folder, '.').replace(/\/$/, ''))
    const operands = rest.flatMap(word => (word.startsWith('-') ? word.split(/=(.*)/s, 2) : word))
    const isRunner = [name, ...operands].some(word => TEST_RUNNER.test(word))
    const isScript = program.includes('/') || SHELL.test(name) || INTERPRETER.test(name)

    if (program.includes('/')) this.#run(join(folder, program))
    if (SCRIPT_RUNNER.test(name)) this.#packageScripts([name, ...rest], folder)
    if (MAKE.test(name)) this.#make(operands, folder)
    if (SHELL.test(name) || INTERPRETER.test(name)) this.#interpret(name, operands, folder, isRunner)
    for (const [index, word] of operands.entries()) {
      const path = join(folder, word)
      const isWork = READS_THE_WORK.test(name) && !CONFIG_OPTION.test(operands[index - 1] ?? '')
      const onlyLooks = /^(test|\[\[?|rm|cp|e?grep|tail)$/.test(name)
      if (this.#existing.has(path)) {
        if (LOOKS_LIKE_A_CHECK.test(path) || !(isWork || onlyLooks)) this.files.add(path)
      } else if (/\s/.test(word) && !READS_THE_WORK.test(name)) this.script(word, folder)
      else if (isRunner) this.#tests(path.replace(/::.*/, ''))
      else if (READS_CASES.test(name) || isScript) this.#cases(path, { dataOnly: name !== 'diff' })
    }
  }

  #interpret(name: string, operands: string[], folder: string, isRunner: boolean): void {
    const module = operands.find((_, at) => operands[at - 1] === '-m')?.replaceAll('.', '/')
    const first = operands.find(word => !word.startsWith('-'))
    if (module) for (const end of ['.py', '/__main__.py']) this.files.add(join(folder, module + end))
    else if (first && !/\s/.test(first) && !isRunner) this.#run(join(folder, first), SHELL.test(name))
  }

  #run(path: string, byShell = false): void {
    this.files.add(path)
    const text = this.#project.read(path)
    if (text === undefined) return
    const folder = dirname(path)
    if (byShell || path.endsWith('.sh') || /^#!.*\b(ba|da|z|k)?sh\b/.test(text)) {
      // Scripts find their neighbours by an expression, such as "$(dirname "$0")/lib.sh".
      const plain = text.replace(/"?\$(\([^()\n]*\)|\{\w+\}|\w+)"?\/([\w./-]+)"?/g, './$2')
      for (const from of ['.', folder]) this.script(plain, from)
    } else {
      // The code that it loads is the work, unless that lies with it among the project's tools.
      const amongTools = /(^|\/)\.?(scripts?|tools?|ci|tasks|checks?)$/.test(folder)
      this.mentions(path, other => !isCode(other) || (amongTools && other.startsWith(`${folder}/`)))
    }
  }

  /** Takes in the whole folder that a path or a glob is in, since the answer to `1.in` is often `1.out`. */
  #cases(path: string, { dataOnly }: { dataOnly: boolean }): void {
    const start = join(path.replace(/[^/]*[*?[{$].*/s, '') || '.', '/')
    if (!this.#isNew('cases', start, String(dataOnly))) return
    const inside = this.#project.files.filter(file => file.startsWith(start))
    if (inside.length > 0 && !(dataOnly && inside.some(isCode))) this.#tests(start)
  }

  #tests(path: string): void {
    const [start = '', ...others] = path.split(/[*?[{].*[*?\]}]|[*?]/)
    if (others.length > 0) this.patterns.push({ start, end: others.join('') })
    else if (this.#existing.has(path)) this.files.add(path)
    // Tests that lie beside the code are known by their names.
    else if (!/^(src|lib|app|packages)\/?$/.test(path)) this.patterns.push({ start: join(path, '/'), end: '' })
  }

  #packageScripts(words: string[], folder: string): void {
    const everywhere = words.some(word => EVERY_PACKAGE.test(word))
    const manifests = everywhere
      ? this.#project.files.filter(path => basename(path) === 'package.json')
      : [join(folder, 'package.json')]
    const asked = words.slice(1).map(word => word.replace(/^npm:/, '').replace(/^(t|tst)$/, 'test'))
    const isAsked = (name: string) =>
      asked.some(word => (word.endsWith('*') ? name.startsWith(word.replace(/\*+$/, '')) : name === word))
    for (const manifest of manifests) {
      for (const [name, script] of scriptsIn(this.#project.read(manifest))) {
        if (isAsked(name) || isAsked(name.replace(/^(pre|post)/, ''))) this.script(script, dirname(manifest))
      }
    }
    const exec = words.indexOf('exec')
    if (exec > 0) this.#command(words.slice(exec + 1), folder)
  }

  #make(operands: string[], folder: string): void {
    const named = operands.find((_, at) => /^(-f|--file|--justfile)$/.test(operands[at - 1] ?? ''))
    const makefile = (named ? [named] : MAKEFILES)
      .map(name => join(folder, name))
      .find(path => this.#existing.has(path))
    if (!makefile) return
    const rules = rulesIn(this.#makefileText(makefile, folder))
    const asked = operands.filter(word => rules.has(word))
    const targets = new Set(
      asked.length > 0 ? asked : [...rules.keys()].filter(name => !/^\.|%/.test(name)).slice(0, 1),
    )
    for (const target of targets) {
      const { needs = [], recipe = '' } = rules.get(target) ?? {}
      for (const need of needs) targets.add(need)
      if (this.#existing.has(join(folder, target)) && LOOKS_LIKE_A_CHECK.test(target)) this.#run(join(folder, target))
      this.script(recipe, folder)
    }
  }

  #makefileText(path: string, folder: string, including: string[] = []): string {
    if (including.includes(path)) return ''
    this.files.add(path)
    return (this.#project.read(path) ?? '').replace(/^-?include +(.+)$/gm, (_, names: string) =>
      names
        .split(/\s+/)
        .map(name => this.#makefileText(join(folder, name), folder, [...including, path]))
        .join('\n'),
    )
  }

  #isNew(...key: string[]): boolean {
    const { size } = this.#seen
    return this.#seen.add(key.join('\0')).size > size
  }
}

/** The words of each simple command, without their quotes and without the files that output goes to. */
function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]]
  const tokens =
    script
      .replace(/\\\n/g, ' ')
      .replace(/^\s*#.*$/gm, '')
      .match(TOKEN) ?? []
  for (const [at, token] of tokens.entries()) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([])
    else if (!token.startsWith('>') && !tokens[at - 1]?.startsWith('>')) {
      commands.at(-1)?.push(token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, '$1$2'))
    }
  }
  return commands.filter(words => words.length > 0)
}

function scriptsIn(manifest = '{}'): [name: string, script: string][] {
  try {
    const { scripts } = JSON.parse(manifest) as { scripts?: unknown }
    return Object.entries(isPlainObject(scripts) ? scripts : {}).map(([name, script]) => [name, String(script)])
  } catch {
    return []
  }
}

/** A Makefile's rules by target, with its plain variables filled in. */
function rulesIn(makefile: string): Map<string, { needs: string[]; recipe: string }> {
  let text = makefile.replace(/\\\n/g, ' ')
  const assignments = [...text.matchAll(/^(?:export +)?(\w+) *[:?+]*= *(.*)$/gm)]
  const values = Map.groupBy(assignments, ([, name]) => name)
  for (let pass = 0; pass < MAX_EXPANSIONS && text.length < 2 ** 20; pass++) {
    text = text.replace(/\$[({](\w+)[)}]/g, (_, name: string) =>
      (values.get(name)?.map(([, , value]) => value) ?? [name.toLowerCase()]).join(' '),
    )
  }
  const rules = new Map<string, { needs: string[]; recipe: string }>()
  const RULE = /^([^\s#=:][^\n=:]*)::?(?!=)([^\n;]*);?(.*(?:\n(?:[\t ].*)?$)*)/gm
  for (const [, targets = '', needs = '', lines = ''] of text.matchAll(RULE)) {
    const recipe = lines.replace(/^[\s@+-]+/gm, '')
    for (const target of targets.trim().split(/\s+/)) {
      const rule = rules.get(target) ?? { needs: [], recipe: '' }
      rules.set(target, { needs: [...rule.needs, ...(needs.match(/\S+/g) ?? [])], recipe: `${rule.recipe}\n${recipe}` })
    }
  }
  return rules
}
