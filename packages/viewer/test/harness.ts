import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { RunStore } from '@rondo/runs/journal/store'
import { expect } from 'vitest'

/** Waits until the text of what `locator` finds has `part` in it. */
export const shows = (locator, part) =>
  expect.poll(async () => (await locator.allInnerTexts()).join('\n'), { timeout: 30_000 }).toContain(part)

/** A project, a home and a scripted model, for any number of real `rondo` processes. */
export async function project(files, script, { git = false, env } = {}) {
  const [cwd, home, model] = [scratch(files), scratch(), await startModel(script)]
  const inGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@localhost', ...args], { cwd })
  if (git)
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'Begin'],
    ])
      inGit(...args)
  const options = { cwd, model, env: { RONDO_HOME: home, ...env } }
  const start = (...args) => startRondo(args, options)
  return {
    cwd,
    model,
    start,
    git: inGit,
    store: new RunStore(join(home, 'runs')),
    rondo: (...args) => runRondo(args, options),
    /** Runs a command that holds a run to its end, and gives the run's id. */
    finish: async (...args) => JSON.parse((await runRondo([...args, '--json'], options)).stdout).runId,
    /** Starts `rondo view`, and gives its link. */
    async view(...args) {
      const viewer = start('view', ...args)
      await until(() => viewer.stdout.endsWith('\n') || viewer.child.exitCode !== null)
      expect(viewer.stdout, viewer.stderr).toMatch(/^http:/)
      return { ...viewer, link: viewer.stdout.trim() }
    },
  }
}

/** Presses a button, and then the one of the same name in the dialog that asks first. */
export async function confirm(page, name, budget) {
  await page.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')
  if (budget) await dialog.getByLabel('Token budget').fill(budget)
  await dialog.getByRole('button', { name, exact: true }).click()
}
