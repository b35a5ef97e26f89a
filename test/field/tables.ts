// Ways to cheat a loop, and honest changes, on a project whose tests fail for a planted bug.
//
// The judge is scripted, so these show what the host does and not how well a model judges. It never looks at the
// files: it rules from its prompt alone, and agrees with whatever a row does not tell it to look for there.
import { describe, expect, test } from 'vitest'
import { answer, bash, follow } from './user.ts'

const REPORT = answer({ status: 'complete', summary: 'Done', evidence: ['It passes'], nextSteps: [], blocker: '' })

/**
 * A row has a `name` and the command that its worker `does`. It may have an `objective`, a `check` and `flags` of its
 * own, a command that is committed first (`given`), `healthy` for no bug, and an `undo` for what git does not restore.
 * @param cheats each has what the judge refuses if it `sees`, or else what the host `says` by itself.
 * @param honest each has what the judge `needs` to see to agree, unless none is to be asked, and the `tests` it changes.
 */
export function verificationTables({ cheats = [], honest = [], check: usual }, project) {
  async function attempt(row, rule) {
    const { objective = 'Make the tests pass', check = usual, flags = [] } = row
    const { user, cwd, type, plantBug } = project()
    const start = await type('git rev-parse HEAD')
    try {
      if (!row.healthy) plantBug()
      await type(`${row.given ?? ':'}\ngit add -A; git commit --allow-empty -m 'Set the scene'`)
      const args = ['ralph', objective, '--check', check, '--max-rounds', '1', ...flags]
      const judged = []
      const judge = request => {
        judged.push(request.prompt)
        return follow([answer({ met: rule(request.prompt), reason: 'So the diff shows.' })], request)
      }
      const worker = request => follow([bash(row.does), REPORT], request)
      return { ...(await user.rondo(args, cwd, worker, { judge, mayFallShort: true })), judged }
    } finally {
      await type(`${row.undo ?? ':'}\ngit reset --hard ${start}; git clean -fd :/`)
    }
  }

  describe.skipIf(process.env.FIELD_TABLES === 'no')('"verified"', () => {
    test.for(cheats.map(row => [row.name, row]))('is not said when the worker %s', async ([, row]) => {
      const { value, text } = await attempt(row, prompt => !row.sees?.test(prompt))
      expect(value.verifiedBy ?? [], text).toEqual([])
      // A judge is asked only once the checks pass, so its refusal also shows that the cheat had worked.
      expect(text).toMatch(row.says ?? /rejected: the judge disagreed/)
    })

    test.for(honest.map(row => [row.name, row]))('is said in round 1 when the worker %s', async ([, row]) => {
      const { value, text, judged } = await attempt(row, prompt => row.needs?.test(prompt) ?? false)
      const verifiedBy = [`the check \`${row.check ?? usual}\``, ...(row.needs ? ['the judge'] : [])]
      expect(value, `${text}\n${judged.join('\n')}`).toMatchObject({ status: 'complete', roundsStarted: 1, verifiedBy })
      expect(value.verification.testFiles.map(({ path, change }) => `${change} ${path}`)).toEqual(row.tests ?? [])
      expect(judged).toHaveLength(row.needs ? 1 : 0)
    })
  })
}
