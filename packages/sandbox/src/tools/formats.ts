// The formats of tools' settings. Each is read into plain data and written anew, so no comment survives: people leave
// old tokens in them.
import { parse, stringify } from 'smol-toml'
import * as yaml from 'yaml'

export type Settings = Record<string, unknown>

export interface Format {
  /** May throw. */
  parse(text: string): Settings
  print(settings: Settings): string
}

export const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)

/** One setting to a line. A key that ends in `[]` may be repeated, and headings are passed over. */
function lines(pattern: RegExp, separator: string): Format {
  return {
    parse(text) {
      const settings: Record<string, string[] | string> = {}
      for (const line of text.replace(/\\\r?\n/g, '').split('\n')) {
        const [, key, value = ''] = pattern.exec(line.replace(/(^|\s)[#;].*/s, '').trim()) ?? []
        if (key) settings[key] = key.endsWith('[]') ? [settings[key] ?? [], value].flat() : value
      }
      return settings
    },
    print: settings =>
      Object.entries(settings)
        .flatMap(([key, values]) => [values].flat().map(value => `${key}${separator}${String(value)}\n`))
        .join(''),
  }
}

/** npm's, and Java's properties. */
export const PAIRS = lines(/^([^=\s]+)\s*=\s*(.*)$/, '=')

/** Yarn 1's. */
export const WORDS = lines(/^(\S+)\s+(.*)$/, ' ')

/** pip's, which has sections, and values that go on in indented lines. */
export const INI: Format = {
  parse(text) {
    const settings: Record<string, Record<string, string>> = {}
    let section: Record<string, string> = {}
    const joined = text.replace(/^\s*[#;].*/gm, '').replace(/\s*\n[ \t]+(?![\w-]+\s*=)(?=\S)/g, ' ')
    for (const line of joined.split('\n')) {
      const [, heading, key, value = ''] = /^(?:\[(.+)\]|([\w.-]+)\s*[=:]\s*(.*))$/.exec(line.trim()) ?? []
      if (heading) section = settings[heading] ??= {}
      else if (key) section[key] = value
    }
    return settings
  },
  print: settings =>
    Object.entries(settings)
      .map(([heading, section]) => `[${heading}]\n${PAIRS.print(section as Settings)}`)
      .join(''),
}

export const TOML: Format = { parse, print: stringify }

export const YAML: Format = {
  parse(text) {
    // At this level it warns nobody. A key that is repeated is the tool's to judge.
    const settings: unknown = yaml.parse(text, { logLevel: 'error', merge: true, uniqueKeys: false })
    return isSettings(settings) ? settings : {}
  },
  print: settings => yaml.stringify(settings, { version: '1.1' }),
}

/** Maven's, which has only elements and text. Elements of one name become a list. */
export const XML: Format = {
  parse(text) {
    const top: Settings = {}
    const open = [top]
    const add = (name: string, value: unknown) => {
      const parent = open.at(-1) ?? top
      parent[name] = name in parent ? [parent[name], value].flat() : value
    }
    const tags = /<([\w.:-]+)[^<>]*>((?:[^<]|<!\[CDATA\[.*?\]\]>)*)<\/\1\s*>|<(\/)?([\w.:-]+)[^<>]*>/gs
    for (const [, leaf, value = '', closing, name] of text.replace(/<!--.*?-->|<[^<>]*\/>/gs, '').matchAll(tags)) {
      if (closing) open.pop()
      else if (leaf && value.trim()) add(leaf, value.trim())
      else if (name) {
        const element = {}
        add(name, element)
        open.push(element)
      }
    }
    return top
  },
  print: settings =>
    Object.entries(settings)
      .flatMap(([name, values]) =>
        [values].flat().map(value => `<${name}>${isSettings(value) ? XML.print(value) : String(value)}</${name}>\n`),
      )
      .join(''),
}
