import { readdirSync } from 'node:fs'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

/** What each package's source may import of ours. Imports run one way, from the top of this list down. */
const MAY_IMPORT = {
  testkit: [
    'workflow',
    'runs',
    'workflow-ptc',
    'workflow-worker-thread',
    'workflow-runtime',
    'ptc-runtime-node',
    'host',
  ],
  get cli() {
    return below('cli')
  },
  'dsh-rondo': ['dsh-host'],
  viewer: [
    'host',
    'workflow',
    'dsh-host',
    'runs',
    'workspace',
    'loops',
    'tool-ralph',
    'goal-round-driver',
  ],
  get host() {
    return below('host')
  },
  'subagent-temporal': ['workflow', 'dsh-host', 'children', 'workspace', 'runs'],
  'tool-workflow': ['workflow', 'dsh-host', 'workflow-library'],
  'tool-ralph': ['workflow', 'dsh-host', 'loops', 'runs'],
  'goal-round-driver': ['workflow', 'dsh-host', 'children', 'loops', 'runs'],
  loops: ['workflow', 'dsh-host', 'children', 'workspace', 'runs'],
  runs: ['workflow', 'workspace', 'dsh-host', 'children', 'workflow-library'],
  'workflow-library': ['workflow', 'dsh-host', 'children'],

  workspace: ['workflow'],
  'workflow-ptc': ['workflow', 'workflow-runtime', 'ptc-runtime-node'],
  'workflow-worker-thread': ['workflow', 'workflow-runtime'],
  'workflow-runtime': ['workflow', 'dsh-host', 'children'],
  'ptc-runtime-node': ['workflow'],
  'subagent-acp': ['workflow', 'dsh-host', 'children', 'sandbox'],
  children: ['workflow', 'dsh-host'],
  'dsh-host': ['workflow', 'sandbox'],
  sandbox: ['workflow'],
  workflow: [],
}

const NAMES = Object.keys(MAY_IMPORT)
const below = name => NAMES.slice(NAMES.indexOf(name) + 1)

for (const entry of readdirSync(new URL('packages', import.meta.url), { withFileTypes: true })) {
  if (entry.isDirectory() && !MAY_IMPORT[entry.name]?.every(other => below(entry.name).includes(other))) {
    throw new Error(`List packages/${entry.name} in MAY_IMPORT of eslint.config.js, above all that it imports.`)
  }
}

const replaced = {
  regex: '^@deepseek-ai/dsh-(workflow|tool-workflow|tool-ralph|goal-round-driver|ptc-runtime-node)',
  message: 'Rondo replaces this package. Only tests and benchmarks may run it.',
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
  const patterns = [replaced, upward, ...more]
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\x2F')}/]`,
    message,
  }))
  return {
    files: files.map(glob => `packages/${name}/${glob}`),
    rules: { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-syntax': ['error', ...dynamic] },
  }
}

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
        'agent exec parallel pipeline workflow branches checkMerged phase log args budget'
          .split(' ')
          .map(name => [name, 'readonly']),
      ),
    },
    rules: { 'no-undef': 'error' },
  },
  NAMES.map(name => restrict(name, ['src/**'])),
  restrict('workflow-runtime', ['src/guest/realm/**', 'src/guest/serve.ts'], hostOnly),
  restrict('ptc-runtime-node', ['src/guest/**', 'src/frames.ts'], hostOnly),
  restrict('workflow-ptc', ['src/program.ts'], hostOnly),
  restrict('workflow-worker-thread', ['src/worker.ts'], hostOnly),
  restrict('tool-ralph', ['src/script/**'], hostOnly),
  restrict('viewer', ['page/*.{ts,tsx}'], hostOnly),
)
