import { fileURLToPath, pathToFileURL } from 'node:url'
import { build, type Plugin } from 'rolldown'

/** Replaces each `*.embed.ts` file by the strings that it exports, so that a bundle needs no bundler to run. */
export const inlineEmbedded: Plugin = {
  name: 'inline-embedded',
  load: {
    filter: { id: /\.embed\.ts$/ },
    async handler(id) {
      const strings = (await import(pathToFileURL(id).href)) as Record<string, string>
      return Object.entries(strings)
        .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)}`)
        .join('\n')
    },
  },
}

/**
 * Bundles the module at `entry` and its imports into one JavaScript expression whose value is the module's exports.
 * The expression imports nothing, so the module reaches Node through `process.getBuiltinModule`, if at all.
 * Call this only from a file named `*.embed.ts` that exports nothing but strings.
 */
export async function embed(entry: URL): Promise<string> {
  const { output } = await build({
    input: fileURLToPath(entry),
    plugins: [inlineEmbedded],
    write: false,
    onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    output: { format: 'iife', name: 'embedded', exports: 'named', strict: true, comments: false },
    experimental: { attachDebugInfo: 'none' },
  })
  return `(() => {\n${output[0].code}\nreturn embedded\n})()`
}
