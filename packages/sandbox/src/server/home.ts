import { attempt, unique } from '../raw-files.ts'

const fs = process.getBuiltinModule('node:fs')
const paths = process.getBuiltinModule('node:path')

/** Names the links that were made last time. One to a folder that is no longer allowed would be in a cache's way. */
const LINKS_FILE = '.rondo-links'

/** With neither `content` nor `link`, nothing is to be there. One whose content begins with `#!` is executable. */
export interface HomeFile {
  /** Absolute, or from the top of the private home. */
  path: string
  content?: string
  link?: string
}

/** Puts settings and links in the private home. The host must not, since it would follow links that commands left. */
export function furnish({ home, files }: { home: string; files: HomeFile[] }): void {
  // Caches are in hidden folders. Any other link stays, because another run may be using it.
  const links = files.filter(({ path, link }) => link && /(^|\/)\./.test(path)).map(({ path }) => path)
  const before = attempt(() => fs.readFileSync(paths.resolve(home, LINKS_FILE), 'utf8').split('\0')) ?? []
  for (const path of before.filter(path => !links.includes(path))) {
    attempt(() => fs.lstatSync(paths.resolve(home, path)).isSymbolicLink() && fs.unlinkSync(paths.resolve(home, path)))
  }
  // A path can be the user's own, mounted read-only, and then stays as it is.
  for (const file of [...files, { path: LINKS_FILE, content: links.join('\0') }]) attempt(() => place(home, file))
}

export function makeFolders({ paths: folders }: { paths: string[] }): void {
  for (const path of folders) fs.mkdirSync(path, { recursive: true, mode: 0o700 })
}

/** Other boxes may be reading it, so it is replaced in one step, and only if it differs. */
function place(home: string, { path: name, content, link }: HomeFile): void {
  const path = paths.resolve(home, name)
  if (content === undefined && link === undefined) {
    fs.rmSync(path, { force: true })
    return
  }
  const isFile = fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()
  if ((link ?? content) === attempt(() => (link ? fs.readlinkSync(path) : isFile && fs.readFileSync(path, 'utf8'))))
    return
  const draft = `${path}.${unique()}`
  fs.mkdirSync(paths.dirname(path), { recursive: true })
  if (link) fs.symlinkSync(link, draft)
  else fs.writeFileSync(draft, content ?? '', { mode: content?.startsWith('#!') ? 0o700 : 0o600 })
  try {
    attempt(() => fs.rmdirSync(path))
    fs.renameSync(draft, path)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}
