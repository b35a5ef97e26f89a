import { globSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { defineConfig, type Rolldown, type UserConfig } from 'tsdown'
import bundle from './packages/dsh-rondo/package.json' with { type: 'json' }
import { inlineEmbedded } from './packages/workflow/src/embed.ts'
import product from './package.json' with { type: 'json' }

/** Each is built as `rondo/<name>` and `dsh-rondo/<name>`. packages/dsh-rondo/cordis.patch.yml says which dsh mounts. */
const PLUGINS = [
  // One to a line, in the order of their dependencies.
  'fallback',
  'workspace',
  'ptc-runtime-node',
  'workflow-journal',
  'workflow-ptc',
  'workflow-worker-thread',
  'workflow-library',
  'tool-workflow',
  'verifier',
  'tool-ralph',
  'goal-round-driver',
  'subagent-acp',
]

/** What the command loads on most starts. Node takes longer to find their hundreds of files than to run them. */
const INLINED = /^(acorn|ajv|ajv-formats|commander|import-meta-resolve|tinyglobby|yaml|zod)($|\/)/

const CHECKED = 'checked:'

/** The plugins that are not the index of a package of their name. */
const ELSEWHERE: Record<string, string> = {
  'workflow-journal': 'runs/src/journal/plugin.ts',
  fallback: 'children/src/fallback.ts',
  verifier: 'loops/src/index.ts',
}

const source = (name: string, file = 'index.ts') =>
  `${import.meta.dirname}/packages/${ELSEWHERE[name] ?? `${name}/src/${file}`}`
const entries = (names: string[], input: (name: string) => string) =>
  Object.fromEntries(names.map(name => [`plugins/${name}`, input(name)]))

/** Makes an entry that imports a plugin only after checking dsh. */
const checkedEntries: Rolldown.Plugin = {
  name: 'checked-entries',
  resolveId: id => (id.startsWith(CHECKED) ? id : null),
  load(id) {
    if (!id.startsWith(CHECKED)) return null
    const name = id.slice(CHECKED.length)
    const [loader, plugin] = [
      source('dsh-rondo', 'load.ts'),
      name === 'check' ? source('dsh-rondo', 'check.ts') : source(name),
    ]
    return `import { load } from ${JSON.stringify(loader)}
      export default await load(() => import(${JSON.stringify(plugin)}))`
  },
}

/** Writes the licences of the libraries that are in the bundle. */
const licences: Rolldown.Plugin = {
  name: 'licences',
  generateBundle(_options, files) {
    const modules = Object.values(files).flatMap(file => (file.type === 'chunk' ? file.moduleIds : []))
    const folders = new Set(modules.flatMap(id => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []))
    const texts = [...folders].sort().map(folder => {
      const [licence = 'LICENSE'] = globSync('[Ll][Ii][Cc][Ee][Nn][CScs][Ee]*', { cwd: folder })
      return `${folder.replace(/^.*\/node_modules\//, '')}\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`
    })
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: texts.join('\n---\n\n') })
  },
}

/** Our packages and `inlined` are bundled. Importing another library that `manifest` does not list fails the build. */
const common = (manifest: { dependencies: object }, fromHost: RegExp, ...inlined: RegExp[]): UserConfig => ({
  target: 'node22',
  fixedExtension: false,
  logLevel: 'warn',
  deps: {
    neverBundle: true,
    alwaysBundle: (id, importer) =>
      id.startsWith('@rondo/') ||
      inlined.some(pattern => pattern.test(id)) ||
      (inlined.length > 0 && importer?.includes('/node_modules/') && !isBuiltin(id)),
    dts: { neverBundle: true, alwaysBundle: [/^@rondo\//] },
    onlyImport: [...Object.keys(manifest.dependencies), fromHost],
  },
})

export default defineConfig([
  {
    ...common(product, /^@temporalio\//, INLINED),
    entry: {
      index: source('host', 'library/index.ts'),
      cli: source('cli', 'main.ts'),
      holder: source('cli', 'holder.ts'),
      // A Temporal worker reads this by its path.
      workflows: source('subagent-temporal', 'workflows.ts'),
      ...entries(['workflow', ...PLUGINS], source),
    },
    inputOptions: { preserveEntrySignatures: 'allow-extension' },
    outputOptions: {
      codeSplitting: {
        includeDependenciesRecursively: false,
        // Apart from the entry `rondo/workflow`, which has the engine, so that reading runs loads nothing of Cordis.
        groups: [
          {
            name: 'seam',
            test: /(packages[\\/]workflow[\\/]src[\\/](?!engine|index|embed|reaper|syntax)|node_modules[\\/]zod[\\/]).*(?<!\.d)\.[jt]s$/,
          },
        ],
      },
    },
    plugins: [inlineEmbedded, licences],
    dts: {
      entry: [
        'packages/*/src/index.ts',
        'packages/host/src/library/index.ts',
        ...Object.values(ELSEWHERE).map(path => `packages/${path}`),
      ],
      tsc: { eager: true },
    },
  },
  {
    ...common(bundle, /^@deepseek-ai\//),
    outDir: 'packages/dsh-rondo/dist',
    entry: entries(['check', ...PLUGINS], name => CHECKED + name),
    plugins: [inlineEmbedded, checkedEntries],
    dts: false,
  },
])
