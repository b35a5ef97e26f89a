import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { EntryOptions } from '@deepseek-ai/cordis-plugin-loader'
import { describeIssues, isPlainObject } from '@rondo/workflow'
import { readTextFile } from '@rondo/workflow-library'
import { moduleResolve } from 'import-meta-resolve'
import { z } from 'zod'
import { productPath } from './product.ts'
import { PLUGINS } from './plugins.ts'
import { badInput } from './refusal.ts'
import { parseYaml, WITH_EXPRESSIONS } from './yaml.ts'

/** The name of a row whose config is more rows. */
export const GROUP = 'cordis:group'

export const SHIPPED = ['default', 'worker-thread']
const INCLUDES = ['cordis:include', '@deepseek-ai/cordis-plugin-include']
const MAX_BYTES = 2 ** 20

const RowShape = z.strictObject({
  id: z.string().optional(),
  name: z.string(),
  config: z.unknown().optional(),
  disabled: z.unknown().optional(),
  group: z.boolean().optional(),
  inject: z.unknown().optional(),
  intercept: z.unknown().optional(),
  isolate: z.unknown().optional(),
})
const PatchShape = RowShape.partial().extend({ insert: z.array(z.unknown()).optional() })
const IncludeConfig = z.strictObject({ path: z.string(), patches: z.array(PatchShape).optional() })

/** A row for the Cordis loader. Its name is one of Rondo's install, or the URL of a module. */
export interface Row extends EntryOptions {
  config?: unknown
}

/** The name of a shipped preset, or else the absolute path of a file. */
export function locatePreset(preset: string, cwd: string): string {
  if (SHIPPED.includes(preset)) return preset
  if (/[./]/.test(preset) || existsSync(resolve(cwd, preset))) return resolve(cwd, preset)
  throw badInput(`There is no preset "${preset}". Use ${SHIPPED.join(', ')} or the path of a YAML file.`)
}

/** The rows that are not disabled outright, those in groups too. */
export const enabledRows = (rows: Row[]): Row[] =>
  rows
    .filter(row => row.disabled !== true)
    .flatMap(row => (row.name === GROUP ? [row, ...enabledRows(row.config as Row[])] : row))

/** Lays `over` on the config of a row, and `under` beneath it. Objects are merged, and all else is replaced. */
export function configure(row: Row, { under, over }: { under?: object; over?: object }): void {
  row.config = merge(merge(under, row.config), over)
}

function merge(base: unknown, over: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(over)) return over ?? base
  return Object.fromEntries(Object.keys({ ...base, ...over }).map(key => [key, merge(base[key], over[key])]))
}

/**
 * Reads a preset into one list of rows, each include replaced by the patched rows of its file. Cordis's own include
 * plugin is not used: it writes changes back to the file, and only warns of a patch that matches nothing.
 * @param preset from {@link locatePreset}.
 * @throws WorkflowError naming the file, and the line or the row.
 */
export async function readPreset(preset: string, includedBy: string[] = []): Promise<Row[]> {
  const file = SHIPPED.includes(preset)
    ? productPath('presets', `${preset}.yml`)
    : resolve(dirname(includedBy.at(-1) ?? preset), preset)
  if (includedBy.includes(file)) throw badInput(`${file} includes itself.`)
  const listed = parseYaml(await readTextFile(file, MAX_BYTES), file, WITH_EXPRESSIONS)
  if (!Array.isArray(listed)) throw badInput(`${file} must be a list of rows, each with the name of a plugin.`)

  const rows: Row[] = []
  for (const [index, written] of listed.entries()) {
    const where = `${file}, row ${index + 1}`
    const row = readRow(written, file, where)
    if (!INCLUDES.includes(row.name)) rows.push(row)
    else if (row.disabled !== true) {
      const { path, patches = [] } = check(IncludeConfig, row.config, where, 'config')
      const included = await readPreset(path, [...includedBy, file])
      for (const patch of patches) applyPatch(included, patch, file, where)
      rows.push(...included)
    }
  }
  return rows
}

/** A patch replaces fields of the row with its `id`, or inserts rows: into that group, or with no `id` at the end. */
function applyPatch(rows: Row[], patch: z.infer<typeof PatchShape>, file: string, where: string): void {
  const { id, name, insert, ...fields } = patch
  const refuse = (problem: string) => badInput(`${where}: ${problem}.`)
  const inserted = insert?.map(written => readRow(written, file, where))
  if (!id && inserted) return void rows.push(...inserted)
  if (!id) throw refuse('a patch needs the id of a row, or rows to insert')
  const within = (list: Row[]): Row[] =>
    list.flatMap(row => (row.group && Array.isArray(row.config) ? [row, ...within(row.config as Row[])] : row))
  const target = within(rows).findLast(row => row.id === id)
  if (!target) throw refuse(`there is no row "${id}" to patch`)
  if (name && name !== target.name) throw refuse(`row "${id}" is ${target.name}, and a patch cannot make it ${name}`)
  if (inserted && !target.group) throw refuse(`row "${id}" is not a group, so nothing can be inserted into it`)
  Object.assign(target, inserted ? { config: [...((target.config ?? []) as Row[]), ...inserted] } : fields)
}

function readRow(written: unknown, file: string, where: string): Row {
  const row = { id: '', ...check(RowShape, written, where, 'row') } as Row
  row.id ||= row.name
  if (row.name === GROUP) {
    row.config = check(z.array(z.unknown()), row.config, where, 'config').map(inner => readRow(inner, file, where))
  } else if (!INCLUDES.includes(row.name)) row.name = locatePlugin(row, file, where)
  return row
}

/** Rondo's and dsh's plugins come from Rondo's install, so that all share one Cordis. The rest are the preset's. */
function locatePlugin({ id, name, disabled }: Row, file: string, where: string): string {
  if (PLUGINS.has(name) || (name.startsWith('@deepseek-ai/') && attempt(() => import.meta.resolve(name)))) return name
  const url = attempt(() => moduleResolve(name, pathToFileURL(file)).href)
  if (url || disabled) return url ?? name
  const remedy = name.startsWith('@rondo/')
    ? `Rondo's plugins are ${[...PLUGINS.keys()].join(', ')}`
    : `Check the name, or install it in ${dirname(file)}`
  throw badInput(`${where}${id === name ? '' : ` (${id})`}: there is no plugin "${name}". ${remedy}.`)
}

function attempt(resolver: () => string): string | undefined {
  try {
    return resolver()
  } catch {
    return undefined
  }
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string, name: string): T {
  const parsed = schema.safeParse(value)
  if (!parsed.success) throw badInput(`${where}: ${describeIssues(parsed.error, name)}`)
  return parsed.data
}
