const STAT_BYTES = 40
const MODE_AT = 24
const [TYPE_MASK, GITLINK] = [0o170000, 0o160000]
const [EXTENDED, NAME_MASK] = [0x4000, 0xfff]

/**
 * The paths of the gitlinks in an index file, as gitformat-index(5) lays it out. `git status` runs git in each of them.
 * Undefined if this file alone does not tell: it is damaged, or it is the smaller half of a split index.
 */
export function gitlinksIn(index: Buffer, hashBytes: number): string[] | undefined {
  try {
    const [version, entries] = [index.readUInt32BE(4), index.readUInt32BE(8)]
    const paths: string[] = []
    let [at, name] = [12, '']
    for (let entry = 0; entry < entries; entry++) {
      const start = at
      const isGitlink = (index.readUInt32BE(start + MODE_AT) & TYPE_MASK) === GITLINK
      const flags = index.readUInt16BE(start + STAT_BYTES + hashBytes)
      at += STAT_BYTES + hashBytes + (flags & EXTENDED ? 4 : 2)
      let shared = 0
      if (version === 4) {
        // A name is the previous one, less some bytes at its end, plus what follows.
        let dropped = index.readUInt8(at) & 0x7f
        while (index.readUInt8(at++) & 0x80) dropped = (dropped + 1) * 128 + (index.readUInt8(at) & 0x7f)
        shared = Math.max(0, name.length - dropped)
      }
      const end = (flags & NAME_MASK) === NAME_MASK ? index.indexOf(0, at) : at + (flags & NAME_MASK) - shared
      if (end < at) return undefined
      if (isGitlink || version === 4) name = name.slice(0, shared) + index.toString('latin1', at, end)
      if (isGitlink) paths.push(name)
      at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7)
    }
    for (; at < index.length - hashBytes; at += 8 + index.readUInt32BE(at + 4)) {
      if (index.toString('latin1', at, at + 4) === 'link') return undefined
    }
    return paths
  } catch {
    return undefined
  }
}
