// Git's config files: reading them as git does, and telling the settings that cannot make git run a program.

export interface Setting {
  /** In lower case, as `name` is. */
  section: string
  subsection?: string
  name: string
  /** Undefined for a name with no `=`, which means true. */
  value?: string
  /** Where it is in the file. */
  start: number
  end: number
}

const BLANK = /(?:[ \t\r\n]+|[#;][^\n]*)+/y
const HEADER = /\[([A-Za-z0-9.-]+)(?:[ \t]+"((?:[^"\\\n]|\\[^\n])*)")?\]/y
const ASSIGNMENT = /([A-Za-z][A-Za-z0-9-]*)[ \t]*(?:(=)|(?=\r?\n|$))/y
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', b: '\b', '"': '"', '\\': '\\', '\n': '' }

/** The settings in `text`, in order. Undefined if it is malformed, or if git might read it differently. */
export function parseConfig(text: string): Setting[] | undefined {
  if (text.includes('\0')) return undefined
  const settings: Setting[] = []
  let at = text.startsWith('\xef\xbb\xbf') ? 3 : 0
  let header: Pick<Setting, 'section' | 'subsection'> | undefined
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at
    const match = pattern.exec(text)
    if (match) at = pattern.lastIndex
    return match
  }
  const next = () => {
    if (text.startsWith('\r\n', at)) at++
    return text[at++] ?? '\n'
  }
  const takeValue = () => {
    let [value, spaces, quoted, comment] = ['', '', false, false]
    for (let char = next(); char !== '\n'; char = next()) {
      if (comment) continue
      if (!quoted && ' \t\r'.includes(char)) spaces += value && char
      else if (!quoted && '#;'.includes(char)) comment = true
      else {
        const piece = char === '\\' ? ESCAPES[next()] : char === '"' ? '' : char
        if (piece === undefined) return undefined
        if (char === '"') quoted = !quoted
        value += spaces + piece
        spaces = ''
      }
    }
    at--
    return quoted ? undefined : value
  }

  for (take(BLANK); at < text.length; take(BLANK)) {
    const start = at
    const opened = take(HEADER)
    if (opened) {
      const [section = '', ...rest] = (opened[1] ?? '').toLowerCase().split('.')
      if (opened[2] !== undefined) rest.push(opened[2].replace(/\\([^])/g, '$1'))
      header = { section, ...(rest.length > 0 && { subsection: rest.join('.') }) }
      continue
    }
    const [, name, equals] = take(ASSIGNMENT) ?? []
    const value = equals && takeValue()
    if (!name || !header || (equals && value === undefined)) return undefined
    settings.push({ ...header, name: name.toLowerCase(), value, start, end: at })
  }
  return settings
}

export const keyOf = ({ section, subsection, name }: Setting): string =>
  subsection === undefined ? `${section}.${name}` : `${section}.${subsection}.${name}`

/** Not a path, since a push runs the hooks that are there. Not `helper::address`, which names a program. */
const PLAIN_URL = /^(?:(?:https?|ssh|git):\/\/[\w[]|(?:\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/))[^\s]*$/
/** Git takes the name of a remote that does not exist as a path. */
const isRemote = (value: string) => /^(\.|\w[\w.-]*)$/.test(value) || PLAIN_URL.test(value)

/** The names in each section that are harmless with any value. `section.*` is a section with a subsection. */
const HARMLESS = new Map(
  Object.entries({
    user: 'name email useconfigonly signingkey',
    author: 'name email',
    committer: 'name email',
    core:
      'repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks autocrlf eol ' +
      'safecrlf quotepath whitespace abbrev compression longpaths preloadindex untrackedcache splitindex commitgraph ' +
      'multipackindex sparsecheckout sparsecheckoutcone trustctime checkstat',
    extensions: 'objectformat refstorage worktreeconfig relativeworktrees',
    index: 'sparse version threads',
    init: 'defaultbranch',
    branch: 'autosetupmerge autosetuprebase sort',
    'branch.*': 'merge rebase description rondo-applied vscode-merge-base gh-merge-base github-pr-owner-number',
    'remote.*': 'fetch tagopt prune prunetags promisor partialclonefilter skipdefaultupdate skipfetchall gh-resolved',
    submodule: 'active',
    'submodule.*': 'active branch ignore shallow',
    commit: 'gpgsign verbose cleanup',
    tag: 'gpgsign sort',
    pull: 'rebase ff',
    push: 'default autosetupremote followtags',
    fetch: 'prune prunetags',
    merge: 'ff conflictstyle renames renamelimit log stat autostash',
    rebase: 'autosquash autostash updaterefs stat',
    rerere: 'enabled autoupdate',
    diff: 'algorithm renames renamelimit context colormoved mnemonicprefix noprefix',
    log: 'date decorate abbrevcommit follow',
    status: 'short branch relativepaths',
    gc: 'auto autodetach',
    maintenance: 'auto',
    safe: 'directory',
    lfs: 'repositoryformatversion',
    'lfs.*': 'access locksverify',
  }).map(([section, names]) => [section, new Set(names.split(' '))]),
)

/** Whether a setting is known not to make git run a program. */
export function isHarmless({ section, subsection, name, value = '' }: Setting): boolean {
  const group = subsection === undefined ? section : `${section}.*`
  switch (`${group}.${name}`) {
    case 'remote.*.url':
    case 'remote.*.pushurl':
    case 'submodule.*.url':
      return PLAIN_URL.test(value)
    case 'branch.*.remote':
    case 'branch.*.pushremote':
    case 'remote.pushdefault':
      return isRemote(value)
    case 'submodule.*.update':
      return /^(checkout|rebase|merge|none)$/.test(value)
    default:
      return section === 'advice' || section === 'color' || HARMLESS.get(group)?.has(name) === true
  }
}

const quote = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`

export function printSetting({ section, subsection, name, value }: Omit<Setting, 'start' | 'end'>): string {
  const header = subsection === undefined ? section : `${section} ${quote(subsection)}`
  return `[${header}]\n\t${name}${value === undefined ? '' : ` = ${quote(value)}`}\n`
}

/**
 * The user's file with the harmless changes that `current` has made to it, and the keys of the other changes.
 * Undefined if there are no others.
 */
export function cleanConfig(
  users: string,
  current: string,
  harmless: (setting: Setting) => boolean,
): { content: string; keys: string[] } | undefined {
  const [before, after] = [parseConfig(users), parseConfig(current)]
  if (!before || !after) return { content: users, keys: [] }
  const valuesOf = (settings: Setting[] = []) => JSON.stringify(settings.map(({ value }) => value))
  const [old, now] = [Map.groupBy(before, keyOf), Map.groupBy(after, keyOf)]
  const changed = [...new Set([...old.keys(), ...now.keys()])].filter(
    key => valuesOf(old.get(key)) !== valuesOf(now.get(key)),
  )
  const risky = (settings: Setting[] = []) => settings.filter(setting => !harmless(setting))
  const keys = changed.filter(key => valuesOf(risky(old.get(key))) !== valuesOf(risky(now.get(key))))
  if (keys.length === 0) return undefined

  const refused = new Set(keys)
  const kept = new Set(changed.filter(key => !refused.has(key)))
  let content = users
  for (const setting of before.toReversed()) {
    if (kept.has(keyOf(setting))) content = content.slice(0, setting.start) + content.slice(setting.end)
  }
  const added = after.filter(setting => kept.has(keyOf(setting))).map(printSetting)
  if (added.length > 0 && /[^\n]$|\\\r?\n$/.test(content)) content += '\n\n'
  return { content: content + added.join(''), keys }
}
