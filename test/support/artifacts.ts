import { cpSync, existsSync, mkdtempSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { TestProject } from 'vitest/node'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT, succeed } from './command.ts'

const BUNDLE = 'package/dist/dsh-rondo.tgz'
const DSH_INSTALL = join(ROOT, 'test/dsh-install')

/** What the product's tests install. A test gets them with `inject('artifacts')`. */
interface Artifacts {
  /** A git repository whose one commit is the working tree, and in which `npm pack` has run. */
  clone: string
  /** The `rondo` package. */
  tarball: string
  /** The `dsh-rondo` package, taken out of `tarball`. */
  bundle: string
  /** The folder of the `@deepseek-ai/dsh` package. */
  dsh: string
  /** Holds a `DSH_HOME` named after each profile, to which dsh's own command has added `bundle`. Tests copy them. */
  homes: string
  /** A file that appears once the others have been made. It is empty, or says what went wrong. */
  outcome: string
}

declare module 'vitest' {
  interface ProvidedContext {
    artifacts: Artifacts
  }
}

/** The packages' tests need none. */
export const needsArtifacts = (testFile: string): boolean => dirname(testFile) === join(ROOT, 'test')

/**
 * Vitest's global set-up. It packs a copy, so that the checkout is left alone and a fresh clone is what is tested.
 * It does not wait for that, so that the packages' tests can begin. The product's wait in await-artifacts.ts.
 */
export default function setup(project: TestProject): (() => Promise<void>) | undefined {
  if (!project.vitest.state.getPaths().some(needsArtifacts)) return undefined
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'rondo artifacts ')))
  const artifacts = {
    clone: join(folder, 'clone'),
    tarball: join(folder, `${manifest.name}-${manifest.version}.tgz`),
    bundle: join(folder, BUNDLE),
    dsh: join(DSH_INSTALL, 'node_modules/@deepseek-ai/dsh'),
    homes: join(folder, 'homes'),
    outcome: join(folder, 'outcome'),
  }
  project.provide('artifacts', artifacts)
  const made = make(folder, artifacts)
    .then(() => '', String)
    .then(failure => {
      writeFileSync(join(folder, 'draft'), failure)
      renameSync(join(folder, 'draft'), artifacts.outcome)
    })
  return () => made.then(() => rm(folder, { recursive: true, force: true }))
}

async function make(folder: string, artifacts: Artifacts): Promise<void> {
  await pack(folder, artifacts)
  await succeed('pnpm', ['install', '--frozen-lockfile', '--config.confirm-modules-purge=false'], { cwd: DSH_INSTALL })
  const { dsh, bundle, homes } = artifacts
  for (const profile of ['headless', 'web']) {
    const add = [join(dsh, 'lib/bin.js'), 'plugin', '--profile', profile, 'add', '--prefer-offline', bundle]
    await succeed('node', add, { cwd: folder, env: { DSH_HOME: join(homes, profile), DSH_TELEMETRY_DISABLED: '1' } })
  }
}

async function pack(folder: string, { clone, tarball }: Artifacts): Promise<void> {
  const files = await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT })
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file))
  }
  const env = { GIT_CONFIG_GLOBAL: '/dev/null' }
  const git = (...args: string[]) => succeed('git', args, { cwd: clone, env })
  await git('init')
  await git('add', '--all')
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--message', 'Snapshot')

  await succeed('npm', ['pack', '--pack-destination', folder], { cwd: clone })
  await succeed('tar', ['-xzf', tarball, BUNDLE], { cwd: folder })
}
