import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'tsdown'
import type { TestProject } from 'vitest/node'
import { shellLine } from '../../packages/testkit/src/shell.ts'
import builds from '../../tsdown.config.ts'
import { ROOT, succeed } from './command.ts'

/** Vitest's global set-up. It builds the command as it is shipped, which starts much sooner than its sources do. */
export default async function setup(project: TestProject): Promise<() => void> {
  // The command finds its presets and libraries above itself. Each run has a folder, so that several can go on at once.
  const parent = join(ROOT, 'test/dist')
  mkdirSync(parent, { recursive: true })
  const outDir = mkdtempSync(join(parent, 'cli-'))
  const remove = () => rmSync(outDir, { recursive: true, force: true })
  try {
    // With `program`, a test can run the command in its own process.
    const entry = { ...(builds[0]?.entry as object), program: join(ROOT, 'packages/cli/src/program.ts') }
    await build({ ...builds[0], entry, config: false, cwd: ROOT, outDir, dts: false, checks: { pluginTimings: false } })
    project.provide('node', await quickNode(outDir))
  } catch (error) {
    remove()
    throw error
  }
  project.provide('cli', join(outDir, 'cli.js'))
  return remove
}

/**
 * Writes a `node` for processes that live for a second, of which the tests start hundreds. It has a start-up snapshot,
 * which some builds of Node lack, shares compiled code, and does not optimise.
 */
async function quickNode(folder: string): Promise<string> {
  const [program, empty] = [join(folder, 'bin/node'), join(folder, 'empty.cjs')]
  const flags = ['--no-opt', '--snapshot-blob', join(folder, 'bin/node.blob')]
  // Agents can read the folders on PATH, so the snapshot goes there too.
  mkdirSync(dirname(program))
  writeFileSync(empty, '')
  await succeed(process.execPath, [...flags, '--build-snapshot', empty])
  const command = shellLine([process.execPath, ...flags])
  const script = `#!/bin/sh\nNODE_COMPILE_CACHE=${shellLine([join(folder, 'compiled')])} exec ${command} "$@"\n`
  writeFileSync(program, script, { mode: 0o755 })
  return program
}
