import { globSync } from 'node:fs'
import { dirname } from 'node:path'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'
import { pattern, rules } from './scripts/lint-rules.ts'

const ENGINES = ['workflow-ptc', 'workflow-worker-thread', 'workflow-runtime', 'ptc-runtime-node']
const FRONTS = ['cli', 'viewer', 'tool-workflow', 'tool-ralph']

/** What each package's source may import of ours. Imports run one way, from the top of this list down. */
const MAY_IMPORT = {
  testkit: ['workflow', 'runs', 'host', ...ENGINES],

  // Fronts parse and render. The two tools are fronts too, and stand below the host only because it mounts them.
  get cli() {
    return below('cli').filter(name => ![...ENGINES, 'workspace'].includes(name))
  },
  'dsh-rondo': ['dsh-host'],
  viewer: ['workflow', 'dsh-host', 'runs', 'host'],

  get host() {
    return below('host')
  },
  'tool-workflow': ['workflow', 'dsh-host', 'runs', 'workflow-library'],
  'tool-ralph': ['workflow', 'dsh-host', 'runs', 'loops'],

  // The kinds of run, and the worker for other machines, build on the service.
  'subagent-temporal': ['workflow', 'dsh-host', 'children', 'workspace', 'runs'],
  'goal-round-driver': ['workflow', 'dsh-host', 'children', 'runs', 'loops'],
  loops: ['workflow', 'dsh-host', 'children', 'workspace', 'runs'],
  runs: ['workflow', 'dsh-host', 'children', 'workspace', 'workflow-library'],

  // Engines
  'workflow-library': ['workflow', 'dsh-host', 'children'],
  'workflow-ptc': ['workflow', 'workflow-runtime', 'ptc-runtime-node'],
  'workflow-worker-thread': ['workflow', 'workflow-runtime'],
  'workflow-runtime': ['workflow', 'dsh-host', 'children'],
  'ptc-runtime-node': ['workflow'],

  // Children
  'subagent-acp': ['workflow', 'dsh-host', 'children', 'sandbox'],
  children: ['workflow', 'dsh-host'],

  // Ground
  workspace: ['workflow'],
  'dsh-host': ['workflow', 'sandbox'],
  sandbox: ['workflow'],
  workflow: [],
}

const NAMES = Object.keys(MAY_IMPORT)
const below = name => NAMES.slice(NAMES.indexOf(name) + 1)

for (const name of globSync('*/package.json', { cwd: `${import.meta.dirname}/packages` }).map(dirname)) {
  if (!MAY_IMPORT[name]?.every(other => below(name).includes(other))) {
    throw new Error(`List packages/${name} in MAY_IMPORT of eslint.config.js, above all that it imports.`)
  }
}

const replaced = {
  regex: '^@deepseek-ai/dsh-(workflow|tool-workflow|tool-ralph|goal-round-driver|ptc-runtime-node)',
  message: 'Rondo replaces this package. Only tests and benchmarks may run it.',
}
const journal = {
  regex: '(^@rondo/runs|/runs/src)/journal(/|$)',
  message: 'A front reads and changes runs through the runs service.',
}
const hostOnly = {
  regex: '^(node:|zod$|@deepseek-ai/|@rondo/(?!workflow/portable$|workflow-runtime/guest$))|/(host/|protocol\\.ts$)',
  allowTypeImports: true,
  message: 'This code is bundled for a guest or a browser. Of the host, it may import only types.',
}

/** Holds `files` of the package `name` to its row above, whether they import by name, by path or with `import()`. */
function restrict(name, files, ...more) {
  const others = NAMES.filter(other => other !== name && !MAY_IMPORT[name].includes(other)).join('|')
  const upward = {
    regex: `^(@rondo/(${others})(/|$)|(\\.\\./)+(${others})/(src|page)/)`,
    message: `${name} may import only these packages of ours: ${MAY_IMPORT[name].join(', ') || 'none'}.`,
  }
  const patterns = [replaced, upward, ...(FRONTS.includes(name) ? [journal] : []), ...more]
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=${pattern(regex)}]`,
    message,
  }))
  return {
    files: files.map(glob => `packages/${name}/${glob}`),
    rules: { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-syntax': ['error', ...dynamic] },
  }
}

/** Applies one of our own rules to the product's source, but for `exempt`, which are paths in packages/. */
const everywhere = (rule, ...exempt) => ({
  files: ['packages/*/{src,page}/**/*.{ts,tsx}'],
  ignores: exempt.map(glob => `packages/${glob}`),
  rules: { [`rondo/${rule}`]: 'error' },
})

export default defineConfig(
  { ignores: ['**/dist/', '.toolchain/', 'packages/testkit/dialect/'] },
  js.configs.recommended,
  ts.configs.recommended,
  // The compiler and the test runner find undefined names, and know each file's globals.
  { rules: { 'no-undef': 'off' } },
  {
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await it. Otherwise the test ends before the property has been checked.',
        },
      ],
    },
  },
  {
    files: ['packages/*/src/**/*.ts', 'packages/*/page/*.{ts,tsx}', 'scripts/**/*.ts', '*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidOperator: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/explicit-module-boundary-types': ['error', { allowArgumentsExplicitlyTypedAsAny: false }],
    },
  },
  {
    files: ['packages/workflow-library/workflows/*.js', '.agents/workflows/*.js'],
    languageOptions: {
      globals: Object.fromEntries(
        'agent exec ask parallel pipeline workflow branches checkMerged phase log args budget'
          .split(' ')
          .map(name => [name, 'readonly']),
      ),
    },
    rules: { 'no-undef': 'error' },
  },
  { plugins: { rondo: { rules } } },
  everywhere('no-cycle'),
  everywhere('no-cordis-internals', 'dsh-host/src/listeners.ts'),
  everywhere('no-dsh', '{dsh-host,testkit}/**'),
  // In dsh-host, these are kinds of dsh's jobs and messages.
  everywhere('no-kind-branch', '*/src/**/*kind.ts', 'runs/src/journal/format-1.ts', 'dsh-host/**'),
  everywhere(
    'no-process-state',
    // These have a process of their own.
    '{cli,testkit}/**',
    '*/src/guest/**',
    'subagent-temporal/src/worker/**',
    // These make an Environment from the process.
    'workflow/src/environment.ts',
    'host/src/library/rondo.ts',
  ),
  NAMES.map(name => restrict(name, ['src/**'])),
  restrict('workflow-runtime', ['src/guest/realm/**', 'src/guest/serve.ts'], hostOnly),
  restrict('ptc-runtime-node', ['src/guest/**', 'src/frames.ts'], hostOnly),
  restrict('workflow-ptc', ['src/program.ts'], hostOnly),
  restrict('workflow-worker-thread', ['src/worker.ts'], hostOnly),
  restrict('loops', ['src/ralph/script/**'], hostOnly),
  restrict('viewer', ['page/*.{ts,tsx}'], hostOnly),
)
