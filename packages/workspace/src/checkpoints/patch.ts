// Differences as text, in git's format.
import { isUtf8 } from 'node:buffer'
import { count } from '@rondo/workflow'
import { structuredPatch } from 'diff'
import { decode } from '../programs.ts'
import type { Version } from './log.ts'
import { type Difference, isIgnored, isLink, type Store } from './store.ts'

/** Two versions that are further apart than this are shown whole, since finding what they share takes quadratic time. */
const MAX_EDITS = 2000
const CONTEXT_LINES = 3
/** However many files there are, each that is shown gets this much. */
const MIN_SHARE_CHARS = 400

export interface Patch {
  text: string
  /** The files whose changes are not in the text in full, for want of room. */
  cut: string[]
}

export interface PatchOptions {
  /** The text is no longer than this. Small changes are shown whole, and large ones share the rest of the room. */
  maxChars?: number
  /** Also shows the lines of files that git ignores, which may be secrets. Without it, they are only named. */
  ignored?: boolean
}

export function patchOf(store: Store, differences: Difference[], options: PatchOptions): Patch {
  const { maxChars = Infinity, ignored = false } = options
  const shown = differences.slice(0, Math.max(1, Math.floor(maxChars / MIN_SHARE_CHARS)))
  const parts = shown.map(each => ({ name: each.name, text: describe(store, each, ignored) }))
  const cut = differences.slice(shown.length).map(({ name }) => name)
  const rest = cut.length > 0 ? `[${count(cut.length, 'more file')} changed]\n` : ''
  let room = maxChars - rest.length
  for (const [at, part] of parts.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const share = Math.floor(room / (parts.length - at))
    if (part.text.length > share) {
      const note = "[the rest of this file's changes is cut]\n"
      part.text = part.text.slice(0, part.text.lastIndexOf('\n', share - note.length - 1) + 1) + note
      cut.push(part.name)
    }
    room -= part.text.length
  }
  return { text: parts.map(({ text }) => text).join('') + rest, cut: cut.sort().map(decode) }
}

function describe(store: Store, difference: Difference, showIgnored: boolean): string {
  const { name, before, after } = difference
  if (before && after && isLink(before) !== isLink(after)) {
    const halves = [
      { ...difference, after: undefined },
      { ...difference, before: undefined },
    ]
    return halves.map(half => describe(store, half, showIgnored)).join('')
  }
  const [a, b] = [quote(`a/${name}`), quote(`b/${name}`)]
  if (isIgnored(difference) && !showIgnored) return remark(difference, 'git ignores it')
  if (!store.holds(before) || !store.holds(after)) return remark(difference, 'no copy was kept')

  const lines = [`diff --git ${a} ${b}`, ...describeModes(before, after)]
  const [old, now] = [before, after].map(version => store.entryOf(version)?.content ?? Buffer.alloc(0)) as [
    Buffer,
    Buffer,
  ]
  const [from, to] = [before ? a : '/dev/null', after ? b : '/dev/null']
  if (old.equals(now))
    return lines.length > 1 ? `${lines.join('\n')}\n` : remark(difference, 'only its permissions differ')
  if (![old, now].every(content => isUtf8(content) && !content.includes(0))) {
    return `${lines.join('\n')}\nBinary files ${from} and ${to} differ\n`
  }
  // Git ends a name that has a space with a tab.
  const label = (path: string) => (path.includes(' ') ? `${path}\t` : path)
  return `${lines.join('\n')}\n--- ${label(from)}\n+++ ${label(to)}\n${hunksOf(old.toString(), now.toString())}`
}

/** A line that `git apply` passes over. */
function remark({ name, before, after }: Difference, why: string): string {
  return `# ${before ? (after ? 'Changed' : 'Deleted') : 'Added'} ${quote(name)} (${why})\n`
}

function describeModes(before: Version | undefined, after: Version | undefined): string[] {
  const [old, now] = [before, after].map(
    version => version && (isLink(version) ? '120000' : version.mode & 0o100 ? '100755' : '100644'),
  )
  if (!old || !now) return [old ? `deleted file mode ${old}` : `new file mode ${now}`]
  return old === now ? [] : [`old mode ${old}`, `new mode ${now}`]
}

function hunksOf(old: string, now: string): string {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS }
  const found = old && now ? structuredPatch('', '', old, now, '', '', options) : undefined
  const range = (start: number, lines: number) => (lines === 1 ? `${start}` : `${lines ? start : start - 1},${lines}`)
  return (found?.hunks ?? [rewrite(old, now)])
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${lines.join('\n')}\n`
    })
    .join('')
}

/** One hunk that takes out every line, and puts in every line. */
function rewrite(old: string, now: string) {
  function side(text: string, sign: string): { total: number; lines: string[] } {
    const lines = text.split('\n').map(line => sign + line)
    const isEnded = text === '' || text.endsWith('\n')
    if (isEnded) lines.pop()
    return { total: lines.length, lines: isEnded ? lines : [...lines, '\\ No newline at end of file'] }
  }
  const [out, into] = [side(old, '-'), side(now, '+')]
  return { oldStart: 1, oldLines: out.total, newStart: 1, newLines: into.total, lines: [...out.lines, ...into.lines] }
}

/** A name in Latin-1 as text, quoted as git does if it has anything that could pass for something else. */
function quote(name: string): string {
  const text = decode(name)
  if (!/["\\\p{C}\uFFFD]/u.test(text)) return text
  return `"${name.replace(/[^ !#-[\]-~]/g, byte => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`
}
