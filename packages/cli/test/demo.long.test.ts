import { readdirSync } from 'node:fs'
import { runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { reviewDemo } from '../src/demo/review.ts'

test("the demo says that it is scripted, and uses none of the user's folders or keys", async () => {
  const [cwd, HOME, RONDO_HOME, TMPDIR] = [scratch(), scratch(), scratch(), scratch()]
  const model = await startModel(() => 'unreachable')
  const { code, stdout, stderr } = await runRondo(['demo', 'review'], { cwd, model, env: { HOME, RONDO_HOME, TMPDIR } })
  expect(code, stderr).toBe(0)
  expect(stderr).toMatch(/^The model in this demo is scripted/)
  expect(stdout).toMatch(
    /Confirmed: 2\n.*src\/cart.js:4.*\n.*gave NaN, not 25; used in src\/checkout.js[^]*Dismissed: 1/,
  )
  expect(model.requests).toEqual([])
  expect([cwd, HOME, RONDO_HOME, TMPDIR].flatMap(folder => readdirSync(folder))).toEqual([])
})

test('an interrupted demo cleans up', async () => {
  const TMPDIR = scratch()
  const rondo = startRondo(['demo'], { env: { TMPDIR } })
  await until(() => rondo.stderr.includes('Survey'))
  rondo.signal('SIGINT')
  expect([(await rondo.exit).code, readdirSync(TMPDIR)]).toEqual([130, []])
})

test('the findings follow from the sample', async () => {
  const files = {
    ...reviewDemo.files,
    'src/cart.js': reviewDemo.files['src/cart.js'].replace('<=', '<'),
    'src/catalog.js': reviewDemo.files['src/catalog.js'].replace('100, 9', '90, 9').replace('25', '95'),
    'src/new/top.js': '\n/** Example: top([2, 10]) gives 10 */\nexport function top(all) { return all.sort().pop() }',
  }
  const rondo = await openRondo({ cwd: scratch(files), model: reviewDemo.model })
  const { value: stdout } = await (await rondo.start(reviewDemo.request)).result
  expect(stdout).toMatch(/Confirmed: 1\n.*src\/new\/top.js:3.*\n.*top\(\[2, 10\]\) gave 2, not 10\n\nDismissed: 2/)
  expect(stdout).not.toContain('cart.js')
})
