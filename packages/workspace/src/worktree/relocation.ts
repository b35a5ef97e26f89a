// Without overlays a worktree has a path of its own, and what names the checkout's would run the checkout's code.
import { existsSync } from 'node:fs'
import { mkdir, readFile, readlink, rm, symlink, utimes, writeFile } from 'node:fs/promises'
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path'
import { isInside, realPath } from '@rondo/workflow'
import { find, locate, parentsOf, statOf } from '../files.ts'
import { homeIn, rondoHomeTest } from '../home.ts'
import { decode, encode } from '../programs.ts'
import type { Layout } from './layout.ts'

/** The files in which tools write down where a project is. Others are left alone: `/app` can mean many things. */
const NAMES_PATHS = [
  /(^|\/)node_modules\/(\.bin\/[^/]+|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/,
  /-packages\/([^/]+\.(pth|egg-link)|_[^/]*editable[^/]*\.py|[^/]+\.dist-info\/direct_url\.json)$/,
  /(^|\/)(pyvenv\.cfg|\.env(\.[^/]+)?|compile_commands\.json|package_config\.json|config\.status)$/,
  /^(?!(.*\/)?(node_modules|site-packages)\/)(.*\/)?(Makefile|CMakeCache\.txt|CMakeFiles\/.+|[^/]+\.(cmake|ninja|d|pc|la))$/,
]
/** At the top of a virtualenv or a conda environment, whose scripts in `bin` name their interpreter. */
const PYTHON_MARKER = /\/(pyvenv\.cfg|conda-meta\/history)$/
const SET_BY_SANDBOX = ['HOME', 'TMPDIR']
const MAX_TEXT_BYTES = 64e6
/** What can be part of a file's name, beside the checkout's path. */
const LETTER = '[\\w.@+~\\x80-\\xff-]'

// An editable install names the checkout, and the environment that has it can be anywhere and be started by its path.
// Python imports `sitecustomize` once it has read the installs, so that is where they are pointed at the worktree.
const SITECUSTOMIZE = `
def _use_worktree(checkout, worktree):
    import os, sys

    def moved(path):
        if not isinstance(path, str) or (path + "/").startswith(worktree + "/"):
            return path
        # The user may reach the checkout through a link.
        forms = [path, os.path.realpath(path)] if os.path.isabs(path) else []
        below = next((form[len(checkout):] for form in forms if (form + "/").startswith(checkout + "/")), None)
        if below is None:
            return path
        counterpart = worktree + below
        is_installed = "/lib/python" in below
        return path if is_installed and not os.path.exists(counterpart) else counterpart

    here = os.path.dirname(__file__)
    sys.path[:] = [moved(path) for path in sys.path if path != here]
    # Python has dropped the folders that it cannot see.
    for site in [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]:
        for name in sorted(name for name in os.listdir(site) if name.endswith(".pth")):
            with open(os.path.join(site, name), "rb") as file:
                for path in [moved(os.fsdecode(line)) for line in file.read().splitlines()]:
                    if (path + "/").startswith(worktree + "/") and path not in sys.path:
                        sys.path.append(path)

    for name, module in list(sys.modules.items()):
        # The import hooks of setuptools, and of hatch and pdm.
        if name.startswith("__editable__"):
            tables = [getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})]
        elif name == "editables.redirector":
            tables = [module.RedirectingFinder._redirections]
        else:
            continue
        for table in tables:
            for key, value in table.items():
                table[key] = [moved(path) for path in value] if isinstance(value, list) else moved(value)

    # The one that this hides.
    this = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = this
`

/** Fills `folder`, which is to come first in PYTHONPATH. */
export async function writePythonHook({ repository, files }: Layout, folder: string): Promise<void> {
  const call = `_use_worktree(${JSON.stringify(repository.top)}, ${JSON.stringify(files)})`
  await mkdir(folder)
  await writeFile(join(folder, 'sitecustomize.py'), `${SITECUSTOMIZE}\n\n${call}\n`)
}

/** Gives a function that turns the checkout's paths in a text, in Latin-1, into their counterparts in the worktree. */
function relocator({ repository, files }: Layout): (text: string) => string {
  const literal = encode(repository.top).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  // A compiler's option may come right before it, as in `-I/home/me/app`.
  const pattern = new RegExp(`(?<=^|(?!${LETTER})[^]|-[A-Za-z])${literal}(?!${LETTER})(?=((?:/${LETTER}+)*))`, 'g')
  const [isHome, isRondos] = [homeIn(repository) !== undefined, rondoHomeTest(repository)]
  // A home folder also holds toolchains, of which a worktree has no copy.
  const isCopied = (name: string) => existsSync(locate(files, parentsOf(`${name}/`).slice(0, 2).at(-1) ?? ''))
  const stays = (name: string) => isRondos(name) || (isHome && !isCopied(name))
  return text => text.replace(pattern, (top, below: string) => (stays(below.slice(1)) ? top : encode(files)))
}

/** Variables such as PATH, VIRTUAL_ENV and PYTHONPATH. */
export function relocateVariables(layout: Layout, given: Readonly<Record<string, string>>): Record<string, string> {
  const relocate = relocator(layout)
  function moved(path: string): string {
    // The user may reach the checkout through a link.
    for (const form of isAbsolute(path) ? [path, realPath(path)] : []) {
      const counterpart = decode(relocate(encode(form)))
      if (counterpart !== form) return counterpart
    }
    return path
  }
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [
      name,
      SET_BY_SANDBOX.includes(name) ? value : value.split(delimiter).map(moved).join(delimiter),
    ]),
  )
}

/** Mends the links and files among `copies` and below them. No agent has had them yet. */
export async function relocateCopies(layout: Layout, copies: { folders: string[]; files: string[] }): Promise<void> {
  const [relocate, top] = [relocator(layout), encode(layout.repository.top)]
  const ofType = (type: string) => find(layout.repository.environment, layout.files, copies.folders, '-type', type)
  const [links, files] = await Promise.all([ofType('l'), ofType('f')])
  for (const name of copies.files) (statOf(layout.files, name)?.isSymbolicLink() ? links : files).push(name)

  async function mendLink(name: string): Promise<void> {
    const path = locate(layout.files, name)
    const target = await readlink(path, 'latin1')
    const meant = resolve(top, dirname(name), target)
    // One that leads to a neighbour of the checkout, as `npm link` makes, would lead nowhere from here.
    const mended = isAbsolute(target) ? relocate(target) : isInside(meant, top) ? target : meant
    if (mended !== target) await rm(path).then(() => symlink(Buffer.from(mended, 'latin1'), path))
  }
  await Promise.all(links.map(mendLink))

  const programs = new Set(files.flatMap(name => (PYTHON_MARKER.test(name) ? name.replace(PYTHON_MARKER, '/bin') : [])))
  for (const name of files.filter(name => programs.has(dirname(name)) || NAMES_PATHS.some(kind => kind.test(name)))) {
    const [path, stats] = [locate(layout.files, name), statOf(layout.files, name)]
    const text = stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? await readFile(path, 'latin1') : ''
    if (!stats || text.includes('\0') || !text.includes(top)) continue
    await rm(path)
    await writeFile(path, withShebang(layout.files, relocate(text)), { encoding: 'latin1', mode: stats.mode })
    // A newer Makefile would pass for up to date. A Python file has to differ from what its .pyc remembers.
    if (!name.endsWith('.py')) await utimes(path, stats.atime, stats.mtime)
  }
}

/** A `#!` line cannot hold a path with a space. This is a script for both sh and Python. */
function withShebang(worktree: string, text: string): string {
  if (!worktree.includes(' ') || !text.startsWith(`#!${encode(worktree)}`)) return text
  return text.replace(/^#!(.*python[\d.]*)$/m, `#!/bin/sh\n'''exec' "$1" "$$0" "$$@"\n' '''`)
}
