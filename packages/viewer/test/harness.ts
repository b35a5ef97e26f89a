import { createRondo } from '@rondo/host'
import { scratch, startModel } from '@rondo/testkit'
import { expect, onTestFinished } from 'vitest'
import { startViewer } from '../src/index.ts'

/** Waits until the text of what `locator` finds has `part` in it. */
export const shows = (locator, part) =>
  expect.poll(async () => (await locator.allInnerTexts()).join('\n'), { timeout: 30_000 }).toContain(part)

/** A project with a Rondo and its viewer. The model is a server, so that a detached process can reach it too. */
export async function project(script, { files, env: more } = {}) {
  const [cwd, model] = [scratch(files), await startModel(script)]
  const env = {
    HOME: scratch(),
    RONDO_HOME: scratch(),
    DEEPSEEK_API_KEY: 'scripted-secret',
    DEEPSEEK_BASE_URL: model.url,
    ...more,
  }
  const rondo = await createRondo({ cwd, env })
  const viewer = await startViewer(rondo)
  onTestFinished(() => Promise.all([viewer.close(), rondo.close()]))
  /** Runs to the end, and gives the run's id. */
  const finish = async request => (await (await rondo.start(request)).result).runId
  return { cwd, env, model, rondo, viewer, finish }
}

export const workflow = (script, more) => ({ kind: 'workflow', script, ...more })

/** Presses a button, and then the one of the same name in the dialog that asks first. */
export async function confirm(page, name, budget) {
  await page.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')
  if (budget) await dialog.getByLabel('Budget, such as').fill(budget)
  await dialog.getByRole('button', { name, exact: true }).click()
}
