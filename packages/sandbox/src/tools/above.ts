// Many tools look for settings in every folder above a project, the home folder included. Where a hidden file is
// refused rather than missing, some of them then fail.
import { dirname, join } from 'node:path'
import { quoteForShell } from '@rondo/workflow'
import { isInside } from '@rondo/workflow/portable'
import { withoutCredentials } from './credentials.ts'
import { entriesOf, realOf, textOf } from './disk.ts'
import type { Additions, SurveyInput } from './survey.ts'
import { wrapper } from './wrapper.ts'

/** They name versions and styles. */
const HARMLESS =
  /^(\.(editorconfig|tool-versions|nvmrc|(python|node|ruby|java|go)-version|browserslistrc|clang-(format|tidy)|(prettier|eslint|babel)rc(\.json|\.ya?ml)?|(rg|git)?ignore)|rust-toolchain(\.toml)?|\.?(rustfmt|clippy|ruff)\.toml|package\.json|pyproject\.toml|setup\.cfg)$/

export function forFoldersAbove({ root, userHome }: SurveyInput): Additions {
  const readable: string[] = []
  for (let folder = root; folder !== '/';) {
    folder = dirname(folder)
    const paths = entriesOf(folder).flatMap(({ name }) => (HARMLESS.test(name) ? join(folder, name) : []))
    // People link their dotfiles. In any other folder, such as /tmp, a link may be an agent's.
    readable.push(...paths.filter(path => (folder === userHome || realOf(path) === path) && isHarmlessText(path)))
  }
  return { readable }
}

function isHarmlessText(path: string): boolean {
  const text = textOf(path)
  return text !== undefined && withoutCredentials(text) === text
}

/** Whether a tool that looks upwards comes to the user's real settings, and is refused them. */
export function meetsRealHome({ root, home, userHome }: SurveyInput): boolean {
  return home !== userHome && isInside(root, userHome)
}

/** Yarn has no setting that stops it looking, so it is shown the copies in their place. */
export function forYarn(input: SurveyInput): Additions {
  const { home, userHome } = input
  const path = '.sandbox/yarn-settings.cjs'
  const copies = ['.npmrc', '.yarnrc', '.yarnrc.yml'].map(name => [join(userHome, name), join(home, name)])
  const content = `const fs = require('fs')
const copies = new Map(${JSON.stringify(copies)})
for (const name of ['readFile', 'readFileSync']) {
  const real = fs[name]
  fs[name] = (path, ...rest) => real(copies.has(path) ? [copies.get(path), '/dev/null'].find(fs.existsSync) : path, ...rest)
}
`
  const script = `NODE_OPTIONS="$NODE_OPTIONS "${quoteForShell(`--require ${JSON.stringify(join(home, path))}`)} exec "$real" "$@"`
  const wrapped = wrapper(input, 'yarn', meetsRealHome(input) ? script : undefined)
  return { ...wrapped, files: [...(wrapped.files ?? []), { path, content: wrapped.first && content }] }
}
