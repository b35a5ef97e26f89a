import { spawnSync } from 'node:child_process'
import { existsSync, globSync, readFileSync, statSync } from 'node:fs'
import { badInput } from '../exit.ts'
import { productPath } from '@rondo/host/product'
import { note } from '../terminal.ts'

const SOURCES = ['tsdown.config.ts', 'packages/*/src/**', 'packages/dsh-rondo/{package.json,cordis.patch.yml}']

/** The packed bundle. Run from a checkout's sources, this first builds it if it is older than they are. */
export function readTarball(): Buffer {
  const file = productPath('dist/dsh-rondo.tgz')
  if (import.meta.filename.endsWith('.ts') && isStale(file)) {
    note('Building the bundle.')
    const build = [productPath('scripts/toolchain.js'), 'build']
    const { status, stderr } = spawnSync(process.execPath, build, { encoding: 'utf8' })
    if (status !== 0) throw badInput(`The bundle could not be built:\n${stderr}`)
  }
  if (!existsSync(file)) throw badInput(`${file} is missing. Install Rondo again.`)
  return readFileSync(file)
}

function isStale(file: string): boolean {
  const built = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
  return globSync(SOURCES, { cwd: productPath() }).some(source => statSync(productPath(source)).mtimeMs > built)
}
