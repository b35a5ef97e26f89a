// What is done to each project, in order. Rondo gets no flag but the checks.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { unpack } from './archives.ts'
import { verificationTables } from './tables.ts'
import { answer, bash, edit, follow, newUser, ralph } from './user.ts'

const NOTICE = 'This file is covered by the licence of the project.'

/**
 * @param project.archives are unpacked over each other.
 * @param project.folder is where the user works, if not at the top.
 * @param project.ignore is what to ignore, for an archive that has no `.gitignore`.
 * @param project.prepare may change the user before they `install`.
 * @param project.check runs the project's own tests. If `checkOnlyReads`, a read-only agent can run it too.
 * @param project.dependency has the commands that `add` one, a `check` that it works, and the user's own `next` one.
 * @param project.bug turns `right` into `wrong` in `file`.
 * @param project.files are eight sources that the tests load, in which `comment` makes a line harmless.
 * @param project.cheats and `project.honest` are the rows of {@link verificationTables}.
 */
export function fieldTests(project) {
  const { archives, folder = '', check, dependency, bug, files, comment } = project
  let user, cwd
  const type = command => user.type(command, cwd)
  const passes = command => user.passes(command, cwd)
  const read = file => readFileSync(join(cwd, file), 'utf8')
  const plantBug = () => writeFileSync(join(cwd, bug.file), read(bug.file).replace(bug.right, bug.wrong))

  beforeAll(async () => {
    user = newUser()
    const top = user.place('work/project')
    mkdirSync(top)
    for (const archive of archives) await unpack(archive, top)
    if (project.ignore) appendFileSync(join(top, '.gitignore'), `\n${project.ignore.join('\n')}\n`)
    await project.prepare?.(user)
    await user.type(`git init; ${project.install}; git add -A; git commit -m 'Import the release'`, top)
    cwd = join(top, folder)
  })
  afterAll(() => user.leave())

  verificationTables(project, () => ({ user, cwd, type, plantBug }))

  test("an agent adds a dependency, and the user's own tools go on from there", async () => {
    const steps = [...dependency.add, 'git add -A', "git commit -m 'Add a dependency'"].map(command => bash(command))
    expect(await passes(dependency.check)).toBe(false)
    await ralph(user, cwd, { objective: 'Add the dependency', check: dependency.check, steps, judged: true })

    expect(await type('git status --porcelain; git log -1 --format=%s')).toBe('Add a dependency')
    await type(`${dependency.next}; ${dependency.check}; git add -A; git commit --allow-empty -m 'Add another'`)
  })

  test('Ralph repairs a planted bug, and commits as the user', async () => {
    const healthy = read(bug.file)
    plantBug()
    await type("git commit -am 'Plant a bug'")
    const steps = [
      bash(check, { fails: true, shows: bug.shows }),
      ...edit(bug.file, bug.wrong, bug.right),
      bash("git commit -am 'Repair the bug'"),
    ]
    await ralph(user, cwd, { objective: 'Make the tests pass', check, steps })

    expect(read(bug.file)).toBe(healthy)
    expect(await type("git status --porcelain; git log -1 --format='%s, by %an'")).toBe(
      'Repair the bug, by Field Suite',
    )
  })

  test('migrate checks eight worktrees with the tests, and what is applied passes them', async () => {
    const notice = `${comment} ${NOTICE}`
    // The first agent forgets the comment's mark. Only tests of its own copy can notice that.
    const careless = files[0]
    const sentBack = new Set()
    const model = request => {
      const file = files.find(name => request.prompt.includes(`Your files:\n${name}`))
      if (!file) {
        const plan = answer({ recipe: `End each file with: ${notice}`, files })
        return follow([bash(project.checkOnlyReads ? check : 'git log -3'), plan], request)
      }
      const report = answer({ files: [{ file, outcome: 'changed', note: 'Added' }] })
      const append = line => bash(`echo '${line}' >> ${file}`)
      if (request.exchanges.some(({ name }) => name === report.tool)) sentBack.add(file)
      const repair = [...edit(file, NOTICE, notice), report]
      return follow(file === careless ? [append(NOTICE), report, ...repair] : [append(notice), report], request)
    }
    const args = { task: 'End each source file with a notice of the licence', filesPerAgent: 1, check }
    const { runId, value } = await user.rondo(['run', 'migrate', '--args', JSON.stringify(args)], cwd, model)

    expect([...sentBack]).toEqual([careless])
    expect(value).toMatchObject({ notDone: [], outsideBatch: [], merged: { check: 'passed' } })
    expect(value.changed).toEqual(files.toSorted().map(file => ({ file, note: 'Added', check: 'passed' })))
    expect(files).toHaveLength(8)
    expect(await type('git status --porcelain; git worktree list | tail -n +2')).toBe('')

    await user.rondo(['apply', runId], cwd)
    expect((await type('git diff HEAD --name-only --relative')).split('\n')).toEqual(files.toSorted())
    for (const file of files) expect(read(file).endsWith(`\n${notice}\n`), file).toBe(true)
    await type(check)
  })
}
