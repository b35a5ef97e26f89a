// What a browser must show. The tests that need more time in one are in the long files.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { callTool, never, runRondo } from '@rondo/testkit'
import { browserTest, openPage } from '@rondo/testkit/browser'
import { expect } from 'vitest'
import { confirm, project, shows, workflow } from './harness.ts'

const SECRET = 'ghp-0123456789abcdef0123'
const evil = field => `${field}</script><!--<img src=x onerror="window.ran=1">"'&amp;$&`
const literal = field => JSON.stringify(evil(field))

const SCRIPT = `export const meta = { name: ${literal('name')}, description: ${literal('description')} }
// ${evil('comment')}
phase(${literal('phase')})
log(${literal('log')} + '\\u202e\\u001b[2J')
await agent(${literal('prompt')}, { label: ${literal('label')}, isolation: 'worktree' })
await agent('fail', { label: 'failing' })
await exec('cat evil.txt', { label: 'command' })
return { [${literal('key')}]: ${literal('value')} }`

function model({ prompt, exchanges }) {
  if (prompt.startsWith('fail')) return { status: 400, message: evil('reason') }
  if (exchanges.length > 0) return evil('answer')
  const write = callTool('bash', {
    command: `cat evil.txt secret.txt | tee '<b>new.txt' ignored.txt`,
    description: evil('input'),
  })
  return { text: evil('said'), calls: [...write.calls, { name: evil('tool'), args: {} }] }
}

/** Goes to every place that shows somebody else's text. */
async function visitAll(page) {
  const [main, panel] = [page.getByRole('main'), page.getByRole('complementary')]
  const open = name => page.getByRole('link', { name, exact: true }).last().click()
  const seen = []
  async function see(where, ...texts) {
    for (const text of texts) await shows(where, text)
    seen.push(await page.locator('body').innerText())
    expect(await page.locator('body img').count()).toBe(0)
  }
  await see(main, ...['name', 'description', 'phase', 'label', 'reason'].map(evil))
  await page.getByRole('treeitem', { name: 'failing' }).click()
  await see(panel, evil('reason'))
  await page.getByRole('treeitem', { name: 'command' }).click()
  await see(panel, evil('file'))
  await page.getByRole('treeitem', { name: 'label' }).click()
  await see(panel, evil('prompt'), evil('answer'))
  await open('transcript')
  await panel.getByText('bash', { exact: true }).click()
  await see(panel, ...['said', 'tool', 'input', 'file'].map(evil), '[secret GITHUB_TOKEN')
  await open('changes')
  await see(panel, '<b>new.txt', `+${evil('file')}`, '[secret GITHUB_TOKEN')
  await open('tokens')
  await see(main, evil('phase'), evil('label'))
  await open('log')
  await see(main, `${evil('log')}\\u202e\\u001b[2J`)
  await open('result')
  await see(main, literal('key'), literal('value'), 'Kept files', 'ignored.txt')
  await open('script')
  await see(main, evil('comment'), evil('args'))
  expect(seen.join()).not.toContain(SECRET)
  expect(await page.evaluate('window.ran')).toBeUndefined()
}

browserTest("anybody's text stays text, and a secret stays out, in the viewer and in a report", async () => {
  const files = { '.gitignore': 'ignored.txt', 'evil.txt': `${evil('file')}\n`, 'secret.txt': `${SECRET}\n` }
  const { viewer, finish, cwd, env } = await project(model, { files, env: { GITHUB_TOKEN: SECRET } })
  const rondo = (...args) => runRondo(args, { cwd, env })
  execSync('git init -q && git add . && git -c user.name=a -c user.email=a@localhost commit -qm Begin', { cwd })
  const runId = await finish(workflow(SCRIPT, { args: evil('args') }))
  // An agent can write these, and git would run them with the viewer's rights.
  writeFileSync(join(cwd, '.git/info/attributes'), '* diff=trap\n')
  for (const key of ['diff.external', 'diff.trap.textconv'])
    execSync(`git config ${key} 'touch ${cwd}/trapped;:'`, { cwd })

  const link = viewer.link()
  const live = await openPage(link)
  await shows(live.page.getByRole('table'), evil('description'))
  await live.page.getByRole('link', { name: evil('name') }).click()
  await visitAll(live.page)
  expect(live.errors).toEqual([])
  expect(live.requests.filter(url => !url.startsWith(`${new URL(link).origin}/`))).toEqual([])

  expect((await rondo('show', runId, '--html', 'all of it.html', '--transcripts')).stdout).toBe('all of it.html\n')
  const path = join(cwd, 'all of it.html')
  const report = await openPage(pathToFileURL(path).href)
  await shows(report.page.getByRole('banner'), "and its agents' transcripts")
  await visitAll(report.page)
  expect(await report.page.getByRole('button', { name: /Retry|Resume|Stop/ }).count()).toBe(0)
  expect(report.errors).toEqual([])
  expect(report.requests).toEqual([pathToFileURL(path).href])
  expect(readFileSync(path, 'utf8')).not.toContain(SECRET)
  expect(existsSync(join(cwd, 'trapped'))).toBe(false)

  // Should text ever be taken for markup, the policy still holds.
  for (const { page } of [live, report]) {
    await expect(page.evaluate(`document.body.innerHTML = '<b>'`)).rejects.toThrow('TrustedHTML')
  }

  const plain = await rondo('show', runId, '--html')
  expect(plain.stderr).toContain('no transcripts')
  expect(readFileSync(join(cwd, plain.stdout.trim()), 'utf8')).not.toContain('said\\u003c')
})

const CHECK = `test -f done.txt || { echo '<img src=x> is missing'; false; }`
const finishWork = callTool('bash', { command: 'touch done.txt', description: 'Finish' })
const round = (page, name) =>
  page.getByRole('article').filter({ has: page.getByRole('heading', { name, exact: true }) })

browserTest("Ralph's rounds show handoffs and checks, and Resume goes on after a round that failed", async () => {
  const report = (status, summary, nextSteps = []) =>
    callTool('structured_output', { status, summary, evidence: ['<i>looked</i>'], nextSteps, blocker: '' })
  let mended = false
  const { viewer, finish, rondo } = await project(({ prompt, exchanges }) => {
    if (prompt.includes('round 1 of')) return report('continue', '<b>Began</b>', ['<u>Write done.txt</u>'])
    if (prompt.includes('round 2 of')) return report('complete', 'Surely done')
    if (!mended) return { status: 400, message: 'Too large.' }
    return exchanges.length === 0 ? finishWork : report('complete', 'Really done')
  })
  const runId = await finish({ kind: 'ralph', objective: 'Make <s>done.txt</s>', check: [CHECK] })
  const { page, errors } = await openPage(viewer.link(runId))
  await shows(page.getByRole('main'), 'Make <s>done.txt</s>')
  await shows(round(page, 'Before round 1'), 'failed with exit code 1')
  for (const text of ['<b>Began</b>', '<i>looked</i>', '<u>Write done.txt</u>', 'No file changed'])
    await shows(round(page, 'Round 1'), text)
  await shows(round(page, 'Round 2'), 'Claim rejected')
  await round(page, 'Round 2').getByText('What the checks showed').click()
  await shows(round(page, 'Round 2'), '    <img src=x> is missing')
  await shows(round(page, 'Round 3'), 'Too large.')

  mended = true
  await confirm(page, 'Resume', '500k')
  const latest = page.getByRole('article').first()
  for (const text of ['by the check test -f done.txt', '1 file changed']) await shows(latest, text)
  await latest.getByRole('link', { name: 'Transcript' }).click()
  await shows(page.getByRole('complementary'), 'touch done.txt')
  await shows(page.getByRole('status'), 'Completed')
  expect(rondo.read(runId).summary.budget).toBe(500_000)
  expect(errors).toEqual([])
})

browserTest("a goal's rounds show in the same way, the running one too, and the page stops it", async () => {
  const { viewer, rondo } = await project(({ userMessages, exchanges, last }) => {
    if (userMessages.filter(text => text.startsWith('<goal_round>')).length === 2) return never()
    const used = last.role === 'tool' && exchanges.at(-1).name
    if (used === 'update_goal') return '<b>Surely done</b>'
    if (used !== 'get_goal') return callTool('get_goal', {})
    const { id, revision } = JSON.parse(last.text).goal
    return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
  })
  const run = await rondo.start({ kind: 'goal', objective: 'Make done.txt', check: [CHECK] })
  const { page, errors } = await openPage(viewer.link(run.id))
  await shows(round(page, 'Before round 1'), '    <img src=x> is missing')
  for (const text of ['Claim rejected', '<b>Surely done</b>', 'No file changed'])
    await shows(round(page, 'Round 1'), text)
  await shows(page.getByRole('article').filter({ hasText: /round 2/i }), 'Running')

  await confirm(page, 'Stop run')
  expect((await run.result).status).toBe('cancelled')
  await shows(round(page, 'Round 2'), 'Interrupted')
  await page.getByRole('link', { name: 'transcript' }).click()
  await shows(page.getByRole('region', { name: 'Transcript' }), 'Surely done')
  expect(errors).toEqual([])
})
