// What the docs name must exist. docs-examples.long.test.ts runs what they show.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { CLI, NODE } from '../packages/testkit/src/index.ts'
import { PAGE, renderConfiguration } from '../scripts/configuration.ts'
import { ROOT, succeed } from './support/command.ts'
import { anchorsOf, linesOf, readPage, readPages } from './support/markdown.ts'

const PAGES = readPages('*.md', 'docs/*.md', 'packages/*/README.md', '.agents/**/*.md')
/** Flags of other programs and of slash commands that the prose names by themselves. */
const FOREIGN_FLAGS = ['--global', '--timeout']

const all = (text, pattern) => [...text.matchAll(pattern)].map(match => match[1])
const flagsIn = text => all(text.replace(/"[^"]*"|'[^']*'/g, ''), /(?<![\w-])(--[a-z][\w-]*)/g)
/** Every piece of inline code and every line of a shell block, with its page. */
const CODE = PAGES.flatMap(({ file, prose, blocks }) =>
  [...all(prose, /`([^`]+)`/g), ...blocks.filter(({ language }) => language === 'sh').flatMap(linesOf)].map(code => ({
    file,
    code,
  })),
)

/** The flags of each command, by its own help. */
const commands = new Map()
beforeAll(async () => {
  const help = (...args) => succeed(NODE, [CLI, ...args, '--help'])
  const flagsOf = text => all(text, /^ {2}(?:-\w, )?(--[\w-]+)/gm)
  const main = await help()
  commands.set('', flagsOf(main))
  for (const name of all(main, /^ {2}([a-z]+) /gm)) if (name !== 'help') commands.set(name, flagsOf(await help(name)))
})

test('every link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap(({ file, prose }) =>
    all(prose.replace(/`[^`]*`/g, ''), /\]\((?!https?:)([^)]+)\)/g).map(link => ({ file, link })),
  )
  const broken = links.filter(({ file, link }) => {
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(file), path) : file
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(readPage(target)).includes(anchor))
  })
  expect(links.length).toBeGreaterThan(100)
  expect(broken).toEqual([])
})

test('the README leads to every page', () => {
  const { prose } = readPage('README.md')
  expect(PAGES.map(({ file }) => file).filter(file => file.startsWith('docs/') && !prose.includes(file))).toEqual([])
})

test('every command and flag that is named exists', () => {
  const known = [...[...commands.values()].flat(), ...FOREIGN_FLAGS]
  const wrong = CODE.filter(({ code }) => {
    if (code.startsWith('--')) return flagsIn(code).some(flag => !known.includes(flag))
    const [, names] = /^(?:rondo|npm start(?: --silent)? --) ([a-z]*(?: \| [a-z]+)*)/.exec(code) ?? []
    const flags = flagsIn(code.replace(/^npm start.*? -- /, ''))
    return names?.split(' | ').some(name => !commands.has(name) || flags.some(f => !commands.get(name).includes(f)))
  })
  expect(wrong).toEqual([])
})

test('every command and flag is named', () => {
  const manual = CODE.filter(({ file }) => file.startsWith('docs/')).map(({ code }) => code)
  const flags = new Set(['--help', '--version', ...manual.flatMap(flagsIn)])
  expect(commands.size).toBeGreaterThan(10)
  expect([...commands.values()].flat().filter(flag => !flags.has(flag))).toEqual([])
  expect([...commands.keys()].filter(name => !manual.some(code => code.startsWith(`rondo ${name}`)))).toEqual([])
})

test('every npm script, script file and tarball that is named exists', () => {
  const wrong = CODE.filter(
    ({ code }) =>
      all(code, /npm run (\w+)/g).some(name => !manifest.scripts[name]) ||
      all(code, /node (scripts\/\S+)/g).some(file => !existsSync(join(ROOT, file))) ||
      all(code, /\brondo-(\S+)\.tgz/g).some(version => version !== manifest.version),
  )
  expect(wrong).toEqual([])
})

test('the configuration page is up to date: `node scripts/configuration.ts` writes it', async () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(await renderConfiguration())
})
