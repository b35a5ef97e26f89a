// Writes docs/configuration.md from the plugins' schemas and the shipped rows. Usage: node scripts/configuration.ts
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type Schema from '@deepseek-ai/schemastery'
import { parse } from 'yaml'
import { PLUGINS } from '../packages/host/src/plugins.ts'

const ROOT = join(import.meta.dirname, '..')
export const PAGE = join(ROOT, 'docs/configuration.md')

const INTRODUCTION = `# Configuration

<!-- Made from the plugins' schemas by \`node scripts/configuration.ts\`. Change those, not this page. -->

Each plugin is a row, which you patch by its id in a [preset](cli.md#presets) or [in dsh](dsh.md#rows). A patch replaces
the row's whole \`config\`, so repeat what the row ships with. A plugin's name is \`@rondo/<plugin>\` in a preset and
\`dsh-rondo/<plugin>\` in dsh. dsh's own plugins, such as \`sandbox-policy\`, describe their keys in their packages.
In dsh's web profile, the engine and the two tools are configured in [the agent preset](dsh.md#the-web-profile) instead.`

interface Row {
  id: string
  name?: string
  config?: Record<string, unknown>
  insert?: Row[]
}

interface Plugin {
  Config?: Schema
  default?: Plugin
}

const code = (text: string) => `\`${text}\``
const table = (head: string[], rows: string[][]) =>
  [`| ${head.join(' | ')} |`, `|${'---|'.repeat(head.length)}`, ...rows.map(row => `| ${row.join(' | ')} |`)].join('\n')

/** The page as it should be. */
export async function renderConfiguration(): Promise<string> {
  const [preset, bundle] = [readRows('presets/default.yml'), readRows('packages/dsh-rondo/cordis.patch.yml')]
  const overview: string[][] = []
  const namesBySchema = new Map<Schema, string[]>()
  for (const [specifier, load] of PLUGINS) {
    const name = specifier.replace('@rondo/', '')
    const plugin = (await load()) as Plugin
    const { Config } = plugin.default ?? plugin
    if (Config) namesBySchema.set(Config, [...(namesBySchema.get(Config) ?? []), name])
    const link = Config ? `[${code(name)}](#${namesBySchema.get(Config)?.[0] ?? name})` : `${code(name)}, with no keys`
    overview.push([link, describeRow(preset, specifier), describeRow(bundle, `dsh-rondo/${name}`)])
  }
  const sections = [...namesBySchema].flatMap(([schema, [name = '', ...others]]) => [
    `## ${code(name)}`,
    ...others.map(other => `${code(other)} takes the same keys.`),
    table(['Key', 'Type', 'Default', 'Meaning'], Object.entries(schema.dict ?? {}).map(describeKey)),
  ])
  const rows = table(['Plugin', 'Its row in the default preset', 'Its row in dsh'], overview)
  return `${[INTRODUCTION, rows, ...sections].join('\n\n')}\n`
}

function readRows(file: string): Row[] {
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: String }]
  return (parse(readFileSync(join(ROOT, file), 'utf8'), { customTags }) as Row[]).flatMap(row => row.insert ?? row)
}

function describeRow(rows: Row[], name: string): string {
  const row = rows.find(each => each.name === name)
  if (!row) return 'not mounted'
  const settings = Object.entries(row.config ?? {}).map(([key, value]) =>
    code(typeof value === 'object' ? key : `${key}: ${JSON.stringify(value)}`),
  )
  return [code(row.id), ...settings].join(', with ')
}

function describeKey([key, schema]: [string, Schema]): string[] {
  const { description, required } = schema.meta
  if (typeof description !== 'string') throw new Error(`The key ${key} has no description.`)
  return [code(key), describeType(schema), required ? 'required' : describeDefault(schema.meta.default), description]
}

function describeDefault(value: unknown): string {
  if (typeof value === 'number') return value.toLocaleString('en-US')
  if (typeof value === 'string' || typeof value === 'boolean') return code(String(value))
  return Object.keys(value ?? {}).length > 0 ? code(JSON.stringify(value)) : 'none'
}

function describeType({ type, inner, dict = {} }: Schema): string {
  if (inner) return `${type === 'array' ? 'list' : 'map'} of ${describeType(inner)}`
  if (type !== 'object') return type
  const keys = Object.entries(dict).map(([key, { meta }]) => (meta.required ? key : `${key}?`))
  return code(`{ ${keys.join(', ')} }`)
}

if (import.meta.main) writeFileSync(PAGE, await renderConfiguration())
