// What test runners write besides their verdict, so that they can run in a workspace that stays as it was.
import { dirname, join } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { entriesOf, expand, realOf } from './disk.ts'
import type { Survey, SurveyInput } from './survey.ts'

/** Vite bundles its settings into the nearest `node_modules`, and fails if it cannot. Its caches stay closed: the user would run them. */
const SCRATCH = '.vite-temp'
const MODULES = ['node_modules', 'packages/*/node_modules', 'apps/*/node_modules', '*/node_modules']

const usesVite = (modules: string): boolean =>
  expand(modules, '.bin/vitest').length > 0 || entriesOf(dirname(modules)).some(({ name }) => /^vite(st)?\./.test(name))

export function surveyReadOnly({ root, home }: SurveyInput, env: Record<string, string>): Survey['readOnly'] {
  const cache = join(home, '.cache/read-only')
  // A link in the project must not open a folder elsewhere.
  const isOwn = (path: string) => isInside(realOf(path) ?? path, realOf(root) ?? root)
  const modules = MODULES.flatMap(pattern => expand(root, pattern))
    .filter(usesVite)
    .filter(isOwn)
  return {
    write: modules
      .map(folder => join(realOf(folder) ?? folder, SCRATCH))
      .filter(path => (realOf(path) ?? path) === path),
    env: {
      CARGO_TARGET_DIR: join(cache, 'cargo-target'),
      PYTHONDONTWRITEBYTECODE: '1',
      PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ''} -o cache_dir=${JSON.stringify(join(cache, 'pytest'))}`.trim(),
      COVERAGE_FILE: join(home, '.coverage'),
      HYPOTHESIS_STORAGE_DIRECTORY: join(cache, 'hypothesis'),
      MYPY_CACHE_DIR: join(cache, 'mypy'),
      RUFF_CACHE_DIR: join(cache, 'ruff'),
      UV_NO_SYNC: '1',
    },
  }
}
