import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { format } from 'node:util'
import { applyEntryPatches, entryListSchema, type PatchOptions } from '@deepseek-ai/cordis-plugin-include'
import type { EntryOptions } from '@deepseek-ai/cordis-plugin-loader'
import { describeIssues } from '@rondo/workflow'
import { readTextFile } from '@rondo/workflow-library'
import { moduleResolve } from 'import-meta-resolve'
import { load, type Schema, YAMLException } from 'js-yaml'
import { z } from 'zod'
import { badInput } from './refusal.ts'
import { productPath } from './product.ts'
import { PLUGINS } from './plugins.ts'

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
const IncludeConfig = z.strictObject({
  path: z.string(),
  patches: z.array(RowShape.partial().extend({ insert: z.array(z.unknown()).optional() })).optional(),
})

/** A row for the Cordis loader. Its name is one of Rondo's install, or the URL of a module. */
export interface Row extends EntryOptions {
  config?: unknown
}

/**
 * Reads a preset into one list of rows, each include replaced by the patched rows of its file. Cordis's own include
 * plugin is not mounted: it writes changes back to the file, and only warns of a patch that matches nothing.
 * @param preset the name of a shipped preset, or a path
 * @throws WorkflowError naming the file, and the line or the row.
 */
export async function readPreset(preset: string, includedBy: string[] = []): Promise<Row[]> {
  const includer = includedBy.at(-1)
  const file = SHIPPED.includes(preset)
    ? productPath('presets', `${preset}.yml`)
    : resolve(includer ? dirname(includer) : '', preset)
  if (!includer && !/[./]/.test(preset) && !existsSync(file)) {
    throw badInput(`There is no preset "${preset}". Use ${SHIPPED.join(', ')} or the path of a YAML file.`)
  }
  if (includedBy.includes(file)) throw badInput(`${file} includes itself.`)
  const listed = parseYaml(await readTextFile(file, MAX_BYTES), file)
  if (!Array.isArray(listed)) throw badInput(`${file} must be a list of rows, each with the name of a plugin.`)

  const rows: Row[] = []
  for (const [index, written] of listed.entries()) {
    const where = `${file}, row ${index + 1}`
    const row = readRow(written, file, where)
    if (!INCLUDES.includes(row.name)) rows.push(row)
    else if (row.disabled !== true) {
      const { path, patches = [] } = check(IncludeConfig, row.config, where, 'config')
      const included = await readPreset(path, [...includedBy, file])
      const resolved = patches.map(({ insert, ...patch }) => ({
        ...patch,
        ...(insert && { insert: insert.map(inserted => readRow(inserted, file, where)) }),
      }))
      const refuse = (message: string, ...values: unknown[]) => {
        throw badInput(`${where}: ${format(message.replaceAll('%C', '"%s"'), ...values)}.`)
      }
      rows.push(...applyEntryPatches(included, resolved as PatchOptions[], refuse))
    }
  }
  return rows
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

/** @throws WorkflowError naming the file and the line. */
export function parseYaml(text: string, file: string, schema: Schema = entryListSchema): unknown {
  try {
    return load(text, { schema })
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    // Not every error has a place.
    const mark = error.mark as YAMLException['mark'] | undefined
    const hint = error.reason.includes('alias') ? ' Put a value that begins with * in quotes.' : ''
    throw badInput(
      `${file} is not valid YAML${mark ? ` at line ${mark.line + 1}, column ${mark.column + 1}` : ''}: ${error.reason}.${hint}`,
    )
  }
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string, name: string): T {
  const parsed = schema.safeParse(value)
  if (!parsed.success) throw badInput(`${where}: ${describeIssues(parsed.error, name)}`)
  return parsed.data
}
